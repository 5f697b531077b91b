package app

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// pace makes a load give way to checks. Someone is waiting at a desk for each check, and left to the
// scheduler a load would take most of every core. While the cores are not all checking, it costs a load nothing.
type pace struct {
	checking atomic.Int32
	loading  atomic.Int32
	// restsUntil is in Unix nanoseconds.
	restsUntil atomic.Int64
}

const (
	// After each batch, a load on a crowded desk rests so many times as long as the batch took.
	restFactor  = 6
	longestRest = 30 * time.Second
	restGlance  = 20 * time.Millisecond
)

func (p *pace) beginCheck() (end func()) {
	p.checking.Add(1)
	return func() { p.checking.Add(-1) }
}

// crowded looks a few times, since checks that share a disk flush all end together.
func (p *pace) crowded(glances int) bool {
	for ; int(p.checking.Load()) <= runtime.GOMAXPROCS(0); glances-- {
		if glances == 0 {
			return false
		}
		time.Sleep(restGlance)
	}
	return true
}

// beginBatch waits for a batch's turn.
func (p *pace) beginBatch(ctx context.Context) (end func(), _ error) {
	const glancesOnceCrowded = 5
	for glances := 0; !p.takeTurn(); glances = glancesOnceCrowded {
		if !p.crowded(glances) {
			p.loading.Add(1)
			break
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(restGlance):
		}
	}
	began := time.Now()
	return func() {
		p.restsUntil.Store(time.Now().Add(min(restFactor*time.Since(began), longestRest)).UnixNano())
		p.loading.Add(-1)
	}, nil
}

func (p *pace) takeTurn() bool {
	return time.Now().UnixNano() >= p.restsUntil.Load() && p.loading.CompareAndSwap(0, 1)
}
