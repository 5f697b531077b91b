package describe

import (
	"cmp"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Text writes an answer as plain lines, to paste into a bank's own notes. It leaves out other people.
func Text(a *answer.Answer) string {
	inquiry := words.Labelled("Inquiry", a.InquiryID)
	if len(a.Parties) == 0 {
		return paragraph(append(partyLines(a), Case(a), inquiry)...)
	}
	paragraphs := []string{paragraph(words.Join(a.Name, Risk(a)), NextStep(a), Case(a), inquiry)}
	for _, party := range a.EachParty() {
		paragraphs = append(paragraphs, paragraph(words.Capital(party.Who()), paragraph(partyLines(party)...)))
	}
	return strings.Join(paragraphs, "\n\n")
}

func paragraph(lines ...string) string { return words.JoinWith("\n", lines...) }

func partyLines(a *answer.Answer) []string {
	if a.Error != "" {
		return []string{"Not checked: " + a.Error}
	}
	lines := []string{words.Join(Risk(a), Headline(a)), NextStep(a), Age(a)}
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
	return append(lines, a.ScreeningSummary())
}

// Risk names an answer's risk, and never says "none" alone of one that is not all clear.
func Risk(a *answer.Answer) string {
	said := "Risk: " + string(cmp.Or(a.Risk, answer.Unknown))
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
