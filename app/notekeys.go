package app

import (
	"context"

	"namesake/app/decision"
	"namesake/app/recall"
	"namesake/matching/keys"
	"namesake/store"
)

// noteKeys is the desk's store.NoteKeys: a note is an application, or leads to a docket of decisions.
func noteKeys(ctx context.Context, s *store.Store, note *store.Note) ([]keys.Key, error) {
	application, err := recall.ApplicationIn(note)
	switch {
	case err != nil:
		return nil, err
	case application != nil:
		return application.Keys(), nil
	}
	return decision.DocketKeys(ctx, s, note.Name)
}
