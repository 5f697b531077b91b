package session_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"namesake/app"
	"namesake/ui/session"
	"namesake/ui/session/sessiontest"
)

var errNoSuchStore = errors.New("no such store")

// stores opens a store in memory for any location but "missing", and counts those that are open.
type stores struct{ open atomic.Int32 }

type countedDesk struct {
	*app.Desk
	stores *stores
}

func (d countedDesk) Close() error {
	d.stores.open.Add(-1)
	return d.Desk.Close()
}

func (s *stores) opener(_ context.Context, options app.StoreOptions) (session.Desk, error) {
	if options.Location == "missing" {
		return nil, errNoSuchStore
	}
	s.open.Add(1)
	return countedDesk{app.OpenMemory(), s}, nil
}

func start(t *testing.T, location string) *sessiontest.Loop {
	t.Helper()
	var all stores
	t.Cleanup(func() {
		if open := all.open.Load(); open != 0 {
			t.Errorf("%d stores were left open", open)
		}
	})
	return sessiontest.Start(t, all.opener, app.StoreOptions{Location: location})
}

func TestASlowResultNeverReplacesANewerOne(t *testing.T) {
	loop := start(t, "first")
	var job session.Job
	var delivered []string
	deliver := func(result string, _ error) { delivered = append(delivered, result) }
	release := make(chan struct{})
	session.Run(loop.Session, &job, func(context.Context, session.Desk) (string, error) {
		<-release
		return "slow", nil
	}, deliver)
	session.Run(loop.Session, &job, func(context.Context, session.Desk) (string, error) { return "new", nil }, deliver)
	loop.Next()
	close(release)
	loop.Next()
	if len(delivered) != 1 || delivered[0] != "new" || job.Busy() {
		t.Errorf("delivered %q, busy %t; want the new result alone", delivered, job.Busy())
	}
}

func TestAStoreThatFailedToOpenFailsAllWork(t *testing.T) {
	loop := start(t, "missing")
	var got error
	session.Run(loop.Session, new(session.Job), func(context.Context, session.Desk) (int, error) { return 1, nil },
		func(_ int, err error) { got = err })
	loop.Next()
	if !errors.Is(got, errNoSuchStore) || !errors.Is(loop.Err, errNoSuchStore) {
		t.Errorf("work ended with %v and the session with %v", got, loop.Err)
	}
}

func TestAFailedSwitchKeepsTheStore(t *testing.T) {
	loop := start(t, "first")
	loop.OnSwitch(func() { t.Error("the screens were told of a switch") })
	var got error
	loop.Switch(new(session.Job), app.StoreOptions{Location: "missing"}, func(err error) { got = err })
	loop.Next()
	if !errors.Is(got, errNoSuchStore) || loop.Err != nil || loop.Options.Location != "first" {
		t.Errorf("the switch ended with %v, leaving %+v and %v", got, loop.Options, loop.Err)
	}
}

func TestASwitchDropsWorkOnTheOldStore(t *testing.T) {
	loop := start(t, "first")
	var work session.Job
	session.Run(loop.Session, &work, func(ctx context.Context, _ session.Desk) (int, error) {
		<-ctx.Done()
		return 0, ctx.Err()
	}, func(int, error) { t.Error("a result from the old store was delivered") })
	switched := false
	loop.OnSwitch(func() { switched = true })
	loop.Switch(new(session.Job), app.StoreOptions{Location: "second"}, func(error) {})
	loop.Next()
	loop.Next()
	if !switched || work.Busy() || loop.Options.Location != "second" {
		t.Errorf("switched %t, busy %t, options %+v", switched, work.Busy(), loop.Options)
	}
}

func TestAbandonedAndTestedStoresAreClosed(t *testing.T) {
	loop := start(t, "first")
	var job session.Job
	loop.Switch(&job, app.StoreOptions{Location: "second"}, func(error) { t.Error("an abandoned switch went ahead") })
	var kind string
	loop.Test(&job, app.StoreOptions{Location: "third"}, func(status app.Status, _ error) { kind = string(status.Kind) })
	loop.Next()
	loop.Next()
	if kind != "memory" || loop.Options.Location != "first" {
		t.Errorf("tested a %q store, leaving %+v", kind, loop.Options)
	}
}
