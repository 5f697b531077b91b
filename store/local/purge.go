package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	api "github.com/blevesearch/scorch_segment_api/v2"

	"namesake/store"
)

// Purge takes whatever was removed or replaced out of the files, by writing anew those that hold any of it.
// Each new file takes an old one's place in one step, and checks and loads go on meanwhile.
func (b *Backend) Purge(ctx context.Context, termsOf store.TermsOf) error {
	b.copying.Lock()
	defer b.copying.Unlock()
	for _, shelf := range store.Shelves {
		if err := b.purgeIndex(ctx, shelf, termsOf); err != nil {
			return fmt.Errorf("rewriting the index of %s: %w", shelfName(shelf), err)
		}
	}
	if err := b.journal.compact(ctx); err != nil {
		return fmt.Errorf("rewriting %s: %w", journalFile, err)
	}
	return nil
}

func (b *Backend) purgeIndex(ctx context.Context, shelf store.Shelf, termsOf store.TermsOf) error {
	x := b.index(shelf)
	files, err := x.files()
	if err != nil {
		return err
	}
	if len(files.stale) > 0 {
		if err := b.prepareMerge(ctx, shelf, termsOf); err != nil {
			return err
		}
		if err := x.mergeStale(ctx); err != nil {
			return err
		}
	}
	return b.awaitRemoval(ctx, shelf, slices.Concat(files.stale, files.unused))
}

// indexFiles are the segment files of an index that hold something which the index does not.
type indexFiles struct {
	// stale ones are in use, with some items replaced. Unused ones were merged away, or left by a crash.
	stale, unused []string
}

func (x *index) files() (files indexFiles, _ error) {
	now, err := x.snapshot()
	if err != nil || now.reader == nil {
		return files, err
	}
	defer func() { _ = now.Close() }()
	used := map[string]bool{}
	for _, held := range now.reader.Segments() {
		file, persisted := held.Segment().(api.PersistedSegment)
		if !persisted {
			continue
		}
		used[filepath.Base(file.Path())] = true
		if held.LiveSize() < held.FullSize() {
			files.stale = append(files.stale, filepath.Base(file.Path()))
		}
	}
	entries, err := os.ReadDir(x.folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".zap" && !used[entry.Name()] {
			files.unused = append(files.unused, entry.Name())
		}
	}
	return files, err
}

// prepareMerge starts scorch's merger. That passes over an index of one segment, so one item is written again.
func (b *Backend) prepareMerge(ctx context.Context, shelf store.Shelf, termsOf store.TermsOf) error {
	b.shelves[shelf].writing.Lock()
	defer b.shelves[shelf].writing.Unlock()
	x := b.index(shelf)
	if err := x.makeWritable(); err != nil {
		return err
	}
	now, err := x.snapshot()
	if err != nil {
		return err
	}
	defer func() { _ = now.Close() }()
	if len(now.segments) != 1 {
		return nil
	}
	for items, err := range now.scan(ctx, func(*liveSegment) bool { return true }) {
		if err != nil {
			return err
		}
		if len(items) == 0 {
			continue
		}
		again := items[0]
		again.Terms, err = termsOf(shelf, again)
		if err != nil {
			return err
		}
		return b.write(shelf, plan{changed: []store.Item{again}, replaced: []store.Key{again.Key}})
	}
	return nil
}

// eachStaleSegment has scorch plan a merge for each segment by itself, which it skips for one with nothing replaced.
var eachStaleSegment = mergeplan.MergePlanOptions{
	SegmentsPerMergeTask: 1,
	MaxSegmentSize:       mergeplan.MaxSegmentSizeLimit,
	CalcBudget:           func(int64, int64, *mergeplan.MergePlanOptions) int { return 0 },
	ScoreSegments:        func([]mergeplan.Segment, *mergeplan.MergePlanOptions) float64 { return 0 },
}

const pollInterval = 5 * time.Millisecond

// mergeStale gives up at scorch's first failure, such as a full disk, which scorch would retry forever.
func (x *index) mergeStale(ctx context.Context) error {
	x.mu.RLock()
	engine, writable := x.engine, x.writable
	x.mu.RUnlock()
	if !writable {
		return errors.New("the index was closed or repaired meanwhile")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	earlier, merged := x.trouble.Load(), make(chan error, 1)
	go func() { merged <- engine.ForceMerge(ctx, &eachStaleSegment) }()
	for {
		select {
		case err := <-merged:
			return errors.Join(err, context.Cause(ctx))
		case <-time.After(pollInterval):
			if trouble := x.trouble.Load(); trouble != earlier {
				cancel(*trouble)
			}
		}
	}
}

// awaitRemoval waits for scorch to delete some segment files. It looks for unused ones after each write,
// and spares any that a reader, such as a long export, still has open.
func (b *Backend) awaitRemoval(ctx context.Context, shelf store.Shelf, names []string) error {
	const longestWait = 10 * time.Minute
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, errors.New("an old file is still being read"))
	defer cancel()
	for wait := pollInterval; ; wait = min(2*wait, 10*time.Second) {
		files, err := b.index(shelf).files()
		left := slices.Concat(files.stale, files.unused)
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(left, name) })
		if err != nil || len(names) == 0 {
			return err
		}
		b.shelves[shelf].writing.Lock()
		err = b.write(shelf, plan{})
		b.shelves[shelf].writing.Unlock()
		if err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(wait):
		}
	}
}
