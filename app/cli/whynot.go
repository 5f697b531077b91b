package cli

import (
	"context"

	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/matching/record"
	"namesake/matching/words"
)

// whyNotAsker is what match --why-not asks of a store.
type whyNotAsker interface {
	WhyNot(ctx context.Context, applicant record.Applicant, ref record.Ref, options check.Options) (whynot.Finding, error)
}

func (s *shell) whyNot(
	ctx context.Context, desk whyNotAsker, applicant record.Applicant, named string, options check.Options,
) error {
	finding, err := whynot.AskNamed(named, func(ref record.Ref) (whynot.Finding, error) {
		return desk.WhyNot(ctx, applicant, ref, options)
	})
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(finding)
	}
	return newPage(s.stdout, true).finding(&finding).flush()
}

func (p *page) finding(f *whynot.Finding) *page {
	p.paragraph(0, bold, f.Record.String()+": "+f.Step.Title())
	p.paragraph(0, plain, f.Reason)
	if len(f.Keys) > 0 {
		p.heading("Shared keys")
	}
	for _, key := range f.Keys {
		holds := words.Count(key.Records, "record")
		if key.OverCap {
			holds = "over the cap"
		}
		if key.WiderLook {
			holds += ", on the wider look"
		}
		if key.SecondLook {
			holds += ", on the second look"
		}
		p.line("  ", cell(whynot.KindInWords(key.Kind), 26), cell(key.Value, 30), " ", holds)
	}
	if f.Candidate != nil {
		p.heading(map[bool]string{true: "Compared", false: "Had it gone on to stage 2"}[f.Step.Compared()])
		p.person(1, f.Candidate)
	}
	return p
}
