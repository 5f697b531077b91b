package app

import (
	"context"

	"namesake/app/logs/retention"
)

// Retention removes what is past keeping. An open desk also does so by itself, about once a day.
type Retention interface {
	// Tidy removes the inquiries, cases and audit events older than the store's period, and takes them and all
	// deleted, replaced and expired data out of the store's files. Decisions stand until they are undone.
	Tidy(ctx context.Context, options TidyOptions) (retention.Kept, error)
}

// TidyOptions are what is settled before a store is tidied.
type TidyOptions struct {
	// Years, unless 0, is the period from now on.
	Years int `json:"years"`
	// Today, as 2027-01-31, confirms the store's clock after a leap.
	Today string `json:"today,omitempty"`
}

// Tidy implements Retention.
func (d *desk) Tidy(ctx context.Context, options TidyOptions) (kept retention.Kept, _ error) {
	keepers := d.keepers()
	main := keepers[len(keepers)-1]
	if main.Replica && options != (TidyOptions{}) {
		return kept, d.readOnly()
	}
	d.upkeep.tidying.Lock()
	defer d.upkeep.tidying.Unlock()
	if options.Today != "" {
		if err := main.ConfirmToday(ctx, options.Today); err != nil {
			return kept, err
		}
	}
	if options.Years != 0 {
		if err := main.SetYears(ctx, options.Years); err != nil {
			return kept, err
		}
	}
	for _, keeper := range keepers {
		var err error
		if kept, err = keeper.Tidy(ctx); err != nil {
			return kept, err
		}
	}
	return kept, nil
}

// keepers returns one for the desk's replica, if it has one, and then one for the store itself, if that is at hand.
// Each is tied to its own back end, so that an outage cannot move a run from one to the other.
func (d *desk) keepers() []retention.Keeper {
	if d.replica == nil {
		return []retention.Keeper{{Store: d.store, Cluster: d.kind == "cluster"}}
	}
	keepers := []retention.Keeper{{Store: d.store.On(d.replica), Replica: true}}
	if d.kind != "cluster" {
		return keepers
	}
	if cluster := d.link.Cluster(); cluster != nil {
		keepers = append(keepers, retention.Keeper{Store: d.store.On(cluster), Cluster: true})
	}
	return keepers
}

func (d *desk) describeRetention(ctx context.Context, status *Status) error {
	keeper := retention.Keeper{Store: d.store}
	if d.offline() {
		keeper = retention.Keeper{Store: d.store.On(d.replica), Replica: true}
	}
	described, err := keeper.Status(ctx)
	status.Retention = &described
	return err
}
