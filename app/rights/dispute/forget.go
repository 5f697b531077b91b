package dispute

import (
	"context"
	"iter"
	"time"

	"namesake/app/rights/barred"
	"namesake/store"
)

// barYears is how long a deleted or corrected record is kept from returning. By then it is too old to report.
const barYears = 7

// Keeping is what decides how long a dispute is kept.
type Keeping struct {
	ID string
	// Latest is when the last step was taken.
	Latest time.Time
	// Needed says that the dispute is open, or that its statement or its bar still counts.
	Needed bool
	// Removals remove the dispute and its bar.
	Removals []store.Swap
}

// Keepings yields a Keeping for each dispute.
func Keepings(ctx context.Context, s *store.Store, now time.Time) iter.Seq2[Keeping, error] {
	return store.Converted(all(ctx, s), func(v *versioned) (Keeping, error) {
		k := Keeping{ID: v.ID, Latest: v.History[len(v.History)-1].At, Needed: isMarked(&v.Dispute)}
		if v.State.IsDeleted() || v.State == Corrected {
			k.Needed = k.Needed || now.Before(k.Latest.AddDate(barYears, 0, 0))
			k.Removals = barred.Removal(v.ID)
		}
		k.Removals = append(k.Removals, store.Swap{Name: space + v.ID, Old: v.version})
		return k, nil
	})
}
