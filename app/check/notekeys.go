package check

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/onfile/loads"
	"namesake/matching/keys"
	"namesake/store"
)

// NoteKeys is a store.NoteKeys: a note is an application or a version of a record, or leads to a docket of decisions.
// Any other keeps the keys that it has.
func NoteKeys(ctx context.Context, s *store.Store, note *store.Note) ([]keys.Key, error) {
	switch note.Topic {
	case guess.Topic:
		return nil, nil
	case loads.VersionTopic:
		return loads.VersionKeys(note)
	}
	application, err := recall.ApplicationIn(note)
	switch {
	case err != nil:
		return nil, err
	case application != nil:
		return application.Keys(), nil
	}
	return decision.DocketKeys(ctx, s, note.Name)
}
