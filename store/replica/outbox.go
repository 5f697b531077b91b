package replica

import (
	"context"
	"iter"
	"slices"
	"strings"

	"namesake/store"
	"namesake/store/stored"
)

// An entry waits in a log beside its own, under its own ID, until it comes back from the cluster with its
// time of recording. Notes and new values take effect at once, and wait in one more log as whole batches.
const batchOutbox store.Log = "outbox"

func outboxOf(log store.Log) store.Log { return batchOutbox + "/" + log }

// A swap's own entries go to the cluster in its batch, since it may meet a conflict there.
// Until then they are copied to a log of their own, only to be read.
func swapEntriesOf(log store.Log) store.Log { return batchOutbox + "/swaps/" + log }

// withWaitingEntries returns swaps as the replica itself makes them.
func withWaitingEntries(swaps []store.Replacement) []store.Replacement {
	swaps = slices.Clone(swaps)
	for i := range swaps {
		entries := slices.Clone(swaps[i].Entries)
		for j := range entries {
			entries[j].Log = swapEntriesOf(entries[j].Log)
		}
		swaps[i].Entries = entries
	}
	return swaps
}

// Commit implements store.Backend. It refuses to replace a value, since another desk may have done so too.
func (b *Backend) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if b.isShut.Load() {
		return store.Receipt{}, store.ErrOpenedBeforeRotation
	}
	if batch.Rekeyed { // the cluster re-keys its own notes, which may be newer
		return b.Backend.Commit(ctx, batch)
	}
	waiting := store.Batch{Notes: batch.Notes}
	for _, swap := range batch.Swaps {
		switch {
		case strings.HasPrefix(swap.Name, ownSpace):
		case swap.Old != store.Absent:
			return store.Receipt{}, store.ErrReplica
		default:
			waiting.Swaps = append(waiting.Swaps, swap)
		}
	}
	entries, arrived := make([]store.LogEntry, len(batch.Entries)), make([]bool, len(batch.Entries))
	for i, entry := range batch.Entries {
		found, err := b.Backend.Entry(ctx, entry.Log, entry.ID)
		if err != nil {
			return store.Receipt{}, err
		}
		entries[i] = store.LogEntry{Log: outboxOf(entry.Log), ID: entry.ID, Body: entry.Body}
		arrived[i] = found != nil
	}
	if len(waiting.Notes)+len(waiting.Swaps) > 0 {
		body := stored.Encode(outgoingOf(&waiting))
		entries = append(entries, store.LogEntry{Log: batchOutbox, ID: store.NewID(), Body: body})
	}
	own := store.Batch{Entries: entries, Notes: batch.Notes, Swaps: withWaitingEntries(batch.Swaps)}
	receipt, err := b.Backend.Commit(ctx, own)
	if err != nil {
		return receipt, err
	}
	for i := range arrived {
		arrived[i] = arrived[i] || receipt.Repeated[i]
	}
	return store.Receipt{Repeated: arrived, Conflicts: receipt.Conflicts}, nil
}

// Entry implements store.Backend. One that is still waiting has not settled.
func (b *Backend) Entry(ctx context.Context, log store.Log, id store.ID) (*store.LogEntry, error) {
	entry, err := b.Backend.Entry(ctx, log, id)
	if entry != nil || err != nil {
		return entry, err
	}
	entry, err = b.Backend.Entry(ctx, outboxOf(log), id)
	if entry == nil && err == nil {
		entry, err = b.Backend.Entry(ctx, swapEntriesOf(log), id)
	}
	if entry != nil {
		entry.Log, entry.Settled = log, false
	}
	return entry, err
}

// Read implements store.Backend. The entries that are still waiting are the newest, and have not settled.
func (b *Backend) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	first, second := b.Backend.Read(ctx, log, from, backward), b.waiting(ctx, log, store.Cursor{}, false)
	if backward {
		first, second = b.waiting(ctx, log, from, true), first
	}
	return func(yield func(store.LogEntry, error) bool) {
		for _, entries := range []iter.Seq2[store.LogEntry, error]{first, second} {
			for entry, err := range entries {
				if !yield(entry, err) || err != nil {
					return
				}
			}
		}
	}
}

func (b *Backend) waiting(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		plain := b.Backend.Read(ctx, outboxOf(log), from, backward)
		ofSwaps := b.Backend.Read(ctx, swapEntriesOf(log), from, backward)
		for entry, err := range merged(plain, ofSwaps, backward) {
			var arrived *store.LogEntry
			entry.Log, entry.Settled = log, false
			if err == nil {
				arrived, err = b.Backend.Entry(ctx, log, entry.ID)
			}
			if arrived == nil && !yield(entry, err) {
				return
			}
		}
	}
}

// merged yields two logs' entries as one log's. The second must be short.
func merged(long, short iter.Seq2[store.LogEntry, error], backward bool) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		var rest []store.LogEntry
		for entry, err := range short {
			if err != nil {
				yield(entry, err)
				return
			}
			rest = append(rest, entry)
		}
		for entry, err := range long {
			for err == nil && len(rest) > 0 && rest[0].Recorded.After(entry.Recorded) == backward {
				if !yield(rest[0], nil) {
					return
				}
				rest = rest[1:]
			}
			if !yield(entry, err) || err != nil {
				return
			}
		}
		for _, entry := range rest {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// Unsent counts the entries that the cluster does not have yet.
func (b *Backend) Unsent(ctx context.Context) (count int, _ error) {
	for _, log := range store.Logs {
		plain := b.Backend.Read(ctx, outboxOf(log), b.State().Cursors[outboxOf(log)], false)
		ofSwaps := b.Backend.Read(ctx, swapEntriesOf(log), store.Cursor{}, false)
		for _, err := range merged(plain, ofSwaps, false) {
			if err != nil {
				return 0, err
			}
			count++
		}
	}
	return count, nil
}
