package alerts

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/serve/access"
	"namesake/matching/risk"
	"namesake/store"
)

// Query chooses alerts. Its zero value asks for all that stand.
type Query struct {
	Bank string `json:"bank,omitempty"`
	// Since and Before bound when they were raised.
	Since  time.Time `json:"since,omitzero"`
	Before time.Time `json:"before,omitzero"`
	// Withdrawn adds those that were withdrawn.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Limit, unless 0, keeps only the newest so many.
	Limit int `json:"limit,omitempty"`
}

// Page is the alerts that a query chose, newest first.
type Page struct {
	Alerts []Alert `json:"alerts"`
	// Total counts all that it chose, and Waiting those of them that stand and whose cases are not closed.
	Total   int `json:"total"`
	Waiting int `json:"waiting"`
	// Troubles say why some may be missing, and Caveat that a replica has answered.
	Troubles []string `json:"troubles,omitempty"`
	Caveat   string   `json:"caveat,omitempty"`
}

// List answers a query from among the alerts that the caller may learn of. One whose closure or fraud is too old
// to report is left out, though investigators still have its case.
func List(ctx context.Context, s *store.Store, q *queue.Queue, query Query) (Page, error) {
	cases, err := q.Alerted(ctx, s)
	if err != nil {
		return Page{}, err
	}
	page, grant := Page{Alerts: []Alert{}}, access.From(ctx)
	for _, c := range cases {
		if !grant.Reaches(c.Bank) || !query.chooses(c) || risk.IsPastReporting(c.Alert.Grounds.Dated, time.Now()) {
			continue
		}
		page.Alerts = append(page.Alerts, Of(c))
		if stands(c) && c.State != queue.Closed {
			page.Waiting++
		}
	}
	slices.SortFunc(page.Alerts, func(a, b Alert) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.ID, b.ID)) })
	page.Total = len(page.Alerts)
	if query.Limit > 0 {
		page.Alerts = page.Alerts[:min(page.Total, query.Limit)]
	}
	return page, nil
}

func (query *Query) chooses(c *queue.Case) bool {
	return (query.Withdrawn || stands(c)) &&
		(query.Bank == "" || strings.EqualFold(c.Bank, query.Bank)) &&
		!c.At.Before(query.Since) &&
		(query.Before.IsZero() || c.At.Before(query.Before))
}

// RaisedBy counts the standing alerts that a load raised, and that the caller may learn of. A bank that was told of the
// others could load a guess, and see whether a rival has that customer.
func RaisedBy(ctx context.Context, s *store.Store, q *queue.Queue, load string) (count int, _ error) {
	page, err := List(ctx, s, q, Query{})
	for i := range page.Alerts {
		if page.Alerts[i].Grounds.Load == load {
			count++
		}
	}
	return count, err
}
