package inquiry

import (
	"context"
	"time"

	"namesake/store"
)

// FollowUp is what has been said of a check since it was logged.
type FollowUp struct {
	// Outcome is what the bank did, if it has said.
	Outcome Outcome `json:"outcome,omitempty"`
	// OutcomeBy and OutcomeAt say who recorded it and when. Only FollowUpOf gives them.
	OutcomeBy string    `json:"outcome_by,omitempty"`
	OutcomeAt time.Time `json:"outcome_at,omitzero"`
	// CorrectedBy is the ID of the check that replaced this one, if any has.
	CorrectedBy string `json:"corrected_by,omitempty"`
}

// FollowUpOf returns what has been said of the inquiry with an ID.
func FollowUpOf(ctx context.Context, s *store.Store, id string) (FollowUp, error) {
	outcome, err := OutcomeOf(ctx, s, id)
	if err != nil {
		return FollowUp{}, err
	}
	correction, err := CorrectionOf(ctx, s, id)
	last := outcome.Latest()
	return FollowUp{Outcome: last.Outcome, OutcomeBy: last.By, OutcomeAt: last.At, CorrectedBy: correction.Inquiry}, err
}

// AllFollowUps returns every follow-up, by its inquiry's ID.
func AllFollowUps(ctx context.Context, s *store.Store) (map[string]FollowUp, error) {
	all := map[string]FollowUp{}
	for history, err := range AllOutcomes(ctx, s) {
		if err != nil {
			return nil, err
		}
		all[history.Inquiry] = FollowUp{Outcome: history.Latest().Outcome}
	}
	for correction, err := range AllCorrections(ctx, s) {
		if err != nil {
			return nil, err
		}
		all[correction.Mistake] = FollowUp{Outcome: all[correction.Mistake].Outcome, CorrectedBy: correction.Inquiry}
	}
	return all, nil
}
