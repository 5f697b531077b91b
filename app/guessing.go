package app

import (
	"context"

	"namesake/app/casework/logbook"
	"namesake/app/check/guess"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
)

// commitGuarded commits the checks of a caller who may not see what is on file, and holds those that look like guesses.
func (d *desk) commitGuarded(ctx context.Context, batch *logbook.Batch, tries []*guess.Try) ([]answer.Answer, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	ruling, err := d.guard.Judge(ctx, d.store, who, tries)
	if err != nil {
		return nil, err
	}
	defer ruling.Release()
	for i, hold := range ruling.Holds {
		if hold != nil {
			batch.Withhold(i, hold.Answer, hold.Case)
		}
	}
	batch.AddNotes(ruling.Notes)
	return batch.Commit(ctx)
}
