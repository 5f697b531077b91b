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
	// Handles, from a Search, is empty when the key is over the cap.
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

// Search opens one check's look at the records.
func (s *Store) Search(ctx context.Context) (Search, error) {
	view, err := s.backend.View(ctx, Records)
	if err != nil {
		return nil, err
	}
	return &search{view, s}, nil
}

type search struct {
	View
	store *Store
}

func (s *search) Find(ctx context.Context, wanted []keys.Key, limit int) ([]Posting, error) {
	postings, err := s.View.Find(ctx, s.store.sealer.termsUnder("", wanted), limit)
	for i := range postings {
		if postings[i].OverCap {
			postings[i].Handles = nil
		}
	}
	return postings, err
}

func (s *search) Records(ctx context.Context, handles []Handle) ([]*record.Record, error) {
	items, err := s.Items(ctx, handles)
	if err != nil {
		return nil, err
	}
	return s.store.openRecords(items)
}

// termsUnder hashes search keys. Those of records have no topic.
func (s *sealer) termsUnder(topic string, wanted []keys.Key) []Term {
	terms, b := make([]Term, len(wanted)), make([]byte, 0, 128)
	if topic != "" {
		b = appendText(b, topic)
	}
	for i, key := range wanted {
		terms[i] = s.term(key.AppendBytes(b))
	}
	return terms
}
