package screening

import (
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/matching/record"
)

// withdrawCleared takes back the alerts on some entries whose customers have been cleared under another record, so that
// one bank is not left holding someone whom another's case has cleared.
func (r *run) withdrawCleared(ctx context.Context, entries map[string]bool) error {
	if len(entries) == 0 {
		return nil
	}
	standing, err := r.standingAlerts(ctx)
	if err != nil {
		return err
	}
	var cleared []*queue.Case
	for entry := range entries {
		for _, c := range standing[entry] {
			isCleared, err := r.isClearedElsewhere(ctx, c)
			if err != nil {
				return err
			}
			if isCleared {
				cleared = append(cleared, c)
			}
		}
	}
	return r.withdraw(ctx, cleared, "An investigator cleared this hit for the same person, under another record.")
}

// isClearedElsewhere is false for an alert that has an outcome, or a decision, of its own.
func (r *run) isClearedElsewhere(ctx context.Context, c *queue.Case) (bool, error) {
	if c.State == queue.Closed {
		return false, nil
	}
	records, err := r.Store.Get(ctx, []record.Ref{c.Record})
	if err != nil || records[0] == nil {
		return false, err
	}
	examined, err := r.Checker.ExamineRecord(ctx, r.matcher, records[0])
	if err != nil {
		return false, err
	}
	entry := c.ListedEntry()
	isOwn := func(d decision.Decision) bool {
		return d.Entry == entry && d.State == decision.Standing && slices.Contains(c.Alert.Records, d.Record)
	}
	return examined.Trace.Cleared[entry] != nil && !slices.ContainsFunc(examined.Decisions, isOwn), nil
}
