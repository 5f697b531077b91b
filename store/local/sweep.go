package local

import (
	"context"
	"slices"
	"time"

	"namesake/store"
)

// Sweep implements store.Backend.
func (b *Backend) Sweep(ctx context.Context, now time.Time) error {
	// The journal holds every version of each fresh note, expired or not.
	if err := b.indexNotes(nil); err != nil {
		return err
	}
	for _, shelf := range store.Shelves {
		if err := b.removeExpired(ctx, shelf, now.Add(-store.ExpiredGrace)); err != nil {
			return err
		}
	}
	return b.sweepAside(now)
}

// removeExpired holds off writers only for each write, since checks wait for the notes.
func (b *Backend) removeExpired(ctx context.Context, shelf store.Shelf, by time.Time) error {
	const perWrite = 1 << 14
	var expired []store.Key
	for items, err := range b.index(shelf).scan(ctx, func(live *liveSegment) bool { return live.hasExpired(by) }) {
		if err != nil {
			return err
		}
		for _, item := range items {
			if store.Expired(item.Expires, by) {
				expired = append(expired, item.Key)
			}
		}
	}
	if len(expired) > 0 && shelf == store.Notes { // each passed through the journal
		if err := b.journal.update(noteRemoval); err != nil {
			return err
		}
	}
	for keys := range slices.Chunk(expired, perWrite) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := b.removeIfExpired(shelf, keys, by); err != nil {
			return err
		}
	}
	return nil
}

// removeIfExpired looks at the items again, since any may have been replaced by one that lasts.
func (b *Backend) removeIfExpired(shelf store.Shelf, keys []store.Key, by time.Time) error {
	b.shelves[shelf].writing.Lock()
	defer b.shelves[shelf].writing.Unlock()
	now, err := b.index(shelf).snapshot()
	if err != nil {
		return err
	}
	defer func() { _ = now.Close() }()
	items, err := now.get(keys)
	if err != nil {
		return err
	}
	var removal plan
	for _, item := range items {
		if store.Expired(item.Expires, by) {
			removal.replaced = append(removal.replaced, item.Key)
		}
	}
	return b.write(shelf, removal)
}
