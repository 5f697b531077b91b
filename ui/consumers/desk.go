// Package consumers is the screen on which an agent serves the people on file: their disclosures, disputes,
// freezes, alerts and blocks.
package consumers

import (
	"context"

	"namesake/app"
	"namesake/app/people/links"
	"namesake/app/rights/consumer"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
	"namesake/matching/record"
	"namesake/ui/session"
)

// screenDesk is what this screen asks of a store.
type screenDesk interface {
	FindConsumers(ctx context.Context, text string) (links.Found, error)
	Consumer(ctx context.Context, ref record.Ref) (*consumer.Person, error)
	Disclosure(ctx context.Context, request disclosure.Request) (letter.Letter, error)
	Disputes(ctx context.Context, query dispute.Query) ([]dispute.Dispute, error)
	OpenDispute(ctx context.Context, request dispute.Request) (dispute.Opened, error)
	ChangeDispute(ctx context.Context, change dispute.Change) (dispute.Dispute, error)
	DisputeLetter(ctx context.Context, request dispute.LetterRequest) (letter.Letter, error)
	Protections(ctx context.Context, query protection.Query) ([]protection.Protection, error)
	Protect(ctx context.Context, request protection.Request) (protection.Protection, error)
	ProtectionLetter(ctx context.Context, request protect.LetterRequest) (letter.Letter, error)
	Agency(ctx context.Context) (letter.Agency, error)
	SetAgency(ctx context.Context, agency letter.Agency) error
}

var _ screenDesk = (*app.Desk)(nil)

// save makes a prompt's change, tells the prompt how that went, and calls saved if it went well.
func save(s *session.Session, done func(error), saved func(), change func(context.Context, screenDesk) error) {
	session.Run(s, new(session.Job), func(ctx context.Context, desk screenDesk) (app.None, error) {
		return app.None{}, change(ctx, desk)
	}, func(_ app.None, err error) {
		done(err)
		if err == nil {
			saved()
		}
	})
}
