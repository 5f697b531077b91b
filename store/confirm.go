package store

import (
	"context"
	"slices"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// confirmingSearch is a search on a view that has stale postings. It reads each record that a posting leads to,
// to see whether it still has the term, and keeps it for Records, so a check asks the store for nothing twice.
type confirmingSearch struct {
	search
	read map[Handle]filedRecord
}

// filedRecord is a record and the terms that it has now. It has neither if it is gone.
type filedRecord struct {
	record *record.Record
	terms  []Term
}

func (s *confirmingSearch) Find(ctx context.Context, wanted []keys.Key, limit int) ([]Posting, error) {
	return s.FindTerms(ctx, s.store.TermsFor(wanted), limit)
}

func (s *confirmingSearch) FindTerms(ctx context.Context, terms []Term, limit int) ([]Posting, error) {
	return s.findConfirmed(ctx, s.store.sealer.veil.hideTerms(terms), limit, limit+1)
}

// findConfirmed asks the view for so many postings of each term, and again for more where stale ones took their room.
func (s *confirmingSearch) findConfirmed(ctx context.Context, terms []Term, limit, asked int) ([]Posting, error) {
	postings, err := s.View.Find(ctx, terms, asked)
	if err != nil {
		return nil, err
	}
	var handles []Handle
	for _, posting := range postings {
		handles = append(handles, posting.Handles...)
	}
	if err := s.readOnce(ctx, handles); err != nil {
		return nil, err
	}
	for i, term := range terms {
		isStale := func(handle Handle) bool { return !slices.Contains(s.read[handle].terms, term) }
		postings[i].Handles = slices.DeleteFunc(postings[i].Handles, isStale)
		switch {
		case len(postings[i].Handles) > limit:
			postings[i] = Posting{OverLimit: true}
		case postings[i].OverLimit:
			more, err := s.findConfirmed(ctx, terms[i:i+1], limit, 2*asked)
			if err != nil {
				return nil, err
			}
			postings[i] = more[0]
		}
	}
	return postings, nil
}

func (s *confirmingSearch) Records(ctx context.Context, handles []Handle) ([]*record.Record, error) {
	if err := s.readOnce(ctx, handles); err != nil {
		return nil, err
	}
	records := make([]*record.Record, len(handles))
	for i, handle := range handles {
		records[i] = s.read[handle].record
	}
	return records, nil
}

// readOnce reads those of some records that have not been read.
func (s *confirmingSearch) readOnce(ctx context.Context, handles []Handle) error {
	unread := slices.DeleteFunc(slices.Clone(handles), func(handle Handle) bool {
		_, read := s.read[handle]
		return read
	})
	if len(unread) == 0 {
		return nil
	}
	slices.SortFunc(unread, func(a, b Handle) int { return slices.Compare(a[:], b[:]) })
	unread = slices.Compact(unread)
	records, err := s.search.Records(ctx, unread)
	if err != nil {
		return err
	}
	f := filer{sealer: s.store.sealer}
	for i, r := range records {
		filed := filedRecord{record: r}
		if r != nil {
			filed.terms = f.termsOf(r, new(normalise.Of(&r.Identity)))
		}
		s.read[unread[i]] = filed
	}
	return nil
}
