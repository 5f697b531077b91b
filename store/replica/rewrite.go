package replica

import (
	"context"
	"strings"

	"namesake/store"
	"namesake/store/format1"
	"namesake/store/stored"
)

// Rewrite implements store.Rewriter. It upgrades the replica's own copy, and what waits in its outbox.
// The cluster is upgraded by itself, to the same bytes.
func (b *Backend) Rewrite(ctx context.Context, upgrade store.Upgrade) error {
	own := upgrade
	own.NoteLoss = func() error { return b.copyAgain(ctx) }
	own.Entry = func(log store.Log, id store.ID, body []byte) []byte {
		if log == batchOutbox {
			return upgradeOutgoing(upgrade, body)
		}
		return upgrade.Entry(destinationOf(log), id, body)
	}
	if err := b.Backend.Rewrite(ctx, own); err != nil {
		return err
	}
	return writeValues(ctx, b.Backend, stateSwap(b.State()))
}

// destinationOf returns the log that an entry is in or is waiting to join, for which it is sealed.
func destinationOf(log store.Log) store.Log { return log[strings.LastIndexByte(string(log), '/')+1:] }

func upgradeOutgoing(upgrade store.Upgrade, body []byte) []byte {
	if stored.Decode(body, new(stored.Outgoing)) == nil {
		return nil
	}
	outgoing, err := format1.Outgoing(body)
	if err != nil {
		return nil
	}
	batch := batchOf(&outgoing)
	for i := range batch.Notes {
		if sealed := upgrade.Item(store.Notes, &batch.Notes[i]); sealed != nil {
			batch.Notes[i].Sealed = sealed
		}
	}
	for i, swap := range batch.Swaps {
		if sealed := upgrade.Value(swap.Name, swap.Body); sealed != nil {
			batch.Swaps[i].Body = sealed
		}
	}
	return stored.Encode(outgoingOf(batch))
}
