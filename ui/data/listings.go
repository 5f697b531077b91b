package data

import (
	"context"
	"slices"

	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/ui/session"
)

// fetched is something that is read from the store in the background.
type fetched[T any] struct {
	value T
	// known says that the value has arrived, and err why it has not.
	known bool
	err   error
	job   session.Job
}

// fetch leaves the last value on show until the next one arrives.
func (f *fetched[T]) fetch(s *session.Session, changed func(), read func(context.Context, screenDesk) (T, error)) {
	session.Run(s, &f.job, read, func(value T, err error) {
		f.value, f.known, f.err = value, err == nil, err
		changed()
	})
}

func (f *fetched[T]) forget() {
	f.job.Drop()
	*f = fetched[T]{}
}

const loadsPerPage = 20

// history is the loads that have been read so far, newest first.
type history struct {
	session *session.Session
	changed func()
	loads   fetched[[]loads.Load]
	// wanted is how many loads have been asked for.
	wanted int
}

func (h *history) refresh() {
	h.readAfter(nil)
}

func (h *history) mayHaveOlder() bool { return len(h.loads.value) >= h.wanted }

func (h *history) readOlder() {
	if !h.loads.job.Busy() {
		h.readAfter(h.loads.value)
	}
}

func (h *history) readAfter(newer []loads.Load) {
	query := loads.Query{Limit: loadsPerPage}
	if len(newer) > 0 {
		query.Before = newer[len(newer)-1].ID
	}
	h.wanted = len(newer) + loadsPerPage
	h.loads.fetch(h.session, h.changed, func(ctx context.Context, desk screenDesk) ([]loads.Load, error) {
		page, err := desk.Loads(ctx, query)
		return slices.Concat(newer, page), err
	})
}

// sourceList is the sources that are in use, and their sizes.
type sourceList struct {
	session *session.Session
	changed func()
	sources fetched[sources.Sources]
	sizes   fetched[onfile.SourceSizes]
}

func (l *sourceList) refresh() {
	l.sources.fetch(l.session, l.changed, func(ctx context.Context, desk screenDesk) (sources.Sources, error) {
		return desk.Sources(ctx)
	})
}

// count reads the whole store. It drops the old sizes first, since a removal is confirmed by one.
func (l *sourceList) count() {
	l.sizes.forget()
	l.sizes.fetch(l.session, l.changed, func(ctx context.Context, desk screenDesk) (onfile.SourceSizes, error) {
		return desk.SourceSizes(ctx)
	})
	l.changed()
}
