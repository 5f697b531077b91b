// Package moved makes investigators' work follow records that move to another source.
// Logged inquiries are history, and stay as they are.
package moved

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/audit"
	"namesake/app/people/register"
	"namesake/app/rights/protection"
	"namesake/matching/record"
	"namesake/store"
)

// Follow makes the decisions, disputes and cases on some records hold for the records that take their place,
// and remembered applications and people's IDs and consumers' protections too.
// Call it once the new records are stored, and before the old ones are removed.
// It is safe to repeat, and calls to from several goroutines.
func Follow(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) error {
	if err := register.Follow(ctx, s, to); err != nil {
		return err
	}
	if err := protection.Follow(ctx, s, to); err != nil {
		return err
	}
	dockets, err := decision.DocketsToFollow(ctx, s, to)
	if err != nil {
		return err
	}
	cases, err := queue.CasesToFollow(ctx, s, to)
	if err != nil {
		return err
	}
	if len(dockets)+len(cases) == 0 {
		needed, err := recall.AnyToFollow(ctx, s, to)
		if err != nil || !needed {
			return err
		}
	}
	event := audit.Event{Action: audit.Decision, Detail: "Decisions, cases and applications follow records that moved."}
	return audit.Around(ctx, s, event, func() error {
		if err := decision.Follow(ctx, s, dockets, to); err != nil {
			return err
		}
		if err := queue.Follow(ctx, s, cases, to); err != nil {
			return err
		}
		return recall.Follow(ctx, s, to)
	})
}
