package store

import (
	"context"

	"namesake/matching/keys"
	"namesake/matching/record"
)

// Handle stands for a record within one Search, and means nothing outside it.
type Handle [16]byte

// Posting is what a store holds under one search key.
type Posting struct {
	// Handles is empty when the key is over the cap.
	Handles []Handle
	OverCap bool
}

// Search is one check's look at the store. It serves one goroutine and must be closed.
// A failure is always an error, never an empty result.
type Search interface {
	// Find returns a posting for each key, in order. A key with more than limit records is over the cap.
	Find(ctx context.Context, wanted []keys.Key, limit int) ([]Posting, error)
	// Records returns the record for each handle, in order, and nil for one that is gone or has expired.
	// A record may no longer carry the key that led to it.
	Records(ctx context.Context, handles []Handle) ([]*record.Record, error)
	// Size is roughly how many records the store holds.
	Size() int
	Close() error
}
