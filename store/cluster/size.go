package cluster

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/gocql/gocql"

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

const (
	// sampleSize gives an estimate that is usually within 2%.
	sampleSize = 4000
	// smallStore is the size below which counting every record is quicker than sampling enough buckets.
	smallStore = 8 * sampleSize
)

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

// tally is the records counted in some buckets.
type tally struct{ records, buckets int }

func (t tally) size() int { return t.records * buckets / t.buckets }

// sample counts a few buckets, since keys are evenly spread, and a small store whole.
func (b *Backend) sample(ctx context.Context) (int, error) {
	var t tally
	for _, upTo := range []int{1, 8, 64} {
		if err := b.countBuckets(ctx, &t, upTo); err != nil {
			return 0, err
		}
		if isEnough(t.records, t.buckets) {
			return t.size(), nil
		}
	}
	if t.size() < smallStore {
		if size, counted := b.countWhole(ctx); counted {
			return size, nil
		}
	}
	return b.refine(ctx, t)
}

// refine counts more buckets, for as long as a check can wait. Those full of expired records are slow to read.
func (b *Backend) refine(ctx context.Context, t tally) (int, error) {
	longest := 3 * time.Second
	if b.HasSilentNode() {
		longest = 200 * time.Millisecond
	}
	limited, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	for t.buckets < buckets && !isEnough(t.records, t.buckets) {
		err := b.countBuckets(limited, &t, 2*t.buckets)
		if limited.Err() != nil {
			return max(1, t.size()), ctx.Err() // the store is not known to be empty
		}
		if err != nil {
			return 0, err
		}
	}
	return t.size(), nil
}

var bucketCounts = slicer[int]{
	statement: "SELECT count(item) FROM records WHERE bucket = ? AND key >= ? AND key < ? LIMIT ?",
	scan:      func(page *gocql.Iter, count *int) bool { return page.Scan(count) },
}

// countBuckets adds to a tally the buckets that follow its own. If it fails, it has added those that it read.
func (b *Backend) countBuckets(ctx context.Context, t *tally, upTo int) error {
	var mu sync.Mutex
	first := t.buckets
	return each(ctx, upTo-first, func(ctx context.Context, i int) error {
		counts, err := bucketCounts.between(beforeAll, afterAll, noLimit, first+i).all(ctx, b.connection, prompt)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for _, count := range counts {
			t.records += count
		}
		t.buckets++
		return nil
	})
}

// countWhole counts by one read of every token, unless that meets too many tombstones or a silent node.
// One copy's word is then good enough for a rough size, though not for calling the store empty.
func (b *Backend) countWhole(ctx context.Context) (size int, counted bool) {
	count := func(limits timeouts, copies gocql.Consistency) error {
		return b.do(ctx, limits, func(ctx context.Context, session *gocql.Session) error {
			return session.Query("SELECT count(item) FROM records").WithContext(ctx).Consistency(copies).Scan(&size)
		})
	}
	if !b.HasSilentNode() {
		err := count(prompt.forRange(), gocql.LocalQuorum)
		if !errors.Is(err, errHeldUp) {
			return size, err == nil
		}
	}
	oneCopy := prompt.forRange()
	oneCopy.whileSilent = conditional.whileSilent
	err := count(oneCopy, gocql.LocalOne)
	return size, err == nil && size > 0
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
