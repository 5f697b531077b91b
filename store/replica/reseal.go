package replica

import (
	"context"

	"namesake/store"
	"namesake/store/stored"
)

// Reseal implements store.Resealer. It moves the replica's own copy, and what waits in its outbox, to the same bytes
// that the cluster moves to.
func (b *Backend) Reseal(ctx context.Context, resealing store.Resealing) error {
	if b.State().Copy != nil { // A copy goes through the keys in order, and they are about to be shuffled.
		if err := b.copyAgain(ctx); err != nil {
			return err
		}
	}
	own := resealing
	own.NoteLoss = func() error { return b.copyAgain(ctx) }
	own.Entry = func(log store.Log, id store.ID, body []byte) []byte {
		if log == batchOutbox {
			return resealOutgoing(resealing, body)
		}
		return resealing.Entry(destinationOf(log), id, body)
	}
	return b.Backend.Reseal(ctx, own)
}

func resealOutgoing(resealing store.Resealing, body []byte) []byte {
	var outgoing stored.Outgoing
	if stored.Decode(body, &outgoing) != nil {
		return nil
	}
	batch := batchOf(&outgoing)
	for i := range batch.Notes {
		note := &batch.Notes[i]
		if len(note.Sealed) == 0 {
			note.Key = resealing.Key(note.Key)
		} else if sealed := resealing.Item(note); sealed != nil {
			note.Sealed = sealed
			note.Terms, _ = resealing.TermsOf(store.Notes, *note) // It has only just been sealed.
		}
	}
	for i := range batch.Swaps {
		swap := &batch.Swaps[i]
		if name, sealed := resealing.Value(swap.Name, swap.Body); sealed != nil || len(swap.Body) == 0 {
			swap.Name, swap.Body = name, sealed
		}
		for j, entry := range swap.Entries {
			if sealed := resealing.Entry(entry.Log, entry.ID, entry.Body); sealed != nil {
				swap.Entries[j].Body = sealed
			}
		}
	}
	return stored.Encode(outgoingOf(batch))
}
