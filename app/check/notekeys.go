package check

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/casework/finding"
	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/check/recent"
	"namesake/app/onfile/loads"
	"namesake/app/rights/looks"
	"namesake/app/rights/protection"
	"namesake/matching/keys"
	"namesake/store"
)

// NoteKeys is a store.NoteKeys: a note is an application or a version of a record, or leads to a docket, a finding
// or a protection. Any other keeps the keys that it has.
func NoteKeys(ctx context.Context, s *store.Store, note *store.Note) ([]keys.Key, error) {
	switch note.Topic {
	case guess.Topic, recent.Topic, looks.Topic:
		return nil, nil
	case loads.VersionTopic:
		return loads.VersionKeys(note)
	}
	if ref, isFinding := recall.FindingIn(note); isFinding {
		findings, err := finding.Read(ctx, s, []recall.FindingRef{ref})
		if len(findings) == 0 {
			return nil, err
		}
		return recall.FindingKeys(findings[0]), nil
	}
	if id, isProtection := recall.ProtectionIn(note); isProtection {
		found, err := protection.Read(ctx, s, []string{id})
		if len(found) == 0 {
			return nil, err
		}
		return found[0].Keys(), nil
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
