package local

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/durable"
)

// resealedKey is in the state bucket, with the ID of the last Resealing that was done.
var resealedKey = []byte("resealed")

// Reseal implements store.Resealer. It writes new indexes and a new journal that names them, so that one rename
// switches everything, and no free page keeps anything that the old secret opens.
func (b *Backend) Reseal(ctx context.Context, resealing store.Resealing) error {
	b.copying.Lock()
	defer b.copying.Unlock()
	isDone := false
	err := b.journal.view(stateBucket, func(state *bbolt.Bucket) error {
		isDone = string(state.Get(resealedKey)) == resealing.ID
		return nil
	})
	if err == nil && !isDone {
		err = b.writeResealed(ctx, resealing)
	}
	if err != nil {
		return err
	}
	return b.removeUnusedFiles()
}

func (b *Backend) writeResealed(ctx context.Context, resealing store.Resealing) error {
	if err := b.removeUnusedFiles(); err != nil {
		return err
	}
	if err := b.indexNotes(nil); err != nil {
		return err
	}
	work, err := b.newRewrite(resealing.Progress)
	if err != nil {
		return err
	}
	var indexes [2]*index
	var states [2]indexState
	defer func() { // These are the new ones after a failure, and else the old.
		for _, x := range indexes {
			if x != nil {
				_ = x.close()
			}
		}
	}()
	for _, shelf := range store.Shelves {
		state, err := b.journal.indexState(shelf)
		if err != nil {
			return err
		}
		indexes[shelf] = &index{folder: b.indexFolder(shelf, state.Generation+1)}
		if err := work.resealShelf(ctx, shelf, resealing, indexes[shelf]); err != nil {
			return err
		}
		states[shelf] = indexState{state.Generation + 1, indexes[shelf].commits}
	}
	convert := func(bucket, key, held []byte) ([]byte, []byte) {
		if slices.Contains(work.buckets, string(bucket)) {
			work.count(1)
		}
		return resealPair(resealing, string(bucket), key, held)
	}
	amend := func(tx *bbolt.Tx) error {
		return errors.Join(
			putIndexState(tx, store.Records, states[store.Records]), putIndexState(tx, store.Notes, states[store.Notes]),
			put(tx, stateBucket, resealedKey, []byte(resealing.ID)))
	}
	if err := b.journal.replaceWith(ctx, &compaction{convert: convert, amend: amend}); err != nil {
		return err
	}
	for shelf := range indexes {
		indexes[shelf] = b.shelves[shelf].index.Swap(indexes[shelf])
	}
	return nil
}

func (r *rewrite) resealShelf(ctx context.Context, shelf store.Shelf, resealing store.Resealing, into *index) error {
	if err := into.makeWritable(); err != nil {
		return err
	}
	now, damage := r.index(shelf).salvage()
	defer func() { _ = now.Close() }()
	if damage != nil && !errors.Is(damage, store.ErrDamaged) {
		return damage
	}
	convert := func(_ store.Shelf, item *store.Item) []byte { return resealing.Item(item) }
	reader := rereader{shelf: shelf, termsOf: resealing.TermsOf, convert: convert, onRead: r.count}
	unreadable, err := reader.copyInto(ctx, now, into)
	if err == nil && (damage != nil || unreadable > 0) {
		return resealing.NoteLoss()
	}
	return err
}

// resealPair leaves as it is whatever is not sealed under the old secret.
func resealPair(resealing store.Resealing, bucket string, key, held []byte) (newKey, newHeld []byte) {
	if log, isLog := strings.CutPrefix(bucket, logBucketPrefix); isLog {
		if body := resealing.Entry(store.Log(log), store.Cursor(key).ID(), bytes.Clone(held)); body != nil {
			return key, body
		}
	}
	if strings.HasPrefix(bucket, valueBucketPrefix) {
		value := valueOf(string(key), held)
		if name, body := resealing.Value(value.Name, value.Body); body != nil {
			return []byte(name), heldValue(value.Version, body)
		}
	}
	return key, held
}

// removeUnusedFiles removes any draft of the journal, and every index but the two in use, even one that was set aside.
func (b *Backend) removeUnusedFiles() error {
	entries, err := os.ReadDir(b.folder)
	if err != nil {
		return err
	}
	used := []string{b.index(store.Records).folder, b.index(store.Notes).folder}
	for _, entry := range entries {
		path := filepath.Join(b.folder, entry.Name())
		if !entry.IsDir() || !isIndexName(entry.Name()) || slices.Contains(used, path) {
			continue
		}
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return errors.Join(b.journal.removeDraft(), durable.SyncFolder(b.folder))
}

func isIndexName(name string) bool {
	shelf := strings.TrimRight(name, "0123456789")
	isNumbered := shelf != name && (shelf == shelfName(store.Records)+"-" || shelf == shelfName(store.Notes)+"-")
	return isNumbered || strings.HasPrefix(name, asidePrefix)
}
