package data

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/session"
)

// changes undoes loads and alters sources and webhooks, one change at a time, and says how the last one went.
type changes struct {
	session *session.Session
	changed func()
	// ended is called after each change. Even one that failed may have stored something.
	ended func(c *change)

	job session.Job
	// last is the change that is running or has ended, or nil.
	last *change
}

type change struct {
	// doing is said while it runs, and failed before its error.
	doing, failed string
	// undoes is the ID of the load that it takes back, if any.
	undoes string
	// keepsSizes says that it adds and removes no record.
	keepsSizes bool
	// then, if set, is called once it has succeeded.
	then func()

	said string
	err  error
}

func newChanges(s *session.Session, changed func(), ended func(*change)) *changes {
	c := &changes{session: s, changed: changed, ended: ended}
	s.OnSwitch(c.dismiss)
	return c
}

// dismiss forgets how the last change went.
func (c *changes) dismiss() {
	if !c.job.Busy() {
		c.last = nil
		c.changed()
	}
}

func (c *changes) may(useCase *app.UseCase) bool {
	return !c.session.Status.Demo && c.session.May(useCase)
}

// mayMove says whether sources may be renamed, merged, removed and told when to go stale, as only an operator may.
func (c *changes) mayMove() bool { return c.may(app.MoveSources.UseCase) }

func (c *changes) mayUndo(load *loads.Load) bool {
	return c.may(app.UndoLoad.UseCase) && !load.UndoUntil.IsZero() && (load.Kind == loads.OfRows || c.mayMove())
}

func (c *changes) start(this *change, work func(context.Context, screenDesk) (said string, _ error)) {
	// Starting the job again would cut the running change short.
	if c.job.Busy() {
		return
	}
	c.last = this
	session.Run(c.session, &c.job, func(ctx context.Context, desk screenDesk) (string, error) {
		if err := refuseDemo(ctx, desk); err != nil {
			return "", err
		}
		return work(ctx, desk)
	}, func(said string, err error) {
		this.said, this.err = said, err
		c.session.Refresh()
		c.ended(this)
		c.changed()
		if err == nil && this.then != nil {
			this.then()
		}
	})
	c.changed()
}

func (c *changes) undo(request onfile.UndoRequest) {
	this := &change{doing: "Undoing the load…", failed: "The undo stopped", undoes: request.Load}
	c.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		undone, err := desk.UndoLoad(ctx, request)
		return undone.Summary(), err
	})
}

// canUndoRest says that the last undo was stopped by what later loads changed.
func (c *changes) canUndoRest() bool {
	return c.last != nil && errors.Is(c.last.err, onfile.ErrChangedSince)
}

func (c *changes) undoRest() {
	if c.canUndoRest() {
		c.undo(onfile.UndoRequest{Load: c.last.undoes, KeepLater: true})
	}
}

func (c *changes) move(request onfile.MoveRequest) {
	this := &change{doing: "Moving the records…", failed: "The move stopped"}
	c.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		load, err := desk.MoveSources(ctx, request)
		return summaryOf(&load) + " A token for the former name no longer reaches them, so make a new one.", err
	})
}

func (c *changes) remove(source string) {
	this := &change{doing: "Removing the records…", failed: "The removal stopped"}
	c.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		load, err := desk.RemoveSource(ctx, source)
		return summaryOf(&load), err
	})
}

func summaryOf(load *loads.Load) string {
	return fmt.Sprintf("%s (%s). You can undo that under History.", load.What(), words.Count(load.Removed, "record"))
}

func (c *changes) set(settings sources.Settings) {
	this := &change{doing: "Saving…", failed: "The source was not changed", keepsSizes: true}
	c.start(this, func(ctx context.Context, desk screenDesk) (string, error) {
		return "Changed the settings of " + settings.Source + ".", desk.SetSource(ctx, settings)
	})
}

// The ways in which a source goes stale, in the order of staleChoices.
const (
	staleAfterDays = iota
	staleAsUsual
	staleNever
)

var staleChoices = []kit.Choice{
	{Name: "After some days", Effect: "It is stale after the days without a load that you enter below."},
	{Name: "By its habits", Effect: "It is stale after twice the usual wait between its loads."},
	{Name: "Never", Effect: "It is not stale, however long it goes without a load."},
}

// staleDays returns the sources.Settings.StaleAfterDays for one of staleChoices.
func staleDays(chosen int, typed string) (int, error) {
	switch chosen {
	case staleAsUsual:
		return 0, nil
	case staleNever:
		return sources.Never, nil
	}
	days, err := strconv.Atoi(typed)
	if err != nil || days < 1 {
		return 0, errors.New("enter a number of days, such as 4")
	}
	return days, nil
}
