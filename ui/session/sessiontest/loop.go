// Package sessiontest stands in for the window's goroutine, so that a screen's state is tested without one.
package sessiontest

import (
	"context"
	"testing"
	"time"

	"namesake/app"
	"namesake/ui/session"
)

// Loop is a session whose results are delivered only when the test waits for them.
type Loop struct {
	*session.Session
	t      testing.TB
	posted chan func()
}

// Start starts a session, waits for its store, and closes it with the test.
func Start(t testing.TB, open session.Opener, options app.StoreOptions) *Loop {
	t.Helper()
	l := &Loop{t: t, posted: make(chan func(), 4096)}
	l.Session = session.Start(open, func(f func()) { l.posted <- f }, options)
	t.Cleanup(func() {
		if err := l.Close(); err != nil {
			t.Error(err)
		}
	})
	l.Until(func() bool { return !l.Opening })
	return l
}

// StartOn is Start on a desk that is already open.
func StartOn(t testing.TB, desk session.Desk) *Loop {
	t.Helper()
	open := func(context.Context, app.StoreOptions) (session.Desk, error) { return desk, nil }
	return Start(t, open, app.StoreOptions{})
}

// Next delivers one result.
func (l *Loop) Next() {
	l.t.Helper()
	select {
	case f := <-l.posted:
		f()
	case <-time.After(2 * time.Minute):
		l.t.Fatal("no result arrived")
	}
}

// Until delivers results until a condition holds.
func (l *Loop) Until(holds func() bool) {
	l.t.Helper()
	for !holds() {
		l.Next()
	}
}
