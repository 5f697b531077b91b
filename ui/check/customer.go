package check

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"namesake/app/casework/queue"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/session"
)

// referCustomer asks which record to put before an investigator, and then why.
func (r *referrals) referCustomer() {
	ownBank := cmp.Or(r.state.session.Status.OwnSource(), r.who.Bank)
	detail := "Write the source and the record's ID, as in BANK03/R12."
	if ownBank != "" {
		detail += " An ID alone is one of " + ownBank + "."
	}
	kit.Prompt{
		Title: "Refer a customer", Label: "Their record", Action: "Next", Detail: detail,
		Submit: func(text string, done func(error)) {
			source, id, hasSource := strings.Cut(text, "/")
			if !hasSource {
				source, id = ownBank, text
			}
			ref := record.Ref{Source: strings.TrimSpace(source), ID: strings.TrimSpace(id)}
			if ref.Source == "" || ref.ID == "" {
				done(errors.New("name the record as SOURCE/RECORD_ID"))
				return
			}
			done(nil)
			r.askWhyCustomer(ref)
		},
	}.Show()
}

func (r *referrals) askWhyCustomer(ref record.Ref) {
	kit.Prompt{
		Title: "Refer " + ref.String(), Label: "What should the investigator know?", Action: "Refer",
		Detail: "What becomes of it appears among your referrals. A closed case is reopened only if you write why.",
		Submit: func(note string, done func(error)) {
			session.Run(r.state.session, new(session.Job), func(ctx context.Context, desk screenDesk) (queue.Referral, error) {
				return desk.ReferCustomer(ctx, ref, note)
			}, func(_ queue.Referral, err error) {
				done(err)
				r.refresh()
			})
		},
	}.Show()
}
