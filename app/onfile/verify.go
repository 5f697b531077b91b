package onfile

import (
	"context"
	"fmt"

	"namesake/app/logs/audit"
	"namesake/matching/words"
	"namesake/store"
)

// Verification is what Verify found.
type Verification struct {
	Records int `json:"records"`
	// Unreadable records are damaged, and need loading again.
	Unreadable  int  `json:"unreadable"`
	MissingKeys int  `json:"missing_keys"`
	StaleKeys   int  `json:"stale_keys"`
	Repaired    bool `json:"repaired"`
	// Leftovers says that the stale keys are no fault: on a cluster, replacing or deleting a record leaves some.
	Leftovers bool `json:"leftovers,omitempty"`
}

// WrongKeys counts the keys that are at fault.
func (v *Verification) WrongKeys() int {
	if v.Leftovers {
		return v.MissingKeys
	}
	return v.MissingKeys + v.StaleKeys
}

// Verify checks that records and search keys agree, and with repair makes them.
func (r *Records) Verify(ctx context.Context, repair bool) (Verification, error) {
	if repair {
		if err := r.Store.ConvertLeftovers(ctx); err != nil {
			return Verification{}, err
		}
	}
	report, err := r.Store.Verify(ctx, false)
	if repair && err == nil {
		report, err = r.repair(ctx, report)
	}
	return Verification{
		Records: report.Records, Unreadable: report.Unreadable, MissingKeys: report.MissingTerms,
		StaleKeys: report.StaleTerms, Repaired: repair && err == nil && !report.Sound(),
	}, err
}

// repair mends what a verification has just found.
func (r *Records) repair(ctx context.Context, found store.Report) (store.Report, error) {
	if found.Sound() {
		return found, audit.Record(ctx, r.Store, audit.Repair, "Found nothing to repair")
	}
	detail := fmt.Sprintf("Repaired the store, which had %s, %s and %s",
		words.Count(found.Unreadable, "unreadable record"),
		words.Count(found.MissingTerms, "missing key"), words.Count(found.StaleTerms, "stale key"))
	err := audit.Around(ctx, r.Store, audit.Event{Action: audit.Repair, Detail: detail}, func() (err error) {
		// The loss is noted first, so that a repair which is cut short cannot leave a store that passes for whole.
		if found.Unreadable > 0 {
			if err := r.Store.NoteLoss(ctx); err != nil {
				return err
			}
		}
		found, err = r.Store.Verify(ctx, true)
		return err
	})
	return found, err
}

// AcceptLoss ends the caveat that every answer has once a repair has removed damaged records.
func (r *Records) AcceptLoss(ctx context.Context) error {
	entry, err := audit.Event{Action: audit.Load, Detail: "Accepted the store as whole after a repair"}.Entry(ctx)
	if err != nil {
		return err
	}
	return r.Store.AcceptLoss(ctx, entry)
}
