// Package onfile loads, deletes and verifies the records that a store has on file.
package onfile

import (
	"context"
	"slices"
	"sync"

	"namesake/app/logs/audit"
	"namesake/matching/record"
	"namesake/store"
)

// Records changes the records of one store. It is safe for concurrent use.
type Records struct {
	Store *store.Store
	// Pace makes loads give way to checks.
	Pace Pace
	// listed holds the names of the sources that the store is known to list.
	listed sync.Map
}

// PutRequest holds records in their exact form.
type PutRequest struct {
	Records []record.Record `json:"records"`
	// Restore also brings back records that were deleted.
	Restore bool `json:"restore,omitempty"`
}

// PutResult says what became of a batch of records.
type PutResult struct {
	// Problems lists the values that could not be read, by their record's place in the batch.
	Problems map[int][]record.Problem `json:"problems,omitempty"`
	// HeldBack counts the records that were deleted before, and so stay deleted.
	HeldBack int `json:"held_back,omitempty"`
}

// Put adds or replaces records, durably and on every core. Of two with one source and ID, the later stands.
func (r *Records) Put(ctx context.Context, request PutRequest) (PutResult, error) {
	if len(request.Records) == 0 {
		return PutResult{}, nil
	}
	end, err := r.Pace.beginBatch(ctx)
	if err != nil {
		return PutResult{}, err
	}
	defer end()
	counts := countBySource(request.Records)
	if err := r.listSources(ctx, counts); err != nil {
		return PutResult{}, err
	}
	verb := "Loaded"
	if request.Restore {
		verb = "Loaded or restored"
	}
	var loaded store.Loaded
	err = audit.Around(ctx, r.Store, loadEvent(verb, counts), func() (err error) {
		loaded, err = r.Store.Put(ctx, request.Records, request.Restore)
		return err
	})
	return PutResult(loaded), err
}

// DeleteRequest names records.
type DeleteRequest struct {
	Records []record.Ref `json:"records"`
}

// Deleted lists the records that were not on file.
type Deleted struct {
	Missing []record.Ref `json:"missing,omitempty"`
}

// Delete removes records. tombstonesOf says what is to be kept of those that are on file.
func (r *Records) Delete(
	ctx context.Context, refs []record.Ref,
	tombstonesOf func(context.Context, []*record.Record) ([]store.Deletion, error),
) (deleted Deleted, _ error) {
	records, err := r.Store.Get(ctx, refs)
	if err != nil {
		return Deleted{}, err
	}
	for i, ref := range refs {
		if records[i] == nil {
			deleted.Missing = append(deleted.Missing, ref)
		}
	}
	tombstones, err := tombstonesOf(ctx, slices.DeleteFunc(records, func(one *record.Record) bool { return one == nil }))
	if err != nil {
		return Deleted{}, err
	}
	for some := range slices.Chunk(tombstones, audit.DeletionsPerEvent) {
		named := make([]string, len(some))
		for i := range some {
			named[i] = some[i].String()
		}
		err := audit.Around(ctx, r.Store, audit.Deletion(named), func() error { return r.Store.Delete(ctx, some) })
		if err != nil {
			return deleted, err
		}
	}
	return deleted, nil
}
