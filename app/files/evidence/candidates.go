package evidence

import (
	"fmt"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
)

// candidates adds each one's history, then what differs, then what agrees.
func (s *sheet) candidates(candidates []*answer.Candidate) {
	const roomForOne, roomForHeading = 150, 40
	if len(candidates) > 0 {
		s.Need(roomForHeading + roomForOne)
	}
	s.section("On file")
	if len(candidates) == 0 {
		s.text("No record is shown as the applicant's.", body)
	}
	for i, c := range candidates {
		if i > 0 {
			s.Y += 14
		}
		s.Need(roomForOne)
		s.Row(cell(14, fmt.Sprint(i+1), lead.In(muted)), cell(0, c.Title(), lead),
			cell(150, words.Phrase(c.Verdict)+" · "+answer.Score(c.Score, c.Unit), lead.Right()))
		s.text(c.Reason.String(), quiet)
		if len(c.Records) > 0 {
			s.text(describe.HistoryTitle, strong)
		}
		for j := range c.Records {
			s.record(&c.Records[j])
		}
		s.fields(c)
	}
}

func (s *sheet) fields(c *answer.Candidate) {
	const roomForHeading = 44
	row := func(first, look style, title, typed, onFile, alike, agreement, tells string) {
		s.Row(cell(62, title, first), cell(0, typed, look), cell(106, onFile, look), cell(26, alike, look.Right()),
			cell(78, agreement, look), cell(92, tells, look))
		s.Rule(faint, 0.5)
	}
	for _, section := range describe.Fields(c) {
		s.Y += 4
		s.Need(roomForHeading)
		row(strong, label, section.Title, describe.TypedTitle, describe.OnFileTitle, describe.AlikeTitle,
			describe.AgreementTitle, describe.TellsTitle)
		for _, field := range section.Rows {
			if c.Withheld && field.OnFile == "" {
				field.OnFile = "withheld"
			}
			row(quiet, body, field.Title, field.Applicant, field.OnFile, field.Alike, field.Agreement, field.Tells)
		}
	}
}

// sum is a score whose arithmetic waits for the appendix.
type sum struct {
	title string
	of    *answer.Candidate
}

func (s *sheet) keepForAppendix(subject string, hits []answer.Hit, candidates []*answer.Candidate) {
	subject = words.Shorten(subject, longestName)
	for i := range hits {
		s.sums = append(s.sums, sum{subject + " and the watchlist's " + hits[i].Name, hits[i].Breakdown()})
	}
	for i, c := range candidates {
		if !c.Withheld {
			s.sums = append(s.sums, sum{fmt.Sprintf("%s and candidate %d, %s", subject, i+1, c.Title()), c})
		}
	}
}

// appendix has pages of its own, so that they can be left off.
func (s *sheet) appendix() {
	if len(s.sums) == 0 {
		return
	}
	s.NewPage()
	s.section("Appendix: " + describe.ArithmeticTitle)
	for _, each := range s.sums {
		s.ledger(each.title, each.of)
	}
}

func (s *sheet) ledger(name string, c *answer.Candidate) {
	const roomForStart = 80
	ledger := answer.LedgerOf(c)
	s.Need(roomForStart)
	s.text(name, strong)
	s.text(describe.Arithmetic(c), small)
	for _, line := range ledger.Entries {
		s.Row(cell(110, line.Title, quiet), cell(0, describe.Line(c, &line), quiet),
			cell(40, ledger.Signed(line.Weight), body.Right()))
		s.Rule(faint, 0.5)
	}
	s.Row(cell(110, "Total", strong), cell(0, describe.Likelihood(c), strong),
		cell(40, ledger.Signed(ledger.Total), strong.Right()))
	s.Y += 8
}
