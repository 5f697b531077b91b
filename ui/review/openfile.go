package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/ui/review/graphlayout"
	"namesake/ui/session"
)

// openFile is the dossier that is open, without its widgets.
type openFile struct {
	session *session.Session
	// changed is called with each new dossier, and worked after anything that may have changed the queue.
	changed, worked   func()
	reading, graphing session.Job
	// proposed is called after a change that turned out to need a second person.
	proposed func()

	subject dossier.Subject
	// forRing says that the subject was opened to show its ring.
	forRing bool
	file    *dossier.Dossier
	err     error
	// lastDone is what was last done.
	lastDone string
	// parting says what became of a case that has just left the list. It is still said in the next file to open.
	parting string
}

func (o *openFile) open(subject dossier.Subject) { o.openAs(subject, false) }

// openRing opens a ring through its case, or through its first application while it has none.
func (o *openFile) openRing(r *rings.Ring) {
	o.openAs(dossier.Subject{ID: cmp.Or(r.Case, r.Applications[0].Inquiry)}, true)
}

// ring returns the ring that the file stands for, or nil if it stands for one applicant or record.
func (o *openFile) ring() *rings.Ring {
	if o.file != nil && (o.forRing || o.file.IsRing()) {
		return o.file.Ring
	}
	return nil
}

func (o *openFile) openAs(subject dossier.Subject, forRing bool) {
	o.forRing = forRing
	if subject != o.subject {
		o.subject, o.lastDone, o.parting = subject, o.parting, ""
		o.graphing.Drop()
	}
	o.read(screenDesk.Dossier)
}

func (o *openFile) read(fetch func(screenDesk, context.Context, dossier.Subject) (*dossier.Dossier, error)) {
	subject := o.subject
	session.Run(o.session, &o.reading, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		return fetch(desk, ctx, subject)
	}, func(file *dossier.Dossier, err error) {
		o.file, o.err = file, err
		o.changed()
	})
	o.reading.Catch()
}

// catchUp reads the file again if the queue has its case in another version, as when a colleague has worked on it.
func (o *openFile) catchUp(listed []queue.Case) {
	if o.file == nil || o.file.Case == nil || o.reading.Busy() {
		return
	}
	shown := o.file.Case
	if slices.ContainsFunc(listed, func(c queue.Case) bool { return c.ID == shown.ID && c.Version != shown.Version }) {
		o.read(screenDesk.Dossier)
	}
}

func (o *openFile) close() {
	o.reading.Drop()
	o.graphing.Drop()
	o.subject, o.file, o.err = dossier.Subject{}, nil, nil
	o.lastDone, o.parting = o.parting, ""
	o.changed()
}

// write does something that returns what to say of it, then reads the dossier again. So does a conflict,
// which shows what the other investigator did.
func (o *openFile) write(work func(context.Context, screenDesk) (string, error), done func(error)) {
	subject, job := o.subject, new(session.Job)
	o.parting = ""
	session.Run(o.session, job, work, func(lastDone string, err error) {
		if errors.Is(err, approval.ErrWaiting) {
			err = nil
			defer o.proposed() // once any prompt has closed
		}
		if subject == o.subject && (err == nil || errors.Is(err, app.ErrConflict)) {
			o.lastDone = lastDone
			o.read(screenDesk.Dossier)
		}
		o.worked()
		done(err)
	})
	job.Catch()
}

func (o *openFile) decide(request decision.Request, done func(error)) {
	o.write(func(ctx context.Context, desk screenDesk) (string, error) {
		made, err := desk.Decide(ctx, request)
		if err != nil {
			return "", err
		}
		return decided(&made), nil
	}, done)
}

func decided(d *decision.Decision) string { return "Decided: " + d.String() }

// justDecided says whether making a decision was the last thing done here.
func (o *openFile) justDecided(d *decision.Decision) bool { return o.lastDone == decided(d) }

func (o *openFile) undo(id string, done func(error)) {
	o.write(func(ctx context.Context, desk screenDesk) (string, error) {
		undone, err := desk.Undo(ctx, id)
		if err != nil {
			return "", err
		}
		return "Undone: " + undone.String(), nil
	}, done)
}

// latest returns the decision that Undo would take back, or nil.
func (o *openFile) latest() *decision.Decision {
	for i := len(o.file.Decisions) - 1; i >= 0; i-- {
		if d := &o.file.Decisions[i]; d.State == decision.Standing && o.file.MayUndo(d) {
			return d
		}
	}
	return nil
}

// change changes a case as it was when the investigator chose to.
func (o *openFile) change(c *queue.Case, change queue.Change, done func(error)) {
	change.Case, change.Version = c.ID, c.Version
	leavesList := change.Action == queue.Close || change.Action == queue.Wait
	o.write(func(ctx context.Context, desk screenDesk) (string, error) {
		changed, err := desk.ChangeCase(ctx, change)
		if err != nil || !leavesList {
			return "", err
		}
		name := cmp.Or(changed.Name, "no name")
		return fmt.Sprintf("Case %s (%s): %s.", answer.CaseNumber(changed.ID), name, changed.After(change.Action)), nil
	}, func(err error) {
		if err == nil && leavesList {
			o.parting = o.lastDone
		}
		done(err)
	})
}

// laidOut is a graph and the place of each of its nodes.
type laidOut struct {
	links.Graph
	places map[string]graphlayout.Point
}

func (o *openFile) graph(expand []string, before map[string]graphlayout.Point, done func(laidOut, error)) {
	subject := o.subject
	session.Run(o.session, &o.graphing, func(ctx context.Context, desk screenDesk) (laidOut, error) {
		graph, err := desk.Links(ctx, subject, expand)
		return laidOut{graph, graphlayout.Layout(&graph, before, graphlayout.Wide)}, err
	}, done)
	o.graphing.Catch()
}
