package replica

import (
	"context"
	"slices"

	"namesake/store"
	"namesake/store/stored"
)

// send passes the outbox to the cluster. Doing so twice, after a crash, changes nothing more.
func (f *Follower) send(ctx context.Context) error {
	for _, log := range store.Logs {
		outbox := outboxOf(log)
		unsent := f.replica.Backend.Read(ctx, outbox, f.state.Cursors[outbox], false)
		err := f.inBatches(outbox, unsent, func(entries []store.LogEntry) error {
			sent := make([]store.LogEntry, len(entries))
			for i, entry := range entries {
				sent[i] = store.LogEntry{Log: log, ID: entry.ID, Body: entry.Body}
			}
			_, err := f.cluster.Commit(ctx, store.Batch{Entries: sent})
			return err
		})
		if err != nil {
			return err
		}
	}
	began, err := f.replica.Now(ctx)
	if err != nil {
		return err
	}
	batches := f.replica.Backend.Read(ctx, batchOutbox, f.state.Cursors[batchOutbox], false)
	err = f.inBatches(batchOutbox, batches, func(entries []store.LogEntry) error { return f.sendBatches(ctx, entries) })
	if err != nil {
		return err
	}
	// The entries of the swaps that the cluster made will come back from it.
	for _, log := range store.Logs {
		if err := f.replica.Trim(ctx, swapEntriesOf(log), store.Span{Through: began}); err != nil {
			return err
		}
	}
	return nil
}

func (f *Follower) sendBatches(ctx context.Context, entries []store.LogEntry) error {
	var all store.Batch
	for _, entry := range entries {
		var outgoing stored.Outgoing
		if err := stored.Decode(entry.Body, &outgoing); err != nil {
			return err
		}
		batch := batchOf(&outgoing)
		all.Notes = append(all.Notes, batch.Notes...)
		all.Swaps = append(all.Swaps, batch.Swaps...)
	}
	// The notes may have waited since before the key scheme changed.
	rekeyed, _, err := f.source.RekeyNotes(ctx, store.Latest(slices.Clone(all.Notes)))
	if err != nil {
		return err
	}
	all.Notes = store.Latest(append(all.Notes, rekeyed...))
	// A value that the cluster already has stands, and the swap's change brings it here.
	if _, err := f.cluster.Commit(ctx, all); err != nil {
		return err
	}
	if f.replica.OnSent == nil {
		return nil
	}
	notes, err := f.source.OpenNotes(all.Notes)
	if err != nil {
		return err
	}
	return f.replica.OnSent(ctx, f.source, notes)
}

// clearOutbox removes what has been sent and, if it is an entry, has come back.
func (f *Follower) clearOutbox(ctx context.Context) error {
	for _, log := range store.Logs {
		var back store.Cursor
		for entry, err := range f.replica.Backend.Read(ctx, outboxOf(log), store.Cursor{}, false) {
			if err != nil {
				return err
			}
			if found, _ := f.replica.Backend.Entry(ctx, log, entry.ID); found == nil {
				break
			}
			back = entry.Cursor()
		}
		if err := f.replica.Trim(ctx, outboxOf(log), store.Span{Through: back}); err != nil {
			return err
		}
	}
	return f.replica.Trim(ctx, batchOutbox, store.Span{Through: f.state.Cursors[batchOutbox]})
}
