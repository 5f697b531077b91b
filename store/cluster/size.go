package cluster

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"namesake/matching/compare"
)

// sizeEstimate is the number of records, as last sampled.
type sizeEstimate struct {
	mu    sync.Mutex
	size  int
	until time.Time
}

// forget has the next search sample again, unless the store is too large for one write to matter.
func (e *sizeEstimate) forget() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.size < 100*sampleSize {
		e.until = time.Time{}
	}
}

// sampleSize gives an estimate that is usually within 2%.
const sampleSize = 4000

func (b *Backend) estimateSize(ctx context.Context) (int, error) {
	e := &b.size
	e.mu.Lock()
	size, stale := e.size, e.size == 0 || time.Now().After(e.until)
	if stale && size > 0 { // meanwhile other searches use the old one
		e.until = time.Now().Add(prompt.total)
	}
	e.mu.Unlock()
	if !stale {
		return size, nil
	}
	size, err := b.sample(ctx)
	if err != nil {
		return 0, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.size, e.until = size, time.Now().Add(time.Minute)
	return size, nil
}

// sample counts a small store whole. In a larger one it counts a few buckets, since keys are evenly spread.
func (b *Backend) sample(ctx context.Context) (size int, _ error) {
	first, err := column[*int64]("SELECT writetime(tombstone) FROM records LIMIT ?", sampleSize).all(ctx, b.connection, prompt)
	if err != nil || len(first) < sampleSize {
		return len(slices.DeleteFunc(first, func(deleted *int64) bool { return deleted != nil })), err
	}
	counted := 0
	for counted < buckets && !isEnough(size, counted) {
		counts := make([]int, max(1, counted))
		err := each(ctx, len(counts), func(ctx context.Context, i int) error {
			count, err := column[int]("SELECT count(item) FROM records WHERE bucket = ?", counted+i).all(ctx, b.connection, prompt)
			if err == nil {
				counts[i] = count[0]
			}
			return err
		})
		if err != nil {
			return 0, err
		}
		for _, count := range counts {
			size, counted = size+count, counted+1
		}
	}
	return size * buckets / counted, nil
}

// isEnough says whether the records counted in some buckets settle the store's size as finely as a check
// reads it. Near one of the census's steps that takes more, or a cluster and its replica would score differently.
func isEnough(records, counted int) bool {
	if records < sampleSize {
		return false
	}
	share := float64(counted) / buckets
	doubt := 4 * math.Sqrt(float64(records)*(1-share))
	step := func(records float64) int { return compare.NewCensus(int(records / share)).Records }
	return records > 32*sampleSize || step(float64(records)-doubt) == step(float64(records)+doubt)
}
