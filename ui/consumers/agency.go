package consumers

import (
	"context"

	"namesake/app"
	"namesake/app/rights/letter"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// agency is whose name is on the letters. It warns while there is none, since no letter can then be written.
type agency struct {
	session *session.Session
	job     session.Job
	details letter.Agency
	warning kit.Slot
}

func (a *agency) mayChange() bool { return a.session.May(app.SetAgency.UseCase) }

func (a *agency) read() {
	session.Run(a.session, &a.job, func(ctx context.Context, desk screenDesk) (letter.Agency, error) {
		return desk.Agency(ctx)
	}, func(details letter.Agency, err error) {
		const lacking = "No letter can be printed until the agency's name, address and phone number are entered."
		a.details = details
		switch {
		case err != nil || details.IsSet(): // The list reports a store that cannot be read.
			a.warning.Set()
		case a.mayChange():
			enter := kit.Button(kit.Secondary, "Enter them", "Ctrl+G", a.ask)
			a.warning.Set(kit.Notice(look.Caution, look.IconCaution, lacking, enter))
		default:
			a.warning.Set(kit.Notice(look.Caution, look.IconCaution, lacking+" Ask your operator."))
		}
	})
}

func (a *agency) ask() {
	details := a.details
	kit.Prompt{
		Title: "The agency's details", Action: "Save", Label: "Mailing address", Text: details.Address,
		Detail: "Every letter gives these. A nationwide agency needs a toll-free number.",
		Fields: []kit.Field{
			{Label: "Name", Text: &details.Name},
			{Label: "Phone number", Text: &details.Phone},
			{Label: "Website", Hint: "Optional", Text: &details.Website},
		},
		Submit: func(address string, done func(error)) {
			details.Address = address
			changed := details
			save(a.session, done, a.read, func(ctx context.Context, desk screenDesk) error {
				return desk.SetAgency(ctx, changed)
			})
		},
	}.Show()
}
