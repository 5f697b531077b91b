package check

import (
	"context"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// JudgeSent judges the applications that a replica has just sent, now that they are beside every other desk's.
// It opens a case for each that missed a velocity flag, whichever desk answered it.
func JudgeSent(ctx context.Context, cluster *store.Store, notes []store.Note) error {
	c := New(cluster, nil)
	missed := make([][]missedFlag, len(notes))
	err := parallel.Each(ctx, len(notes), func(ctx context.Context, i int) (err error) {
		missed[i], err = c.missedSince(ctx, &notes[i])
		return err
	})
	if err != nil {
		return err
	}
	return openCases(ctx, cluster, slices.Concat(missed...))
}

func (c *Checker) missedSince(ctx context.Context, note *store.Note) ([]missedFlag, error) {
	sent, err := recall.ApplicationIn(note)
	if sent == nil || err != nil {
		return nil, err
	}
	// Most people apply once, and need no second check.
	others, err := recall.FindNew(ctx, c.store, sent.Keys(), []string{note.Name})
	if len(others) == 0 || err != nil {
		return nil, err
	}
	matcher, err := c.Matcher(ctx, Options{})
	if err != nil {
		return nil, err
	}
	examined, err := c.Examine(ctx, matcher, &record.Applicant{Identity: sent.Identity, Bank: sent.Bank}, time.Time{})
	if err != nil || examined.applicant == nil {
		return nil, err
	}
	return examined.applicant.missedSince(sent), nil
}
