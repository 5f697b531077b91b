package data

import (
	"context"
	"errors"
	"os"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/files/download"
	"namesake/app/files/intake"
	"namesake/app/files/lists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/onfile/watchlists/refresh"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// watchlistsView shows the lists that applicants are screened against, and replaces or removes them.
type watchlistsView struct {
	card             fyne.CanvasObject
	shell            *shell.Shell
	job              session.Job
	open             *kit.Control
	path, name, date *kit.TextBox
	lists, form      kit.Slot
	outcome          noticeSlot
	// drawn is what the rows show.
	drawn listsShown
}

// listsShown is the part of a store's status that is about its lists.
type listsShown struct {
	editions []answer.Watchlist
	refresh  origins.Status
	stale    int
}

const newEditionInUse = "The next check uses the new edition."

func newWatchlistsView(sh *shell.Shell) *watchlistsView {
	w := &watchlistsView{shell: sh, lists: kit.NewSlot(), form: kit.NewSlot(), outcome: newNoticeSlot()}
	w.path = kit.NewTextBox("A sanctions list, or your own")
	w.date = kit.NewTextBox("If the file states none")
	w.name = kit.NewTextBox("For a second list of your own")
	for _, textBox := range []*kit.TextBox{w.path, w.date, w.name} {
		textBox.OnSubmitted = func(string) { w.load() }
	}
	w.open = kit.Button(kit.Secondary, "Load a list", "", func() { w.ask(w.path.Text) })
	w.card = kit.Card(kit.Header("Watchlists", w.open), w.lists.Container, w.form.Container, w.outcome.Container)
	sh.Session.OnStatus(func() {
		w.drawLists()
		kit.Show(w.open, w.mayChange())
	})
	sh.Session.OnSwitch(func() {
		w.drawn = listsShown{}
		w.close()
	})
	return w
}

func (w *watchlistsView) mayChange() bool { return w.shell.Session.May(app.PutWatchlists.UseCase) }

func (w *watchlistsView) drawLists() {
	s := w.shell.Session
	before, now := w.drawn, listsShown{s.Status.Watchlists, s.Status.Refresh, s.Status.StaleWatchlists}
	w.drawn = listsShown{}
	switch {
	case s.Opening || s.Err != nil:
		w.lists.Set()
	case s.Status.WatchlistsDamaged:
		w.lists.Set(kit.Notice(look.Danger, look.IconWarning,
			"The lists are damaged. No check will run until they are loaded again."))
	case len(s.Status.Watchlists) == 0:
		w.lists.Set(kit.Notice(look.Caution, look.IconCaution, "No list is loaded, so applicants are not screened."))
	case reflect.DeepEqual(before, now): // New rows would take the focus from a button in the old ones.
		w.drawn = before
	default:
		w.drawn = now
		w.lists.Set(kit.Column(look.Near, w.rows(now)...))
	}
}

func (w *watchlistsView) rows(shown listsShown) (rows []fyne.CanvasObject) {
	hasURLs := len(shown.refresh.Lists) > 0
	for _, list := range shown.editions {
		edition := words.Join(words.Capital(list.Day()), words.Count(list.Entries, "entry"))
		about := kit.Column(0, kit.Paragraph(list.Name, look.Strong), kit.Paragraph(edition, look.Caption))
		remove := kit.Button(kit.Plain, "Remove", "", func() { w.confirmRemoval(list) })
		kit.Show(remove, w.mayChange())
		rows = append(rows, kit.Row(look.Near, kit.Grow(1, about), remove))
		if origin := shown.refresh.Of(list.Name); origin != nil {
			rows = append(rows, w.originRows(origin)...)
		}
		if hasURLs {
			rows = append(rows, kit.Sized(0, 1, kit.Rule()))
		}
	}
	switch {
	case hasURLs || shown.refresh.Period != origins.Off:
		rows = append(rows, w.scheduleRow(shown.refresh.Period))
	case shown.stale > 0:
		rows = append(rows, kit.Notice(look.Caution, look.IconCaution,
			words.Count(shown.stale, "list")+" may be out of date, so tell an operator."))
	}
	return rows
}

// takes opens the form for a dropped folder or published list, and says whether it was one.
func (w *watchlistsView) takes(path string) bool {
	info, err := os.Stat(path)
	isList := w.mayChange() && err == nil && (info.IsDir() || lists.IsPublished(path))
	if isList {
		w.ask(path)
	}
	return isList
}

func (w *watchlistsView) ask(path string) {
	w.outcome.Set()
	w.form.Set(kit.Column(look.Near,
		kit.Labelled("Folder, file or URL", w.path),
		kit.Labelled("Date of this edition", w.date),
		kit.Labelled("Name of the list", w.name),
		kit.Row(look.Near,
			kit.Button(kit.Secondary, "Load list", "", w.load),
			kit.Button(kit.Secondary, "Browse…", "", func() { preview.Browse(w.shell.Window, w.path.Replace, w.fail) }),
			kit.Grow(1), kit.Button(kit.Plain, "Cancel", "", w.close))))
	w.path.Replace(path)
	kit.Focus(w.path)
}

func (w *watchlistsView) close() {
	w.job.Cancel()
	w.form.Set()
	w.outcome.Set()
}

func (w *watchlistsView) fail(err error) { w.outcome.tell(notReplaced(err)) }

func notReplaced(err error) fyne.CanvasObject {
	return kit.Failure("The watchlist was not replaced", err)
}

func (w *watchlistsView) load() {
	path := shell.FullPath(w.path.Text)
	day, err := normalise.ParseDate(w.date.Text, false)
	switch {
	case w.job.Busy():
		return
	case path == "" || path == intake.StandardInput:
		w.fail(errors.New("name the list's file or URL, or a folder of OFAC's files"))
		return
	case err != nil:
		w.fail(errors.New("the edition's date " + err.Error()))
		return
	}
	options := lists.EditionOptions{Options: intake.Options{Source: strings.TrimSpace(w.name.Text)}, Date: day.Time()}
	if download.IsURL(path) {
		w.loadFromURL(refresh.URLRequest{URL: path, Name: options.Source, Date: options.Date})
		return
	}
	w.outcome.tell(kit.Notice(look.Neutral, look.IconClock, "Reading the list…"))
	session.Run(w.shell.Session, &w.job, func(ctx context.Context, desk screenDesk) ([]string, error) {
		editions, notices, err := lists.Editions(ctx, path, options)
		if err != nil {
			return nil, err
		}
		return notices, desk.PutWatchlists(ctx, editions)
	}, func(notices []string, err error) {
		if err != nil {
			w.fail(err)
			return
		}
		w.finish(newEditionInUse, notices)
	})
}

// finish puts the form away after a load that has succeeded.
func (w *watchlistsView) finish(outcome string, notices []string) {
	w.close()
	w.date.Replace("")
	w.name.Replace("")
	said := []fyne.CanvasObject{kit.Notice(look.Good, look.IconDone, outcome)}
	for _, notice := range notices {
		said = append(said, kit.Paragraph(notice, look.Caption))
	}
	w.outcome.tell(kit.Column(look.Near, said...))
	w.shell.Session.Refresh()
}

// change does something that the rows will show, and so says only that it has failed.
func (w *watchlistsView) change(failure string, do func(context.Context, screenDesk) error) {
	session.Run(w.shell.Session, &w.job, func(ctx context.Context, desk screenDesk) (struct{}, error) {
		return struct{}{}, do(ctx, desk)
	}, func(_ struct{}, err error) {
		w.close()
		if err != nil {
			w.outcome.tell(kit.Failure(failure, err))
		}
		w.shell.Session.Refresh()
	})
}

func (w *watchlistsView) confirmRemoval(list answer.Watchlist) {
	w.close()
	keep := kit.Button(kit.Plain, "Keep", "", w.close)
	remove := kit.Button(kit.Secondary, "Remove list", "", func() {
		w.change("The watchlist was not removed", func(ctx context.Context, desk screenDesk) error {
			return desk.RemoveWatchlist(ctx, list.Name)
		})
	})
	w.outcome.tell(kit.Column(look.Near,
		kit.Notice(look.Caution, look.IconWarning, "No desk on this store will screen against "+list.Name+" any more."),
		kit.Row(look.Near, remove, keep, kit.Grow(1))))
	kit.Focus(keep)
}
