package report

import (
	"context"

	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
)

const (
	// SoonDays is how many days ahead a deadline is near.
	SoonDays     = 7
	mostDisputes = 20
)

// Disputes is those in which something is still to be done.
type Disputes struct {
	Pending int `json:"pending"`
	// Overdue have missed a deadline, and DueSoon have one from today to SoonDays ahead.
	Overdue int `json:"overdue"`
	DueSoon int `json:"due_soon"`
	// Nearest are the first 20 of those two kinds, soonest first.
	Nearest []Deadline `json:"nearest"`
}

// Deadline is what is next to be done in a dispute.
type Deadline struct {
	Dispute string       `json:"dispute_id"`
	Bank    string       `json:"bank"`
	Next    dispute.Duty `json:"next"`
	Due     calendar.Day `json:"due"`
	Overdue bool         `json:"overdue,omitempty"`
}

// disputes also adds to a set the bank of each that the caller may see.
func (m *making) disputes(ctx context.Context, banks map[string]bool) (*Disputes, error) {
	pending, err := dispute.List(ctx, m.Store, dispute.Query{Pending: true})
	if err != nil {
		return nil, err
	}
	counted, soon := &Disputes{Nearest: []Deadline{}}, calendar.Of(m.now).Add(SoonDays)
	for _, d := range pending {
		banks[d.Record.Source] = true
		if !m.inView(d.Record.Source) {
			continue
		}
		counted.Pending++
		switch {
		case d.Overdue:
			counted.Overdue++
		case d.Due <= soon:
			counted.DueSoon++
		default:
			continue
		}
		if len(counted.Nearest) < mostDisputes {
			counted.Nearest = append(counted.Nearest, Deadline{d.ID, d.Record.Source, d.Next, d.Due, d.Overdue})
		}
	}
	return counted, nil
}
