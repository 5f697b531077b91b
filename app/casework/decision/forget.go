package decision

import (
	"context"
	"errors"
	"iter"
	"slices"

	"namesake/app/logs/inquiry"
	"namesake/matching/record"
	"namesake/store"
)

// History is every decision on one subject, oldest first.
type History struct {
	Decisions []Decision
	// Removal removes them all, provided that none has been made or changed since they were read.
	Removal store.Swap
}

// Histories yields the decisions on each subject.
func Histories(ctx context.Context, s *store.Store) iter.Seq2[History, error] {
	return func(yield func(History, error) bool) {
		for d, err := range allDockets(ctx, s) {
			if err != nil {
				yield(History{}, err)
				return
			}
			history := History{Removal: store.Swap{Name: d.name, Old: d.version}}
			for i := range d.Decisions {
				history.Decisions = append(history.Decisions, d.Decisions[i].Decision)
			}
			if !yield(history, nil) {
				return
			}
		}
	}
}

// ApplicantOf returns an inquiry's applicant, with the bank at which they applied. Decisions outlive inquiries,
// so if the inquiry is past keeping, it returns the form that a decision on it kept, or else inquiry.ErrUnknown.
func ApplicantOf(ctx context.Context, s *store.Store, inquiryID string) (*record.Applicant, error) {
	in, err := inquiry.Get(ctx, s, inquiryID)
	if err == nil {
		return &record.Applicant{Identity: in.Applicant.Identity, Bank: in.Bank}, nil
	}
	if !errors.Is(err, inquiry.ErrUnknown) {
		return nil, err
	}
	for d, err := range allDockets(ctx, s) {
		if err != nil {
			return nil, err
		}
		if d.Applicant != nil && slices.ContainsFunc(d.Decisions, func(f filed) bool { return f.Inquiry == inquiryID }) {
			return d.Applicant, nil
		}
	}
	return nil, inquiry.ErrUnknown
}
