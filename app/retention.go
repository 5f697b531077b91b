package app

import (
	"context"
	"fmt"
	"time"

	"namesake/app/audit"
)

// DefaultRetentionYears is how long inquiries, their cases and the audit trail are kept.
const DefaultRetentionYears = 5

// Retention forgets what is past keeping.
type Retention interface {
	// Tidy removes the inquiries, cases and audit events older than some years, and frees the space of what has expired.
	// Decisions stand until they are undone.
	Tidy(ctx context.Context, years int) error
}

// Tidy implements Retention.
func (d *desk) Tidy(ctx context.Context, years int) error {
	if years < 1 || years > 100 {
		return fmt.Errorf("logs are kept for 1 to 100 years, not %d", years)
	}
	now := time.Now()
	before := now.AddDate(-years, 0, 0)
	if err := audit.Record(ctx, d.store, audit.Delete, "Removed inquiries, cases and audit events from before "+before.Format(time.DateOnly)); err != nil {
		return err
	}
	if !d.offline() {
		if err := d.queue().Forget(ctx, d.store, before); err != nil {
			return err
		}
	}
	return d.store.Tidy(ctx, now, now.Sub(before))
}
