package evidence

import (
	"cmp"
	"strconv"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/words"
)

func (s *sheet) ringGraph(r *rings.Ring) {
	const rowsOnAPage = 30
	s.graph(new(r.Graph()), drawing{
		title: "How they are joined", first: links.Applicant, mostRows: rowsOnAPage,
		legend: "From the left: the applications, what they share, and any customers who have that too. " +
			"A heavy red border marks an application that was stopped, or a customer closed for fraud.",
		overflow: "The lists below have %s more than there is room to draw.",
	})
}

// ring adds who is in a ring, and what they share.
func (s *sheet) ring(r *rings.Ring) {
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
