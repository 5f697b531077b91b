package store

import (
	"context"
	"errors"
	"slices"

	"namesake/matching/keys"
	"namesake/store/parallel"
)

// NoteKeys works out a note's keys, under the present scheme, from what the note is about.
// It may be called from several goroutines.
type NoteKeys func(ctx context.Context, s *Store, note *Note) ([]keys.Key, error)

// verifyNoteKeys counts the keys that notes should have and lack, and with repair adds them.
func (s *Store) verifyNoteKeys(ctx context.Context, repair bool) (missing int, _ error) {
	for items, err := range s.backend.Scan(ctx, Notes) {
		if err != nil {
			return missing, err
		}
		rekeyed, added, err := s.RekeyNotes(ctx, items)
		if err != nil {
			return missing, err
		}
		missing += added
		if !repair || len(rekeyed) == 0 {
			continue
		}
		if _, err := s.backend.Commit(ctx, Batch{Notes: rekeyed, Rekeyed: true}); err != nil {
			return missing, err
		}
	}
	return missing, nil
}

// RekeyNotes seals anew those of some notes that lack a key of the present scheme, and counts the keys added.
// It writes nothing. A note keeps the keys that it had, so that nothing is lost to a desk that is still using them.
func (s *Store) RekeyNotes(ctx context.Context, items []Item) (rekeyed []Item, added int, _ error) {
	if s.noteKeys == nil {
		return nil, 0, nil
	}
	sealed, counts := make([]Item, len(items)), make([]int, len(items))
	err := parallel.Each(ctx, len(items), func(ctx context.Context, i int) (err error) {
		sealed[i], counts[i], err = s.rekeyNote(ctx, &items[i])
		if errors.Is(err, ErrDamaged) { // which is reported by whatever reads it, and must not keep the store shut
			return nil
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	for i, count := range counts {
		if count > 0 {
			rekeyed = append(rekeyed, sealed[i])
			added += count
		}
	}
	return rekeyed, added, nil
}

func (s *Store) rekeyNote(ctx context.Context, item *Item) (_ Item, added int, _ error) {
	if len(item.Sealed) == 0 { // One that seems expired is re-keyed too, in case the clock is wrong.
		return Item{}, 0, nil
	}
	note, terms, err := s.openNote(item)
	if err != nil {
		return Item{}, 0, err
	}
	wanted, err := s.noteKeys(ctx, s, &note)
	if err != nil {
		return Item{}, 0, err
	}
	for _, term := range s.sealer.termsUnder(note.Topic, wanted) {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
			added++
		}
	}
	if added == 0 {
		return Item{}, 0, nil
	}
	sealed, err := s.sealNoteUnder(&note, terms)
	return sealed, added, err
}
