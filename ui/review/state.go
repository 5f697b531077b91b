// Package review is the investigator's screen: the queue of cases, and everything known about the one in hand.
package review

import (
	"context"
	"errors"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/ui/review/graphlayout"
	"namesake/ui/session"
)

// The list holds this many cases around those in view, however long the queue is.
const heldCases = 300

// cases is the queue without its widgets.
type cases struct {
	session *session.Session
	changed func()
	job     session.Job

	// query's Offset is the place of the page's first case.
	query queue.Query
	page  queue.Page
	err   error
	// wanted is the offset that is being fetched.
	wanted int
}

// at returns the case at a place in the queue. If that is not held it returns nil, and fetches it.
func (c *cases) at(place int) *queue.Case {
	if i := place - c.query.Offset; i >= 0 && i < len(c.page.Cases) {
		return &c.page.Cases[i]
	}
	if coming := c.job.Busy() && place >= c.wanted && place < c.wanted+heldCases; !coming && place >= 0 && place < c.page.Total {
		c.fetch(c.query, max(0, place-heldCases/2))
	}
	return nil
}

// placeOf returns where a case is in the queue, or -1 if it is not held.
func (c *cases) placeOf(id string) int {
	for i := range c.page.Cases {
		if c.page.Cases[i].ID == id {
			return c.query.Offset + i
		}
	}
	return -1
}

func (c *cases) refresh() {
	if !c.job.Busy() {
		c.fetch(c.query, c.query.Offset)
	}
}

func (c *cases) fetch(query queue.Query, offset int) {
	query.Offset, query.Limit, c.wanted = offset, heldCases, offset
	session.Run(c.session, &c.job, func(ctx context.Context, desk screenDesk) (queue.Page, error) {
		return desk.Queue(ctx, query)
	}, func(page queue.Page, err error) {
		c.query, c.page, c.err = query, page, err
		c.changed()
	})
}

// inHand is the dossier that is open, without its widgets.
type inHand struct {
	session *session.Session
	// changed hears of a new dossier, and worked of anything that may have changed the queue.
	changed, worked   func()
	reading, graphing session.Job

	subject dossier.Subject
	file    *dossier.Dossier
	err     error
	// said is what was last done.
	said string
}

func (h *inHand) open(subject dossier.Subject) {
	if subject != h.subject {
		h.subject, h.said = subject, ""
		h.graphing.Drop()
	}
	h.read(screenDesk.Dossier)
}

func (h *inHand) read(fetch func(screenDesk, context.Context, dossier.Subject) (*dossier.Dossier, error)) {
	subject := h.subject
	session.Run(h.session, &h.reading, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		return fetch(desk, ctx, subject)
	}, func(file *dossier.Dossier, err error) {
		h.file, h.err = file, err
		h.changed()
	})
	h.reading.Catch()
}

func (h *inHand) close() {
	h.reading.Drop()
	h.graphing.Drop()
	h.subject, h.file, h.err, h.said = dossier.Subject{}, nil, nil, ""
	h.changed()
}

// write does something that returns what to say of it, then reads the dossier again. So does a conflict,
// which shows what the other investigator did.
func (h *inHand) write(work func(context.Context, screenDesk) (string, error), done func(error)) {
	subject, job := h.subject, new(session.Job)
	session.Run(h.session, job, work, func(said string, err error) {
		if subject == h.subject && (err == nil || errors.Is(err, app.ErrConflict)) {
			h.said = said
			h.open(subject)
		}
		h.worked()
		done(err)
	})
	job.Catch()
}

func (h *inHand) decide(request decision.Request, done func(error)) {
	h.write(func(ctx context.Context, desk screenDesk) (string, error) {
		made, err := desk.Decide(ctx, request)
		if err != nil {
			return "", err
		}
		return "Decided: " + made.String(), nil
	}, done)
}

func (h *inHand) undo(id string, done func(error)) {
	h.write(func(ctx context.Context, desk screenDesk) (string, error) {
		undone, err := desk.Undo(ctx, id)
		if err != nil {
			return "", err
		}
		return "Undone: " + undone.String(), nil
	}, done)
}

// latest returns the decision that Undo would take back, or nil.
func (h *inHand) latest() *decision.Decision {
	for i := len(h.file.Decisions) - 1; i >= 0; i-- {
		if d := &h.file.Decisions[i]; d.State == decision.Standing {
			return d
		}
	}
	return nil
}

// change changes a case as it was when the investigator chose to.
func (h *inHand) change(c *queue.Case, change queue.Change, done func(error)) {
	change.Case, change.Version = c.ID, c.Version
	h.write(func(ctx context.Context, desk screenDesk) (string, error) {
		_, err := desk.ChangeCase(ctx, change)
		return "", err
	}, done)
}

// laidOut is a graph and the place of each of its nodes.
type laidOut struct {
	links.Graph
	places map[string]graphlayout.Point
}

func (h *inHand) graph(expand []string, before map[string]graphlayout.Point, done func(laidOut, error)) {
	subject := h.subject
	session.Run(h.session, &h.graphing, func(ctx context.Context, desk screenDesk) (laidOut, error) {
		graph, err := desk.Links(ctx, subject, expand)
		return laidOut{graph, graphlayout.Layout(&graph, before)}, err
	}, done)
	h.graphing.Catch()
}
