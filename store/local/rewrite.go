package local

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/parallel"
)

// Rewrite implements store.Rewriter. Each index is replaced in one step, and the journal a page at a time.
func (b *Backend) Rewrite(ctx context.Context, upgrade store.Upgrade) error {
	b.copying.Lock()
	defer b.copying.Unlock()
	r, err := b.newRewrite(upgrade.Progress)
	if err != nil {
		return err
	}
	r.upgrade = upgrade
	for _, shelf := range store.Shelves {
		if err := r.shelf(ctx, shelf); err != nil {
			return err
		}
	}
	if err := r.freshNotes(); err != nil {
		return err
	}
	for _, bucket := range r.buckets {
		if err := r.bucket(ctx, bucket); err != nil {
			return err
		}
	}
	return nil
}

type rewrite struct {
	*Backend
	upgrade  store.Upgrade
	buckets  []string
	progress func(done float64)
	total    int
	done     atomic.Int64
}

// newRewrite sizes up the work.
func (b *Backend) newRewrite(progress func(done float64)) (*rewrite, error) {
	buckets, pairs, err := b.journal.sealedBuckets()
	r := &rewrite{Backend: b, buckets: buckets, progress: progress, total: pairs}
	for _, shelf := range store.Shelves {
		now, _ := b.index(shelf).salvage() // Any failure is met again when the shelf is read.
		r.total += now.Size()
		_ = now.Close()
	}
	return r, err
}

func (r *rewrite) count(things int) {
	r.progress(min(1, float64(r.done.Add(int64(things)))/float64(max(1, r.total))))
}

func (r *rewrite) shelf(ctx context.Context, shelf store.Shelf) error {
	r.shelves[shelf].writing.Lock()
	defer r.shelves[shelf].writing.Unlock()
	now, damage := r.index(shelf).salvage()
	defer func() { _ = now.Close() }()
	if damage != nil && !errors.Is(damage, store.ErrDamaged) {
		return damage
	}
	if !r.holdsOldItems(shelf, now) {
		r.count(now.Size())
		return nil
	}
	reader := rereader{shelf: shelf, termsOf: r.upgrade.TermsOf, convert: r.upgrade.Item, onRead: r.count}
	return r.rebuild(ctx, now, reader, func(unreadable int) (whole bool, _ error) {
		if damage == nil && unreadable == 0 {
			return true, nil
		}
		return false, r.upgrade.NoteLoss()
	})
}

// holdsOldItems goes by the first item that is whole, since all of an index's are of one format.
func (r *rewrite) holdsOldItems(shelf store.Shelf, now *snapshot) bool {
	for i := range now.segments {
		for number := range uint32(now.segments[i].Items) {
			item, err := now.segments[i].Item(number)
			if err != nil {
				continue
			}
			if r.upgrade.Item(shelf, &item) != nil {
				return true
			}
			if _, err := r.upgrade.TermsOf(shelf, item); err == nil {
				return false
			}
		}
	}
	return false
}

func (r *rewrite) freshNotes() error {
	defer r.journal.takeTurn()()
	r.shelves[store.Notes].writing.Lock()
	defer r.shelves[store.Notes].writing.Unlock()
	notes, err := r.journal.freshNotes()
	if err != nil {
		return err
	}
	changed := false
	for i := range notes {
		if sealed := r.upgrade.Item(store.Notes, &notes[i]); sealed != nil {
			notes[i].Sealed, changed = sealed, true
		}
	}
	if !changed {
		return nil
	}
	err = r.journal.update(func(tx *bbolt.Tx) error {
		if err := tx.DeleteBucket(freshBucket); err != nil {
			return err
		}
		return appendFresh(tx, notes)
	})
	if err != nil {
		return err
	}
	r.forgetFresh(len(r.freshSoFar()))
	r.addFresh(notes)
	return nil
}

// sealedBuckets lists those of the logs and values, and counts what they hold.
func (j *journal) sealedBuckets() (names []string, pairs int, err error) {
	err = j.view(stateBucket, func(state *bbolt.Bucket) error {
		return state.Tx().ForEach(func(key []byte, bucket *bbolt.Bucket) error {
			name := string(key)
			log, isLog := strings.CutPrefix(name, logBucketPrefix)
			holdsKeys := store.Log(log) == store.Records.Changes() || store.Log(log) == store.Notes.Changes()
			if isLog && !holdsKeys || strings.HasPrefix(name, valueBucketPrefix) {
				names = append(names, name)
				pairs += bucket.Stats().KeyN
			}
			return nil
		})
	})
	return names, pairs, err
}

// pair is a key of a bucket, what it holds, and what it is to hold instead, if anything.
type pair struct{ key, old, converted []byte }

func (r *rewrite) bucket(ctx context.Context, name string) error {
	const pageBytes = 4 << 20
	for from := []byte{}; from != nil; {
		var page []pair
		var err error
		from, err = r.journal.page([]byte(name), from, false, pageBytes, func(key, held []byte) bool {
			page = append(page, pair{key: bytes.Clone(key), old: bytes.Clone(held)})
			return true
		})
		if err != nil {
			return err
		}
		if err := r.page(ctx, name, page); err != nil {
			return err
		}
		r.count(len(page))
	}
	return nil
}

func (r *rewrite) page(ctx context.Context, bucketName string, page []pair) error {
	err := parallel.Each(ctx, len(page), func(_ context.Context, i int) error {
		page[i].converted = r.convert(bucketName, &page[i])
		return nil
	})
	changed := slices.DeleteFunc(page, func(p pair) bool { return p.converted == nil })
	if err != nil || len(changed) == 0 {
		return err
	}
	return r.journal.update(func(tx *bbolt.Tx) error {
		bucket := tx.Bucket([]byte(bucketName))
		bucket.FillPercent = 1
		for _, p := range changed {
			if !bytes.Equal(bucket.Get(p.key), p.old) {
				continue
			}
			if err := bucket.Put(p.key, p.converted); err != nil {
				return err
			}
		}
		return noteRemoval(tx) // so that tidying takes the old bytes out of the file
	})
}

func (r *rewrite) convert(bucketName string, p *pair) []byte {
	if log, isLog := strings.CutPrefix(bucketName, logBucketPrefix); isLog {
		return r.upgrade.Entry(store.Log(log), store.Cursor(p.key).ID(), p.old)
	}
	value := valueOf(string(p.key), p.old)
	body := r.upgrade.Value(value.Name, value.Body)
	if body == nil {
		return nil
	}
	return heldValue(value.Version, body)
}
