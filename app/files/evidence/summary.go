package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/normalise"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// mostSaid is how many flags or decisions the summary gives. The pages after it have them all.
const mostSaid = 3

// summary says who the file is about, what was found, and what was decided.
func (s *sheet) summary(d *dossier.Dossier) {
	s.section("Summary")
	s.says("Who", whoIsIn(d)...)
	s.finding(d)
	s.says("Decided", decidedIn(d)...)
	s.says("The case", standingOf(d.Case))
	if d.Member != "" {
		s.says("Withheld", "This copy was made for "+d.Member+". "+d.WhatIsWithheld())
	}
}

// says adds a label, and beside it a paragraph for each text.
func (s *sheet) says(name string, texts ...string) {
	for _, text := range words.Present(texts...) {
		s.Row(cell(summaryLabel, name, strong.In(muted)), cell(0, text, plain.KeepingLines()))
		name = ""
	}
}

const summaryLabel = 62

// subjectsOf returns the dossier of each party who was checked, or else the dossier itself.
func subjectsOf(d *dossier.Dossier) []*dossier.Dossier {
	if len(d.Parties) == 0 {
		return []*dossier.Dossier{d}
	}
	return slices.DeleteFunc(slices.Clone(d.Parties), func(party *dossier.Dossier) bool { return party.Inquiry == nil })
}

func whoIsIn(d *dossier.Dossier) []string {
	switch in := d.Inquiry; {
	case d.IsRing():
		first, last := words.Day(d.Ring.Applications[0].At), words.Day(d.Ring.Latest())
		when := "between " + first + " and " + last
		if first == last {
			when = "on " + first
		}
		return []string{d.Ring.Applicants() + " made " + words.Count(len(d.Ring.Applications), "application") + " " +
			when + "."}
	case len(d.Parties) > 0:
		var parties []string
		for _, party := range d.WholeAnswer(true).EachParty() {
			parties = append(parties, cmp.Or(party.Name, "someone with no name")+" ("+party.Role.Noun()+")")
		}
		return []string{words.Capital(words.List(parties)) + " " + application(in)}
	case in != nil:
		return []string{introduced(d) + " " + application(in)}
	case d.Gone:
		return []string{d.Name() + ". " + d.WhatIsGone()}
	}
	return []string{fmt.Sprintf("%s is on file at %s, as record %s.", introduced(d), d.Record.Source, d.Record.ID)}
}

// introduced is the subject's name, with any birth date.
func introduced(d *dossier.Dossier) string {
	name := words.Shorten(d.Name(), longestName)
	if born := normalise.ShownIdentity(&d.Identity).BirthDate; born != "" {
		return name + ", born " + born + ","
	}
	return name
}

const longestName = 200

func application(in *inquiry.Inquiry) string {
	where := words.Labelled("at", in.Bank)
	if in.Kind == inquiry.Practice {
		return "did not apply: " + in.Officer + " made a practice check on " + words.Day(in.Recorded) + "."
	}
	return words.JoinWith(" ", "applied", where, "on", words.Day(in.At)) + ". The check was made by " + in.Officer + "."
}

func (s *sheet) finding(d *dossier.Dossier) {
	headline := func(text string, look colour) {
		s.Row(cell(summaryLabel, "Found", strong.In(muted)), cell(0, text, plainStrong.In(look)))
	}
	switch seen := d.WholeAnswer(true); {
	case d.IsRing():
		headline("A suspected ring.", red)
		s.says("", d.Ring.Reason)
		return
	case d.Case != nil && d.Case.Alert != nil:
		headline(d.Case.Alert.Title()+".", riskColour(d.Case.Alert.Level))
		s.says("", d.Case.AlertStory()...)
	case len(d.Parties) > 0:
		headline(seen.Standing()+".", standingColour(seen))
		for _, party := range seen.EachParty() {
			s.says("", partyFinding(party))
		}
	default:
		headline(seen.Standing()+". "+describe.Headline(seen)+".", standingColour(seen))
		s.says("", strings.Join(worstReasons(seen, mostSaid), " "), changeSince(d))
	}
	if d.Ring != nil {
		s.says("", "The application is part of a suspected ring. "+d.Ring.Reason)
	}
}

func partyFinding(party *answer.Answer) string {
	name := words.Capital(cmp.Or(party.Name, party.Who()))
	if party.Error != "" {
		return name + " could not be checked."
	}
	return name + ": " + describe.Headline(party) + ". " + strings.Join(worstReasons(party, 1), " ")
}

func worstReasons(a *answer.Answer, most int) (reasons []string) {
	for _, flag := range a.Flags[:min(len(a.Flags), most)] {
		reasons = append(reasons, flag.Reason.String())
	}
	if more := len(a.Flags) - most; more > 0 {
		reasons = append(reasons, "The details have "+words.Count(more, "more flag")+".")
	}
	if len(a.Flags) == 0 && len(a.Gaps) > 0 {
		reasons = append(reasons, a.Gaps[0].Reason)
	}
	return reasons
}

// changeSince says what a check would answer today, if that is not what it answered.
func changeSince(d *dossier.Dossier) string {
	switch then := d.Answer(true); {
	case then.Verdict == d.Now.Verdict && then.Risk == d.Now.Risk:
		return ""
	case risk.IsFrozen(then) && then.Risk == d.Now.Risk:
		return "The freeze hid the file from the officer. As an investigator sees it today: " +
			describe.Headline(&d.Now) + "."
	}
	today := "A check today says otherwise. " + d.Now.Standing() + ". " + describe.Headline(&d.Now) + ". "
	if len(d.Now.Flags) > 0 {
		today += d.Now.Flags[0].Reason.String()
	}
	return today
}

func decidedIn(d *dossier.Dossier) (said []string) {
	if c := d.Case; c != nil && c.State == queue.Closed {
		closing := "The case is closed: " + c.Outcome.String() + "."
		if event := c.Last(queue.Close); event != nil && event.Outcome == c.Outcome {
			closing = byWhom(event.By, "closed the case", event.At) + c.Outcome.String() + "." + quoted(event.Note)
		}
		said = append(said, closing)
	}
	standing := slices.DeleteFunc(slices.Clone(d.AllDecisions()), func(made decision.Decision) bool {
		return made.State != decision.Standing
	})
	for _, made := range standing[max(len(standing)-mostSaid, 0):] {
		said = append(said, byWhom(made.By, "ruled", made.At)+made.String()+quoted(made.Note))
	}
	if more := len(standing) - mostSaid; more > 0 {
		said = append(said, "The history has "+words.Count(more, "earlier ruling")+".")
	}
	if len(said) == 0 {
		said = append(said, "No investigator has decided anything yet.")
	}
	if len(d.Outcomes) > 0 {
		last := d.Outcomes[len(d.Outcomes)-1]
		said = append(said, byWhom(last.By, "recorded what the bank did", last.At)+last.Outcome.String()+".")
	}
	return said
}

// byWhom starts a sentence. A user's name keeps its own case, so it never comes first.
func byWhom(user, did string, at time.Time) string {
	return "On " + words.Day(at.Local()) + ", " + cmp.Or(user, "someone") + " " + did + ": "
}

// quoted gives the start of a note. The history has it whole.
func quoted(note string) string {
	const longest, mostLines = 300, 4
	if note == "" {
		return ""
	}
	lines := strings.FieldsFunc(note, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], lines[mostLines-1]+" …")
	}
	return "\n“" + words.Shorten(strings.Join(lines, "\n"), longest) + "”"
}

// standingOf says where a case stands, unless it is closed, and what goes with it.
func standingOf(c *queue.Case) string {
	if c == nil {
		return ""
	}
	var said []string
	switch {
	case c.State == queue.Open:
		said = append(said, "It is open, and nobody has taken it.")
	case c.State != queue.Closed:
		said = append(said, "It is with "+c.Owner+".")
	}
	if c.Wanted != nil {
		said = append(said, "It waits for more ID until "+words.Date(c.Wanted.Until)+".")
	}
	switch {
	case c.IsOverdue(time.Now()):
		said = append(said, "It is overdue, since it was due on "+words.Date(c.Due)+".")
	case c.Due != "" && c.State != queue.Closed:
		said = append(said, "It is due on "+words.Date(c.Due)+".")
	}
	var has []string
	if len(c.Attachments) > 0 {
		has = append(has, words.Count(len(c.Attachments), "attachment"))
	}
	if len(c.Links) > 0 {
		has = append(has, words.Count(len(c.Links), "linked case"))
	}
	if len(has) > 0 {
		said = append(said, "It has "+words.List(has)+".")
	}
	return strings.Join(said, " ")
}
