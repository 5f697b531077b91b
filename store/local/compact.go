package local

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/durable"
)

// bbolt neither clears nor gives back the pages that it frees, so the journal is compacted into a new file.
// Its large buckets are copied a page at a time, with no lock, and then the keys that were written meanwhile.
// Checks wait only for the last few of those, and for the small buckets.

// compactedKey is in the state bucket from a compaction until something is next removed.
var compactedKey = []byte("compacted")

const draftSuffix = ".compacting"

// noteRemoval records that the journal's free pages may hold what is past keeping.
func noteRemoval(tx *bbolt.Tx) error {
	if state := tx.Bucket(stateBucket); state != nil {
		return state.Delete(compactedKey)
	}
	return nil
}

// isLarge reports whether a bucket can grow without bound. Whoever writes to one calls touch.
func isLarge(bucket []byte) bool {
	return slices.ContainsFunc([]string{logBucketPrefix, idBucketPrefix, valueBucketPrefix}, func(prefix string) bool {
		return bytes.HasPrefix(bucket, []byte(prefix))
	})
}

// touchedKeys are those that were written or deleted, by bucket.
type touchedKeys map[string][]string

// touch tells a compaction that is under way of a key that changes. The caller is within update.
func (j *journal) touch(bucket, key []byte) {
	if j.touched != nil {
		j.touched[string(bucket)] = append(j.touched[string(bucket)], string(key))
	}
}

// takeTouched returns the keys touched so far, all of which are committed, and gathers more into next.
func (j *journal) takeTouched(next touchedKeys) touchedKeys {
	j.writing.Lock()
	defer j.writing.Unlock()
	touched := j.touched
	j.touched = next
	return touched
}

func (j *journal) needsCompacting() (needed bool, _ error) {
	err := j.view(stateBucket, func(state *bbolt.Bucket) error {
		free := int64(state.Tx().DB().Stats().FreeAlloc)
		needed = state.Get(compactedKey) == nil || free > max(state.Tx().Size()/4, 1<<20)
		return nil
	})
	return needed, err
}

// compaction is a new journal in the making.
type compaction struct {
	journal *journal
	// draft is nil once it has become the journal.
	draft *bbolt.DB
	// removed says that the draft itself has held something that is now gone.
	removed bool
	// convert and amend are set for a rotation. One changes a large bucket's pairs, and the other the finished draft.
	convert func(bucket, key, held []byte) (newKey, newHeld []byte)
	amend   func(*bbolt.Tx) error
}

func (j *journal) compact(ctx context.Context) error {
	if err := j.removeDraft(); err != nil {
		return err
	}
	needed, err := j.needsCompacting()
	if err != nil || !needed {
		return err
	}
	return j.replaceWith(ctx, &compaction{})
}

func (j *journal) removeDraft() error {
	if err := os.Remove(j.path + draftSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (j *journal) replaceWith(ctx context.Context, c *compaction) error {
	path := j.path + draftSuffix
	draft, err := openJournalFile(path, lockTimeout)
	if err != nil {
		return err
	}
	c.journal, c.draft = j, draft
	j.takeTouched(touchedKeys{})
	defer j.takeTouched(nil)
	err = c.run(ctx)
	if err != nil && c.draft != nil {
		return errors.Join(err, draft.Close(), os.Remove(path))
	}
	return err
}

func (c *compaction) run(ctx context.Context) error {
	const fewKeys, mostRounds = 1000, 10
	j := c.journal
	if err := durable.KeepOwner(c.draft.Path(), j.path); err != nil {
		return err
	}
	if err := c.copyLargeBuckets(ctx); err != nil {
		return err
	}
	for range mostRounds {
		copied, err := c.catchUp(j.takeTouched(touchedKeys{}))
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if copied < fewKeys {
			break
		}
	}
	old, err := c.finish()
	if old != nil { // Freeing a large file takes a while, which checks need not wait for.
		err = errors.Join(err, old.Close())
	}
	return err
}

// bucketNames returns those of the large buckets, or of the rest.
func (j *journal) bucketNames(large bool) (names [][]byte, _ error) {
	err := j.view(stateBucket, func(state *bbolt.Bucket) error {
		return state.Tx().ForEach(func(name []byte, _ *bbolt.Bucket) error {
			if isLarge(name) == large {
				names = append(names, bytes.Clone(name))
			}
			return nil
		})
	})
	return names, err
}

func (c *compaction) copyLargeBuckets(ctx context.Context) error {
	names, err := c.journal.bucketNames(true)
	if err != nil {
		return err
	}
	for _, name := range names {
		for from := []byte{}; from != nil; {
			err := c.draft.Update(func(tx *bbolt.Tx) (err error) {
				from, err = c.copyPage(tx, name, from)
				return err
			})
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyPage returns the last key that it copied, if there may be more.
func (c *compaction) copyPage(tx *bbolt.Tx, name, from []byte) (last []byte, _ error) {
	const pageBytes = 4 << 20
	bucket, failure := tx.CreateBucketIfNotExists(name)
	if failure != nil {
		return nil, failure
	}
	bucket.FillPercent = 1
	last, err := c.journal.page(name, from, false, pageBytes, func(key, value []byte) bool {
		if c.convert != nil && isLarge(name) {
			key, value = c.convert(name, key, value)
		}
		failure = bucket.Put(key, bytes.Clone(value))
		return failure == nil
	})
	return last, errors.Join(err, failure)
}

// catchUp gives some keys in the draft the values that they have now, and counts them.
func (c *compaction) catchUp(touched touchedKeys) (copied int, _ error) {
	err := c.draft.Update(func(tx *bbolt.Tx) error {
		for name, keys := range touched {
			slices.Sort(keys) // as in claimIDs
			copied += len(keys)
			if err := c.copyKeys(tx, []byte(name), slices.Compact(keys)); err != nil {
				return err
			}
		}
		return nil
	})
	return copied, err
}

func (c *compaction) copyKeys(tx *bbolt.Tx, name []byte, keys []string) error {
	into, err := tx.CreateBucketIfNotExists(name)
	if err != nil {
		return err
	}
	return c.journal.view(name, func(from *bbolt.Bucket) (err error) {
		for _, text := range keys {
			key := []byte(text)
			if value := from.Get(key); value != nil {
				err = into.Put(key, bytes.Clone(value))
			} else {
				c.removed = true
				err = into.Delete(key)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *compaction) copySmallBuckets(tx *bbolt.Tx) error {
	names, err := c.journal.bucketNames(false)
	if err != nil {
		return err
	}
	for _, name := range names {
		for from := []byte{}; from != nil; {
			from, err = c.copyPage(tx, name, from)
			if err != nil {
				return err
			}
		}
		err := c.journal.view(name, func(bucket *bbolt.Bucket) error {
			return tx.Bucket(name).SetSequence(bucket.Sequence())
		})
		if err != nil {
			return err
		}
	}
	if c.removed {
		return noteRemoval(tx)
	}
	return put(tx, stateBucket, compactedKey, []byte{1})
}

// finish completes the draft while nobody writes, and makes it the journal. It returns the one that it replaced.
func (c *compaction) finish() (old *bbolt.DB, _ error) {
	j := c.journal
	j.writing.Lock()
	defer j.writing.Unlock()
	if _, err := c.catchUp(j.touched); err != nil {
		return nil, err
	}
	if err := c.draft.Update(c.copySmallBuckets); err != nil {
		return nil, err
	}
	if c.amend != nil {
		if err := c.draft.Update(c.amend); err != nil {
			return nil, err
		}
	}
	j.swapping.Lock()
	defer j.swapping.Unlock()
	if runtime.GOOS == "windows" {
		return nil, c.replaceWhileClosed()
	}
	// The draft is locked already, so the store is at no moment free for another process to take.
	if err := os.Rename(c.draft.Path(), j.path); err != nil {
		return nil, err
	}
	old, j.db, c.draft = j.db, c.draft, nil
	return old, durable.SyncFolder(filepath.Dir(j.path))
}

// replaceWhileClosed is for a system that cannot rename a file that is open.
func (c *compaction) replaceWhileClosed() error {
	j, path := c.journal, c.draft.Path()
	failure := errors.Join(c.draft.Close(), j.db.Close())
	if failure == nil {
		failure = os.Rename(path, j.path)
	}
	db, err := openJournalFile(j.path, time.Minute)
	if err == nil {
		j.db = db
	}
	return errors.Join(failure, err)
}

// removes reports whether a batch takes away a value or a note.
func removes(batch *store.Batch) bool {
	return slices.ContainsFunc(batch.Notes, isRemoval) ||
		slices.ContainsFunc(batch.Swaps, func(swap store.Replacement) bool { return swap.New == store.Absent })
}
