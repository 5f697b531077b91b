package check

import (
	"context"
	"errors"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/people/alerts"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

const mostAlertsListed = 100

// alertList is what an officer sees of the alerts on their bank's customers.
type alertList struct {
	session *session.Session
	// summary stands on the welcome page. It names nobody, since the next customer may see it.
	summary kit.Slot

	job  session.Job
	page alerts.Page
	err  error
}

func newAlertList(s *session.Session) *alertList {
	l := &alertList{session: s, summary: kit.NewSlot()}
	l.drawSummary()
	s.OnSwitch(func() {
		l.job.Drop()
		l.page, l.err = alerts.Page{}, nil
		l.drawSummary()
		l.refresh()
	})
	return l
}

func (l *alertList) refresh() {
	if l.job.Busy() { // Catching up may take a while, and would start over.
		return
	}
	isService := l.session.Status.Kind == app.ServiceStore
	session.Run(l.session, &l.job, func(ctx context.Context, desk screenDesk) (alerts.Page, error) {
		query := alerts.Query{Withdrawn: true, Limit: mostAlertsListed}
		who, err := caller.From(ctx)
		if err != nil {
			return alerts.Page{}, err
		}
		if !isService { // A service takes the bank from the token.
			query.Bank = who.Bank
		}
		return desk.Alerts(ctx, query)
	}, func(page alerts.Page, err error) {
		if err == nil && len(page.Troubles) > 0 {
			err = errors.New(strings.Join(page.Troubles, " "))
		}
		// Drawing again would take the focus from its button.
		if !reflect.DeepEqual(page, l.page) || err != nil || l.err != nil {
			l.page, l.err = page, err
			l.drawSummary()
		}
	})
}

func (l *alertList) drawSummary() {
	var parts []fyne.CanvasObject
	if l.err != nil {
		parts = append(parts, kit.Failure("Some alerts may be missing", l.err))
	}
	if l.page.Total > 0 {
		tone, icon := look.Neutral, look.IconInfo
		if l.page.Waiting > 0 {
			tone, icon = look.Caution, look.IconCaution
		}
		said := "Your customers have " + words.Count(l.page.Total, "alert") + ", with " + words.Number(l.page.Waiting) +
			" waiting for an outcome."
		parts = append(parts, kit.Notice(tone, icon, said, kit.Button(kit.Plain, "See alerts", "Ctrl+W", l.showAll)))
	}
	l.summary.Set(kit.Column(look.Tight, parts...))
	kit.Show(l.summary.Container, len(parts) > 0)
}

func (l *alertList) showAll() {
	const title = "Alerts on your customers"
	switch {
	case len(l.page.Alerts) > 0:
		kit.LongDialog(title, 900, l.rows())
	case l.err != nil:
		kit.Dialog(title, kit.DialogWidth, kit.Failure("They cannot be read", l.err))
	case l.job.Busy():
		kit.Dialog(title, kit.DialogWidth, kit.Paragraph("They are still being read. Try again in a moment.", look.Quiet))
	default:
		const none = "There are none. A fraud, a death or a watchlist hit that concerns a customer will appear here."
		kit.Dialog(title, kit.DialogWidth, kit.Paragraph(none, look.Quiet))
	}
}

func (l *alertList) rows() fyne.CanvasObject {
	table := kit.Table{{Width: 156}, {Width: 150, Share: 1}, {Width: 96}, {Width: 220, Share: 3}, {Width: 170}}
	var rows []fyne.CanvasObject
	for i := range l.page.Alerts {
		a := &l.page.Alerts[i]
		standing := outcomeSigns[a.Outcome]
		if !a.Withdrawn.IsZero() {
			standing = result.Sign{Icon: look.IconDifferent, Tone: look.Neutral}
		}
		standing.Word = a.Standing()
		who := kit.Column(0, kit.NewText(a.Name, look.Strong), kit.NewText(a.Records[0].String(), look.Caption))
		rows = append(rows, table.Row(kit.NewText(words.Moment(a.At), look.Quiet), who,
			result.RiskSign(a.Level).Badge(), kit.Paragraph(a.Reason, look.Body), standing.Badge()))
	}
	if older := l.page.Total - len(l.page.Alerts); older > 0 {
		rows = append(rows, kit.Paragraph("“namesake alerts” also lists "+words.Count(older, "older alert")+".", look.Quiet))
	}
	return kit.Ruled(rows...)
}
