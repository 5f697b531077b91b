package review

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
	"namesake/ui/kit"
)

const needsReason = "Say why first. Your reason is kept with the decision."

var rulingTitles = map[answer.Ruling]string{
	answer.RuledSame: "The same person", answer.RuledDifferent: "Different people", answer.RuledUnsure: "Unsure",
	answer.RuledImpostor: "An impostor",
}

// ruleOnRecords decides how the subject stands to someone's records.
func (p *filePanel) ruleOnRecords(ruling answer.Ruling, name string, refs ...record.Ref) {
	file := p.current.file
	request := file.Request(ruling, "", refs...)
	prompt := kit.Prompt{Title: rulingTitles[ruling], Detail: request.Says(file.Name(), name)}
	if ruling == answer.RuledImpostor {
		prompt.Detail += " Later checks hold the impostor, and flag the impostor's contacts at every bank. " +
			"The victim keeps their file and its alerts."
		if request.Inquiry == "" {
			prompt.Detail += " If it is the other way around, open the other record and decide there."
		}
	} else {
		checks := " Every later check honors this"
		if p.isMembers() {
			checks = " Your bank's later checks honor this"
		}
		prompt.Detail += checks + " until it is undone."
		prompt.Warning = holdsAtStake(&file.Now)
	}
	p.rule(prompt, request)
}

// holdsAtStake warns of the holds that a ruling on records could lift, since one that has a note is not asked again.
func holdsAtStake(a *answer.Answer) string {
	var holds []string
	for _, flag := range a.Flags {
		if flag.Level == answer.Hold && flag.Code != risk.WatchlistHit {
			holds = append(holds, `"`+words.Phrase(flag.Code)+`"`)
		}
	}
	if len(holds) == 0 {
		return ""
	}
	named := words.List(slices.Compact(holds))
	return "There is a hold for " + named + ". If this ruling lifts it, your note must say why."
}

// ruleOnHit decides that the applicant or customer is not a watchlist's entry.
func (p *filePanel) ruleOnHit(hit *answer.Hit) {
	file := p.current.file
	request := file.Request(answer.RuledDifferent, "")
	request.Entry = hit.EntryID
	p.rule(kit.Prompt{
		Title: "Not this watchlist entry", Detail: file.Name() + " is not " + hit.Name + ".", IfEmpty: needsReason,
		Warning: "This entry will raise no more holds or alerts for them, so your note must say why.",
	}, request)
}

// rule asks for a note, and makes a decision. If that would lift a hold for no reason, it says which and asks again.
func (p *filePanel) rule(prompt kit.Prompt, request decision.Request) {
	subject := p.shown
	prompt.Label, prompt.Action = "Why, for the record", cmp.Or(prompt.Action, "Decide")
	prompt.Submit = func(note string, done func(error)) {
		request.Note = note
		if p.current.file != nil && p.shown == subject {
			request.Seen = p.current.file.Seen() // which holds more after a conflict
		}
		p.current.decide(request, func(err error) {
			if !errors.Is(err, decision.ErrNeedsReason) {
				done(err)
				return
			}
			done(nil)
			p.rule(kit.Prompt{
				Title: "Lift a hold?", Detail: prompt.Detail, Warning: holdWarning(err), Action: "Lift the hold",
				IfEmpty: needsReason,
			}, request)
		})
	}
	prompt.Show()
}

// holdWarning takes from decision.ErrNeedsReason the words that name the hold.
func holdWarning(err error) string {
	named := strings.TrimSuffix(err.Error(), ", and "+decision.ErrNeedsReason.Error())
	return words.Capital(named) + ". Nothing is decided until you say why."
}
