package app

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"namesake/app/audit"
	"namesake/matching/words"
	"namesake/store"
)

// DefaultRetentionYears is how long inquiries, their cases and the audit trail are kept.
const DefaultRetentionYears = 5

const retentionName = "retention/years"

// Retention forgets what is past keeping.
type Retention interface {
	// Tidy removes the inquiries, cases and audit events older than the store's period, and frees the space of what
	// has expired. Years, unless 0, becomes that period first. Decisions stand until they are undone.
	Tidy(ctx context.Context, years int) (Kept, error)
}

// Kept is what a store holds of its logs after Tidy.
type Kept struct {
	Years int `json:"years"`
	// Since is a day, as 2022-01-31.
	Since string `json:"since"`
}

// Tidy implements Retention.
func (d *desk) Tidy(ctx context.Context, years int) (Kept, error) {
	years, err := d.retention(ctx, years)
	if err != nil {
		return Kept{}, err
	}
	now := time.Now()
	before := now.AddDate(-years, 0, 0)
	kept := Kept{years, before.Format(time.DateOnly)}
	// A replica trims only its own copy, and its audit events go to the cluster.
	if !d.offline() {
		if err := audit.Record(ctx, d.store, audit.Delete, "Removed inquiries, cases and audit events from before "+kept.Since); err != nil {
			return Kept{}, err
		}
		if err := d.queue().Forget(ctx, d.store, before); err != nil {
			return Kept{}, err
		}
	}
	return kept, d.store.Tidy(ctx, now, now.Sub(before))
}

// retention returns the store's period in years, having set it if one is given.
func (d *desk) retention(ctx context.Context, given int) (int, error) {
	switch {
	case given == 0:
		saved, err := d.store.Value(ctx, retentionName)
		if err != nil {
			return 0, err
		}
		return strconv.Atoi(cmp.Or(string(saved.Body), strconv.Itoa(DefaultRetentionYears)))
	case given < 1 || given > 100:
		return 0, fmt.Errorf("logs are kept for 1 to 100 years, not %d", given)
	case d.offline():
		return 0, d.readOnly()
	}
	event := audit.Event{Action: audit.Retention, Detail: "Set the retention period to " + words.Count(given, "year")}
	swap := store.Swap{Name: retentionName, Old: store.AnyVersion, Body: []byte(strconv.Itoa(given))}
	_, err := audit.Swap(ctx, d.store, event, swap)
	return given, err
}
