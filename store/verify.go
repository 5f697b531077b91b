package store

import (
	"context"
	"errors"
)

// Verify checks that items and search keys agree, and with repair makes them, removing what is damaged.
func (s *Store) Verify(ctx context.Context, repair bool) (Report, error) {
	return s.verify(ctx, s.TermsOf, repair)
}

func (s *Store) verify(ctx context.Context, termsOf TermsOf, repair bool) (Report, error) {
	report, err := s.backend.Verify(ctx, termsOf, repair)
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
