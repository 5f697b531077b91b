package data

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// originRows say where a list comes from and how current it is, and offer what can be done about that.
func (w *watchlistsView) originRows(list *origins.State) []fyne.CanvasObject {
	rows := []fyne.CanvasObject{
		kit.Column(0, kit.Paragraph(list.Currency(), look.Caption), kit.Paragraph("From "+list.From, look.Caption)),
	}
	if trouble := list.Trouble(); trouble != "" {
		rows = append(rows, kit.Notice(look.Caution, look.IconCaution, kit.Reworded(trouble)))
	}
	request := refresh.Request{Names: []string{list.Name}}
	actions := kit.Row(look.Near, kit.Button(kit.Secondary, "Refresh now", "", func() { w.refresh(request) }))
	if list.ShrunkTo > 0 {
		accept := kit.Button(kit.Secondary, "Accept the shrink", "", func() { w.confirmShrink(list) })
		rows = append(rows, kit.Row(0, accept))
	}
	actions.Add(kit.Button(kit.Plain, "Forget URL", "", func() { w.confirmForgetting(list) }))
	return append(rows, actions)
}

func (w *watchlistsView) scheduleRow(period origins.Period) fyne.CanvasObject {
	said := kit.Paragraph("Lists with a URL are refreshed "+period.String()+".", look.Caption)
	return kit.Row(look.Near, kit.Grow(1, said), kit.Button(kit.Plain, "Schedule", "", func() { w.askForPeriod(period) }))
}

func (w *watchlistsView) loadFromURL(request refresh.URLRequest) {
	w.outcome.wait("Downloading the list…", &w.job)
	session.Run(w.shell.Session, &w.job, func(ctx context.Context, desk screenDesk) (refresh.Result, error) {
		return desk.LoadWatchlistURL(ctx, request)
	}, func(result refresh.Result, err error) {
		if err != nil {
			w.fail(err)
			w.offerToAccept(request, err)
			w.shell.Session.Refresh()
			return
		}
		w.path.Replace("") // It may hold credentials.
		w.tellOfDownload(&result)
	})
}

// offerToAccept adds a button to a failure that accepting a shrink would mend.
func (w *watchlistsView) offerToAccept(request refresh.URLRequest, err error) {
	if !errors.Is(err, watchlists.ErrShrunk) {
		return
	}
	request.AcceptShrink = true
	accept := kit.Button(kit.Secondary, "Accept the shrink", "", func() { w.loadFromURL(request) })
	w.outcome.tell(kit.Column(look.Near, notReplaced(err), kit.Row(0, accept)))
}

func (w *watchlistsView) refresh(request refresh.Request) {
	if w.job.Busy() {
		return
	}
	w.close()
	w.outcome.wait("Downloading the list…", &w.job)
	session.Run(w.shell.Session, &w.job, func(ctx context.Context, desk screenDesk) ([]refresh.Result, error) {
		return desk.RefreshWatchlists(ctx, request)
	}, func(results []refresh.Result, err error) {
		if err != nil {
			w.fail(err)
			return
		}
		w.tellOfDownload(&results[0])
	})
}

func (w *watchlistsView) tellOfDownload(result *refresh.Result) {
	switch result.Outcome {
	case refresh.Replaced:
		w.finish(newEditionInUse, result.Notices)
	case refresh.Unchanged:
		w.finish(result.Name+" has not changed, and is confirmed current.", nil)
	case refresh.Failed:
		// The list's own row gives the cause.
		w.outcome.Set(kit.Notice(look.Danger, look.IconWarning, result.Name+" keeps its old edition."))
		w.shell.Session.Refresh()
	}
}

func (w *watchlistsView) confirmShrink(list *origins.State) {
	detail := fmt.Sprintf("The last download had only %s. Accept it only if its publisher has really removed the "+
		"others, since nobody will be screened against them any more.", words.Count(list.ShrunkTo, "entry"))
	confirm("Accept a shorter "+list.Name+"?", detail, "Accept it", func() {
		w.refresh(refresh.Request{Names: []string{list.Name}, AcceptShrink: true})
	})
}

func (w *watchlistsView) confirmForgetting(list *origins.State) {
	const detail = "This edition stays in force. It will not be refreshed, and no answer will say that it is out of date."
	confirm("Forget the URL of "+list.Name+"?", detail, "Forget it", func() {
		w.change("The URL was not forgotten", func(ctx context.Context, desk screenDesk) error {
			return desk.ForgetWatchlistURL(ctx, list.Name)
		})
	})
}

func (w *watchlistsView) askForPeriod(present origins.Period) {
	const scheduled, unscheduled = 0, 1
	chosen := scheduled
	kit.Prompt{
		Title:  "When are lists refreshed?",
		Detail: "This goes for every list that was loaded from a URL, on every desk of this store.",
		Choices: []kit.Choice{
			scheduled:   {Name: "On a schedule", Effect: "A window or a service that has the store open downloads them."},
			unscheduled: {Name: "Only when asked", Effect: "Namesake downloads nothing by itself."},
		},
		Chosen: &chosen, Label: "How often, such as 30m, 6h or 1d", Text: cmp.Or(present, 6*origins.Hour).AsTyped(),
		Action: "Save",
		Submit: func(typed string, done func(error)) {
			if chosen == unscheduled {
				typed = origins.Off.AsTyped()
			}
			period, err := origins.ParsePeriod(typed)
			done(err)
			if err == nil {
				w.change("The schedule was not changed", func(ctx context.Context, desk screenDesk) error {
					return desk.ScheduleWatchlists(ctx, period)
				})
			}
		},
	}.Show()
}
