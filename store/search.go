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
	// Handles, from a Search, is empty when the key is over the limit.
	Handles []Handle
	// OverLimit says that the key has more items than were asked for.
	OverLimit bool
}

// Search is one check's look at the store. It serves one goroutine and must be closed.
// A failure is always an error, never an empty result.
type Search interface {
	// Find returns a posting for each key, in order, of the records that have the key now.
	// What a record had before it was replaced or deleted neither finds it nor counts toward the limit.
	Find(ctx context.Context, wanted []keys.Key, limit int) ([]Posting, error)
	// FindTerms is Find for keys that [Store.TermsFor] has hashed.
	FindTerms(ctx context.Context, terms []Term, limit int) ([]Posting, error)
	// Records returns the record for each handle, in order, and nil for one that is gone or has expired.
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
	if view.HasStalePostings() {
		return &confirmingSearch{search{view, s}, map[Handle]filedRecord{}}, nil
	}
	return &search{view, s}, nil
}

type search struct {
	View
	store *Store
}

func (s *search) Find(ctx context.Context, wanted []keys.Key, limit int) ([]Posting, error) {
	return s.FindTerms(ctx, s.store.TermsFor(wanted), limit)
}

func (s *search) FindTerms(ctx context.Context, terms []Term, limit int) ([]Posting, error) {
	postings, err := s.View.Find(ctx, s.store.sealer.veil.hideTerms(terms), limit)
	for i := range postings {
		if postings[i].OverLimit {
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

// TermsFor hashes the search keys of records. A term can be kept in a sealed body where the key, being personal,
// can't, and stays the same when the secret is rotated.
func (s *Store) TermsFor(wanted []keys.Key) []Term { return s.sealer.termsUnder("", wanted) }

// termsUnder hashes search keys. Those of records have no topic.
func (s *sealer) termsUnder(topic string, wanted []keys.Key) []Term {
	terms, b := make([]Term, len(wanted)), make([]byte, 0, 128)
	if topic != "" {
		b = appendTexts(b, topic)
	}
	for i, key := range wanted {
		terms[i] = s.term(key.AppendBytes(b))
	}
	return terms
}
