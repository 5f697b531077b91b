package describe

import (
	"strings"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Text writes an answer as plain lines, to paste into a bank's own notes. It leaves out other people.
func Text(a *answer.Answer) string {
	if a.Error != "" {
		return "This applicant was not checked: " + a.Error
	}
	lines := []string{words.Join(Risk(a), Headline(a)), a.NextStep, Case(a), Age(a)}
	for i, ask := range Asks(a) {
		flag := &a.Flags[i]
		lines = append(lines, words.JoinWith(" ", "Flag ("+string(flag.Level)+"):", flag.Reason.String(), ask))
	}
	lines = append(lines, words.Labelled(SayTitle+":", Say(a)))
	for _, gap := range a.Gaps {
		lines = append(lines, gap.Code.Label()+": "+gap.Reason)
	}
	possible, _ := People(a)
	for _, c := range possible {
		lines = append(lines, candidateLines(c)...)
	}
	lines = append(lines, a.ScreeningSummary(), words.Labelled("Inquiry", a.InquiryID))
	return strings.Join(words.Present(lines...), "\n")
}

// Risk names an answer's risk, and never says "none" alone of one that is not all clear.
func Risk(a *answer.Answer) string {
	said := "Risk: " + string(a.Risk)
	if a.WasCleared() {
		return said + " (cleared)"
	}
	if pending := a.Pending(); pending != "" && a.Risk == answer.None {
		return said + " so far (" + strings.ToLower(pending) + ")"
	}
	return said
}

func candidateLines(c *answer.Candidate) []string {
	lines := []string{words.Join(words.Capital(string(c.Verdict))+": "+c.Title(), Likelihood(c)), "  " + c.Reason.String()}
	for i := range c.Records {
		lines = append(lines, "  "+History(&c.Records[i].Record))
	}
	return lines
}

// History says in a line whose record this is, and what became of its account.
func History(r *record.Record) string {
	shown := normalise.ShownRecord(r)
	return words.Join(r.Ref().String(), shown.Account.History(), words.Phrase(r.Alert))
}
