package onfile

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Pace makes a load give way to checks. Someone is waiting at a desk for each check, and left to the
// scheduler a load would take most of every core. While there are cores to spare, it costs a load nothing.
type Pace struct {
	checking atomic.Int32
	// crowded is when more checks were last running than there are cores, in Unix nanoseconds.
	crowded atomic.Int64

	mu         sync.Mutex
	batches    int
	restsUntil time.Time
}

const (
	// On a crowded desk batches go one at a time, and a load rests so many times as long as each took.
	restFactor  = 12
	longestRest = 30 * time.Second
	// A desk counts as crowded for this long after it was, which outlasts any stall that a batch causes.
	crowdedFor = 500 * time.Millisecond
)

// BeginCheck says that a check is running, until end is called.
func (p *Pace) BeginCheck() (end func()) {
	if int(p.checking.Add(1)) > runtime.NumCPU() {
		p.crowded.Store(time.Now().UnixNano())
	}
	return func() { p.checking.Add(-1) }
}

// beginBatch waits for the turn of a batch of records.
func (p *Pace) beginBatch(ctx context.Context) (end func(), _ error) {
	for !p.admit() {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(crowdedFor):
		}
	}
	began := time.Now()
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.batches--
		p.restsUntil = time.Now().Add(min(restFactor*time.Since(began), longestRest))
	}, nil
}

func (p *Pace) admit() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(time.Unix(0, p.crowded.Load())) <= crowdedFor && (p.batches > 0 || now.Before(p.restsUntil)) {
		return false
	}
	p.batches++
	return true
}
