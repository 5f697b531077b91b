package review

import (
	"context"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/ui/session"
)

func (p *filePanel) revealOf(subject dossier.Subject, show func(whole string)) {
	shown := p.shown
	session.Run(p.current.session, new(session.Job), func(ctx context.Context, desk screenDesk) (string, error) {
		return desk.Reveal(ctx, subject)
	}, func(whole string, err error) {
		p.report(err)
		if err == nil && p.shown == shown && p.current.file != nil {
			show(whole)
		}
	})
}

// mayReveal also says whether the user may ask why not, which needs the whole tax ID.
func (p *filePanel) mayReveal() bool { return p.current.session.May(app.Reveal.UseCase) }

func (p *filePanel) hasMaskedTaxID() bool {
	return p.ring == nil && p.current.file.Identity.TaxID != "" && p.revealed == ""
}

// reveal shows the subject's tax ID, and any that were typed into notes or other boxes.
func (p *filePanel) reveal() {
	if p.hasMaskedTaxID() {
		p.revealOf(p.shown, func(whole string) {
			p.revealed = whole
			p.head.Set(p.header())
		})
	}
	if p.current.file.Masked {
		p.current.read(screenDesk.RevealDossier)
	}
}
