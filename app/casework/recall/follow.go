package recall

import (
	"context"
	"iter"

	"namesake/matching/record"
	"namesake/store"
)

// AnyToFollow reports whether Follow would change anything.
func AnyToFollow(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) (bool, error) {
	for notes, err := range movedNotes(ctx, s, to) {
		if err != nil || len(notes) > 0 {
			return len(notes) > 0, err
		}
	}
	return false, nil
}

// Follow files applications under the records that take the place of theirs. The caller audits it.
func Follow(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) error {
	for notes, err := range movedNotes(ctx, s, to) {
		if err != nil {
			return err
		}
		if _, err := s.Commit(ctx, store.Write{Notes: notes}); err != nil {
			return err
		}
	}
	return nil
}

// movedNotes yields, in batches, the notes of the applications whose records have moved, as they are to be.
func movedNotes(
	ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool),
) iter.Seq2[[]store.Note, error] {
	return store.Converted(s.Backend().Scan(ctx, store.Notes), func(items []store.Item) (moved []store.Note, _ error) {
		notes, err := s.OpenNotes(items)
		if err != nil {
			return nil, err
		}
		for _, note := range notes {
			a, err := ApplicationIn(&note)
			if err != nil {
				return nil, err
			}
			if a != nil && a.moveRecords(to) {
				note.Keys, note.Body = a.Keys(), a.encode()
				moved = append(moved, note)
			}
		}
		return moved, nil
	})
}

// moveRecords reports whether any has moved.
func (a *Application) moveRecords(to func(record.Ref) (record.Ref, bool)) (changed bool) {
	for i, ref := range a.Records {
		if next, moved := to(ref); moved && next != ref {
			a.Records[i], changed = next, true
		}
	}
	return changed
}
