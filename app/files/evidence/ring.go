package evidence

import (
	"cmp"
	"strconv"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/people/rings"
	"namesake/matching/words"
)

// ring adds a whole ring: why it is one, what is at stake, who is in it and what they share.
func (s *sheet) ring(r *rings.Ring) {
	s.text(r.Reason, lead)
	s.fact("Case", r.Standing())
	s.fact("Banks", strings.Join(r.Banks, ", "))
	s.fact("At stake", r.AtStake())
	s.ringApplications(r)
	if len(r.Customers) > 0 {
		s.section("Customers on file")
	}
	for i := range r.Customers {
		c := &r.Customers[i]
		s.Row(cell(130, c.Name, strong), cell(170, words.Capital(dossier.AccountsOf(c)), body),
			cell(0, joined(c.Records), quiet))
		s.Rule(faint, 0.5)
	}
	s.section("What they share")
	for i := range r.Shared {
		shared := &r.Shared[i]
		s.Row(cell(56, shared.Kind.String(), quiet), cell(150, shared.Label, strong),
			cell(0, dossier.HoldersOf(r, shared), body))
		s.Rule(faint, 0.5)
	}
	s.graph(r.Graph())
}

func (s *sheet) ringApplications(r *rings.Ring) {
	s.section("Applications")
	for i := range r.Applications {
		a := &r.Applications[i]
		result, resultInk := dossier.ResultOf(a), red
		if a.Passed {
			resultInk = amber
		}
		s.Need(34) // so that the inquiry stays with its application
		s.Row(cell(18, strconv.Itoa(i+1), quiet), cell(0, cmp.Or(a.Name, "No name"), strong), cell(110, a.Bank, body),
			cell(135, a.At.Format(timeLayout), body), cell(50, result, strong.In(resultInk)))
		detail := "Inquiry " + a.Inquiry
		if a.Outcome != "" {
			detail = words.Join(detail, "its own case: "+strings.ToLower(a.Outcome.String()))
		}
		s.Y -= 4
		s.Row(cell(18, "", small), cell(0, detail, small))
		s.Rule(faint, 0.5)
	}
}
