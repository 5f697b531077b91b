package app

import (
	"context"
	"slices"

	"namesake/app/casework/logbook"
	"namesake/app/casework/recall"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// judgeSent judges the applications that a replica has just sent, now that they are beside every other desk's.
// It opens a case for each that missed a velocity flag, whichever desk answered it.
func judgeSent(ctx context.Context, cluster *store.Store, notes []store.Note) error {
	d := &desk{store: cluster, kind: "cluster"}
	missed := make([][]logbook.Missed, len(notes))
	err := parallel.Each(ctx, len(notes), func(ctx context.Context, i int) (err error) {
		missed[i], err = d.missedSince(ctx, &notes[i])
		return err
	})
	if err != nil {
		return err
	}
	return logbook.OpenCases(ctx, cluster, slices.Concat(missed...))
}

func (d *desk) missedSince(ctx context.Context, note *store.Note) ([]logbook.Missed, error) {
	sent, err := recall.ApplicationIn(note)
	if sent == nil || err != nil {
		return nil, err
	}
	// Most people apply once, and need no second check.
	others, err := recall.FindNew(ctx, d.store, sent.Keys(), []string{note.Name})
	if len(others) == 0 || err != nil {
		return nil, err
	}
	matcher, err := d.matcher(ctx, CheckOptions{})
	if err != nil {
		return nil, err
	}
	e, err := d.examine(ctx, matcher, examinee{applicant: &record.Applicant{Identity: sent.Identity, Bank: sent.Bank}})
	if err != nil || e.applicant == nil {
		return nil, err
	}
	return e.applicant.MissedSince(sent), nil
}
