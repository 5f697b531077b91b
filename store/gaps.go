package store

import (
	"context"
	"errors"
	"time"
)

// A store remembers when it is known to lack records, so that no answer from it passes for whole.

// unfilledName is there from the moment that a load makes a store until a load reaches its end.
const unfilledName = "load/unfilled"

// Filled reports whether the store has got past the load that made it, if one did.
func (s *Store) Filled(ctx context.Context) (bool, error) {
	version, err := s.Version(ctx, unfilledName)
	return version == Absent && err == nil, err
}

// MarkFilled notes that a load has reached its end.
func (s *Store) MarkFilled(ctx context.Context) error {
	if filled, err := s.Filled(ctx); filled || err != nil {
		return err
	}
	_, err := s.Swap(ctx, unfilledName, AnyVersion, nil)
	return err
}

// LossName holds the day on which a repair last removed damaged items, until someone accepts the loss.
const LossName = "load/lost"

// Verify checks that items and search keys agree, and with repair makes them, removing what is damaged.
func (s *Store) Verify(ctx context.Context, repair bool) (Report, error) {
	report, err := s.backend.Verify(ctx, s.TermsOf, repair)
	if err == nil && (repair || report.Unreadable == 0) { // a damaged index cannot be scanned
		var missing int
		missing, err = s.verifyNoteKeys(ctx, repair)
		report.MissingTerms += missing
	}
	if !repair || report.Unreadable == 0 {
		return report, err
	}
	return report, errors.Join(err, s.NoteLoss(context.WithoutCancel(ctx)))
}

// NoteLoss notes that damaged items are being removed today.
func (s *Store) NoteLoss(ctx context.Context) error {
	_, err := s.Swap(ctx, LossName, AnyVersion, []byte(time.Now().Format(time.DateOnly)))
	if errors.Is(err, ErrReplica) { // it copies its cluster again instead
		return nil
	}
	return err
}
