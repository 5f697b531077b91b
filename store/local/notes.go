package local

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/memory"
)

// A note commits in the journal, where a write is cheap, and is found through maps in memory.
// When freshLimit have gathered they move to their index together, while commits go on. Only at mostFresh does a
// commit wait for that, which bounds memory and the cost of opening.
const freshLimit, mostFresh = 2048, 4 * 2048

var freshBucket = []byte("fresh-notes")

// freshHeader comes before a fresh note's terms, its sealed bytes and a checksum.
const freshHeader = len(store.Key{}) + 4 + 4

func appendFresh(tx *bbolt.Tx, notes []store.Item) error {
	bucket, err := tx.CreateBucketIfNotExists(freshBucket)
	if err != nil {
		return err
	}
	bucket.FillPercent = 1
	for _, note := range notes {
		b := append(make([]byte, 0, freshHeader+8*len(note.Terms)+len(note.Sealed)+4), note.Key[:]...)
		b = be.AppendUint32(be.AppendUint32(b, note.Expires), uint32(len(note.Terms)))
		for _, term := range note.Terms {
			b = be.AppendUint64(b, uint64(term))
		}
		b = append(b, note.Sealed...)
		sequence, err := bucket.NextSequence()
		if err != nil {
			return err
		}
		if err := bucket.Put(be.AppendUint64(nil, sequence), be.AppendUint32(b, crc32.ChecksumIEEE(b))); err != nil {
			return err
		}
	}
	return nil
}

var be = binary.BigEndian

func (j *journal) freshNotes() (notes []store.Item, err error) {
	err = j.view(freshBucket, func(bucket *bbolt.Bucket) error {
		return bucket.ForEach(func(_, b []byte) error {
			b, sum := b[:len(b)-4], be.Uint32(b[len(b)-4:])
			if sum != crc32.ChecksumIEEE(b) {
				return fmt.Errorf("%w (a note in %s)", store.ErrDamaged, journalFile)
			}
			note := store.Item{Key: store.Key(b), Expires: be.Uint32(b[16:]), Terms: make([]store.Term, be.Uint32(b[20:]))}
			for i := range note.Terms {
				note.Terms[i] = store.Term(be.Uint64(b[freshHeader+8*i:]))
			}
			note.Sealed = bytes.Clone(b[freshHeader+8*len(note.Terms):])
			notes = append(notes, note)
			return nil
		})
	})
	return notes, err
}

// removeFresh takes the oldest notes out of the journal.
func removeFresh(tx *bbolt.Tx, count int) error {
	bucket := tx.Bucket(freshBucket)
	first, _ := bucket.Cursor().First()
	from := be.Uint64(first)
	if bucket.Sequence() < from+uint64(count) {
		return tx.DeleteBucket(freshBucket)
	}
	for i := range uint64(count) {
		if err := bucket.Delete(be.AppendUint64(nil, from+i)); err != nil {
			return err
		}
	}
	return nil
}

func (b *Backend) addFresh(notes []store.Item) {
	b.freshMu.Lock()
	defer b.freshMu.Unlock()
	for _, note := range notes {
		b.fresh.Set(note)
	}
	b.freshInOrder = append(b.freshInOrder, notes...)
}

// forgetFresh drops the oldest notes from memory.
func (b *Backend) forgetFresh(count int) {
	b.freshMu.Lock()
	defer b.freshMu.Unlock()
	b.fresh, b.freshInOrder = memory.Shelf{}, slices.Clone(b.freshInOrder[count:])
	for _, note := range b.freshInOrder {
		b.fresh.Set(note)
	}
}

// freshSoFar returns a list that nothing will change.
func (b *Backend) freshSoFar() []store.Item {
	b.freshMu.RLock()
	defer b.freshMu.RUnlock()
	return b.freshInOrder
}

// notesCommitted runs between the journal's group commits. If notes cannot be indexed, they are safe in the journal,
// and the next commit tries again.
func (b *Backend) notesCommitted(notes []store.Item) {
	count := len(b.freshSoFar()) + len(notes)
	if count >= mostFresh && b.indexNotes(notes) == nil {
		return
	}
	b.addFresh(notes)
	if count >= freshLimit && count < mostFresh && b.indexing.TryLock() {
		go func() {
			defer b.indexing.Unlock()
			_ = b.indexNotes(nil)
		}()
	}
}

// indexNotes moves the fresh notes to their index. The caller may add those of the commit whose turn it still has.
func (b *Backend) indexNotes(committed []store.Item) error {
	b.shelves[store.Notes].writing.Lock()
	defer b.shelves[store.Notes].writing.Unlock()
	fresh := b.freshSoFar()
	count := len(fresh) + len(committed)
	if count == 0 {
		return nil
	}
	plan, err := planWrite(b.index(store.Notes), store.Latest(slices.Concat(fresh, committed)), true)
	if err != nil {
		return err
	}
	if err := b.write(store.Notes, plan); err != nil {
		return err
	}
	if err := b.journal.update(func(tx *bbolt.Tx) error { return removeFresh(tx, count) }); err != nil {
		return err
	}
	b.forgetFresh(len(fresh))
	return nil
}

// notesView lays the fresh notes over their index. It holds off new notes until it is closed.
// The handle of a fresh note is its key.
type notesView struct {
	*snapshot
	backend *Backend
}

func (b *Backend) viewNotes() (store.View, error) {
	b.freshMu.RLock()
	indexed, err := b.index(store.Notes).snapshot()
	if err != nil {
		b.freshMu.RUnlock()
		return nil, err
	}
	return notesView{indexed, b}, nil
}

func (v notesView) isFresh(key store.Key) bool {
	_, found := v.backend.fresh.Get(key)
	return found
}

func (v notesView) Find(_ context.Context, terms []store.Term, limit int) ([]store.Posting, error) {
	postings := make([]store.Posting, len(terms))
	for i, term := range terms {
		postings[i] = v.backend.fresh.Find(term, limit, v.now)
	}
	return postings, v.findInto(postings, terms, limit, v.isFresh)
}

func (v notesView) Items(_ context.Context, handles []store.Handle) (_ []store.Item, err error) {
	items := make([]store.Item, len(handles))
	for i, handle := range handles {
		var found bool
		items[i], found = v.backend.fresh.Get(store.Key(handle))
		if found {
			continue
		}
		items[i], err = v.item(handle)
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (v notesView) Close() error {
	defer v.backend.freshMu.RUnlock()
	return v.snapshot.Close()
}

func (b *Backend) scanNotes(ctx context.Context) iter.Seq2[[]store.Item, error] {
	return func(yield func([]store.Item, error) bool) {
		b.freshMu.RLock()
		fresh := b.fresh.Items()
		b.freshMu.RUnlock()
		hidden := make(map[store.Key]bool, len(fresh))
		for _, note := range fresh {
			hidden[note.Key] = true
		}
		if !yield(slices.DeleteFunc(fresh, isRemoval), nil) {
			return
		}
		for notes, err := range b.index(store.Notes).scan(ctx, func(*liveSegment) bool { return true }) {
			if !yield(slices.DeleteFunc(notes, func(note store.Item) bool { return hidden[note.Key] }), err) {
				return
			}
		}
	}
}
