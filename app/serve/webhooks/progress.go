package webhooks

import (
	"context"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

const (
	progressSpace = "webhook-progress/"
	// A notice that is refused this often is set aside, so that it cannot keep later ones from the bank.
	triesInOrder = 3
	mostSetAside = 100
	// longestPause bounds what a receiver may ask for, and what a wrong clock can cause.
	longestPause = 24 * time.Hour
	// A desk holds a cluster's webhook for leaseLength from when it last saved, which outlasts one attempt.
	leaseLength = 4 * usualPatience
)

// pauses follow the first failures in a row, and the last of them follows every later one.
var pauses = []time.Duration{5 * time.Second, 30 * time.Second, 2 * time.Minute, 10 * time.Minute, time.Hour}

// progress is how far a webhook has been sent its notices.
type progress struct {
	// Every notice up to through is delivered or set aside, and so are those in ahead. On a cluster an entry may
	// still appear before one that is not settled, so through cannot pass those yet.
	through store.Cursor
	ahead   map[store.Cursor]bool

	// setAside are oldest first, and refusal is why the last of them was not accepted.
	setAside      []store.Cursor
	refusal       string
	retrySetAside time.Time

	// failures counts those in a row, and trouble is why the last happened.
	failures int
	trouble  string
	nextTry  time.Time
	// stopped says that the receiver asked for no more.
	stopped bool

	delivered     int
	lastDelivered time.Time
	leased        time.Time
	version       store.Version
}

func (h *registered) readProgress(ctx context.Context, s *store.Store) (*progress, error) {
	kept, version, err := store.Read[stored.WebhookProgress](ctx, s, progressSpace+h.ID)
	if version == store.Absent {
		kept.Through = h.Start
	}
	p := &progress{
		through: cursorOf(kept.Through), ahead: map[store.Cursor]bool{},
		setAside: stored.Each(kept.SetAside, cursorOf), refusal: kept.Refusal, retrySetAside: kept.RetrySetAside.Read(),
		failures: kept.Failures, trouble: kept.Trouble, nextTry: kept.NextTry.Read(), stopped: kept.Stopped,
		delivered: kept.Delivered, lastDelivered: kept.LastDelivered.Read(), leased: kept.Leased.Read(), version: version,
	}
	for _, place := range kept.Ahead {
		p.ahead[cursorOf(place)] = true
	}
	return p, err
}

func (p *progress) encode() []byte {
	return stored.Encode(&stored.WebhookProgress{
		Through: bytesOf(p.through), Ahead: stored.Each(slices.Collect(maps.Keys(p.ahead)), bytesOf),
		SetAside: stored.Each(p.setAside, bytesOf), Refusal: p.refusal, RetrySetAside: stored.TimeOf(p.retrySetAside),
		Failures: p.failures, Trouble: p.trouble, NextTry: stored.TimeOf(p.nextTry), Stopped: p.stopped,
		Delivered: p.delivered, LastDelivered: stored.TimeOf(p.lastDelivered), Leased: stored.TimeOf(p.leased),
	})
}

func cursorOf(place []byte) (cursor store.Cursor) {
	copy(cursor[:], place)
	return cursor
}

func bytesOf(cursor store.Cursor) []byte { return cursor[:] }

// isBefore takes a time that is more than longest away for the work of a wrong clock.
func isBefore(now, then time.Time, longest time.Duration) bool {
	return now.Before(then) && then.Sub(now) <= longest
}

func (p *progress) isPaused(now time.Time) bool {
	return p.stopped || isBefore(now, p.nextTry, longestPause)
}

func (p *progress) isLeased(now time.Time) bool {
	return isBefore(now, p.leased.Add(leaseLength), 2*leaseLength)
}

func (p *progress) isSetAsideDue(now time.Time) bool {
	return len(p.setAside) > 0 && !isBefore(now, p.retrySetAside, longestPause)
}

// pass moves on from an entry that needs no more sending in its turn.
func (p *progress) pass(entry *store.LogEntry, isOwn bool) {
	switch {
	case entry.Settled:
		p.through = entry.Cursor()
		delete(p.ahead, p.through)
	case isOwn:
		p.ahead[entry.Cursor()] = true
	}
}

func (p *progress) resume() { p.trouble, p.nextTry, p.stopped = "", time.Time{}, false }

func (p *progress) succeed(now time.Time) {
	p.resume()
	p.failures = 0
	p.delivered++
	p.lastDelivered = now
}

func (p *progress) fail(f *failure, now time.Time) {
	pause := max(p.backOff(), f.retryAfter)
	p.trouble, p.nextTry = f.why, now.Add(min(pause, longestPause))
	p.stopped = f.status == http.StatusGone
}

// backOff counts a failure, and returns the pause that is to follow it.
func (p *progress) backOff() time.Duration {
	pause := pauses[min(p.failures, len(pauses)-1)]
	p.failures++
	return pause + rand.N(pause/5)
}

func (p *progress) maySetAside(f *failure) bool {
	return f.mayBeTheMessage() && p.failures+1 >= triesInOrder && len(p.setAside) < mostSetAside
}
