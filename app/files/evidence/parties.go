package evidence

import (
	"cmp"
	"fmt"

	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
)

// parties writes an application's one answer and a list of its parties, and then the check of each.
func (s *sheet) parties(d *dossier.Dossier) {
	whole := d.WholeAnswer(true)
	s.text(words.Join(whole.Standing(), "one application, "+words.Number(len(d.Parties))+" parties"),
		lead.In(standingColour(whole)))
	s.fact("Next step", words.JoinWith(" ", describe.NextStep(whole), describe.Case(whole)))
	if d.Case != nil {
		s.fact("Case", d.Case.Standing())
	}
	s.fact("Application", whole.ApplicationID)
	s.section("Parties")
	for i, party := range whole.EachParty() {
		s.Row(cell(14, fmt.Sprint(i+1), quiet), cell(0, cmp.Or(party.Name, "No name"), strong),
			cell(110, words.Capital(party.Role.Noun()), body), cell(110, party.Standing(), strong.In(standingColour(party))))
	}
	for i, party := range d.Parties {
		const roomToStart = 200
		s.Y += 18
		s.Need(roomToStart)
		seen := party.Answer(true)
		s.text(fmt.Sprintf("Party %d of %d: %s", i+1, len(d.Parties), seen.Who()), lead.In(accent))
		s.Rule(ink, 0.8)
		if party.Inquiry == nil {
			s.fact("Not checked", words.Capital(seen.Error)+".")
		} else {
			s.check(party, true)
		}
	}
}

func standingColour(party *answer.Answer) colour {
	if party.Risk == answer.None && !party.AllClear() {
		return amber
	}
	return riskColour(party.Risk)
}
