package replica

import (
	"fmt"

	"namesake/store"
	"namesake/store/format1"
	"namesake/store/stored"
)

func stateSwap(state *State) store.Replacement {
	kept := stored.ReplicaState{
		Source: state.Source, Synced: stored.TimeOf(state.Synced), Copy: (*stored.ReplicaCopy)(state.Copy),
		Cursors: map[string][]byte{},
	}
	for log, cursor := range state.Cursors {
		kept.Cursors[string(log)] = cursor[:]
	}
	return unsealed(stateName, stored.Encode(&kept))
}

func decodeState(body []byte) (State, error) {
	var kept stored.ReplicaState
	err := stored.Decode(body, &kept)
	if err != nil { // The state is read before the store is upgraded, to learn that it is a replica.
		kept, err = format1.ReplicaState(body)
	}
	if err != nil {
		return State{}, fmt.Errorf("%w (a replica's state cannot be read)", store.ErrDamaged)
	}
	state := State{
		Source: kept.Source, Synced: kept.Synced.Read(), Copy: (*Copy)(kept.Copy), Cursors: map[store.Log]store.Cursor{},
	}
	for log, cursor := range kept.Cursors {
		state.Cursors[store.Log(log)] = store.ReadCursor(cursor)
	}
	return state, nil
}

// outgoingOf takes a batch of notes and new values.
func outgoingOf(batch *store.Batch) *stored.Outgoing {
	outgoing := new(stored.Outgoing)
	for _, note := range batch.Notes {
		outgoing.Notes = append(outgoing.Notes, stored.SealedNote{
			Key: note.Key[:], Sealed: note.Sealed, Terms: stored.PackTerms(note.Terms), Expires: note.Expires,
		})
	}
	for _, swap := range batch.Swaps {
		outgoing.Values = append(outgoing.Values, stored.SealedValue{
			Name: swap.Name, Version: int64(swap.New), Body: swap.Body, Entries: store.StoredEntries(swap.Entries),
		})
	}
	return outgoing
}

func batchOf(outgoing *stored.Outgoing) *store.Batch {
	batch := new(store.Batch)
	for _, note := range outgoing.Notes {
		item := store.Item{Sealed: note.Sealed, Terms: stored.UnpackTerms[store.Term](note.Terms), Expires: note.Expires}
		copy(item.Key[:], note.Key)
		batch.Notes = append(batch.Notes, item)
	}
	for _, value := range outgoing.Values {
		swap := store.Swap{Name: value.Name, Old: store.Absent, Body: value.Body, Entries: store.ReadEntries(value.Entries)}
		batch.Swaps = append(batch.Swaps, store.Replacement{Swap: swap, New: store.Version(value.Version)})
	}
	return batch
}
