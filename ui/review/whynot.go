package review

import (
	"context"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

func (p *filePanel) whyNot() {
	subject, applicant := p.shown, record.Applicant{Identity: p.current.file.Identity}
	if in := p.current.file.Inquiry; in != nil {
		applicant.Bank = in.Bank
	}
	kit.Prompt{
		Title: "Why not this record?", Detail: "Enter a record that you expected to see, to learn why it was not matched.",
		Label: "Its source and ID, such as BANK03/R12", Action: "Explain",
		Submit: func(named string, done func(error)) {
			session.Run(p.current.session, new(session.Job), func(ctx context.Context, desk screenDesk) (whynot.Finding, error) {
				return askWhyNot(ctx, desk, subject, applicant, named)
			}, func(finding whynot.Finding, err error) {
				done(err)
				if err == nil {
					showFinding(&finding)
				}
			})
		},
	}.Show()
}

// askWhyNot needs the whole tax ID to check again, so it is audited as a reveal.
func askWhyNot(
	ctx context.Context, desk screenDesk, subject dossier.Subject, applicant record.Applicant, named string,
) (whynot.Finding, error) {
	if applicant.TaxID != "" {
		whole, err := desk.Reveal(ctx, subject)
		if err != nil {
			return whynot.Finding{}, err
		}
		applicant.TaxID = whole
	}
	return whynot.AskNamed(named, func(ref record.Ref) (whynot.Finding, error) {
		return desk.WhyNot(ctx, applicant, ref, check.Options{})
	})
}

func showFinding(finding *whynot.Finding) {
	content := []fyne.CanvasObject{kit.Paragraph(finding.Reason, look.Lead)}
	if finding.Candidate != nil {
		content = append(content, result.Breakdown(finding.Candidate))
	}
	kit.LongDialog("Record "+finding.Record.String(), 720, kit.Column(look.Gap, content...))
}
