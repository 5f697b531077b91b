package queue

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/colleague"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/store"
)

const (
	usualPage    = 100
	longestPage  = 5000
	mostReferred = 200
)

// Order is a way to sort cases.
type Order string

// The orders. Among cases that are as bad as each other, escalated ones and referrals come first, then the oldest.
const (
	WorstFirst  Order = "worst"
	NewestFirst Order = "newest"
	OldestFirst Order = "oldest"
	// DueFirst puts the cases that have no due date last.
	DueFirst Order = "due"
)

func (o Order) compare(a, b *cachedCase) int {
	switch {
	case o == WorstFirst && a.Urgency != b.Urgency:
		return cmp.Compare(b.Urgency, a.Urgency)
	case o == WorstFirst && a.isAskedFor() && !b.isAskedFor():
		return -1
	case o == WorstFirst && b.isAskedFor() && !a.isAskedFor():
		return 1
	case o == DueFirst && a.Due != b.Due:
		return cmp.Compare(cmp.Or(a.Due, "never"), cmp.Or(b.Due, "never"))
	case o == NewestFirst:
		a, b = b, a
	}
	if byTime := a.At.Compare(b.At); byTime != 0 {
		return byTime
	}
	return strings.Compare(a.ID, b.ID)
}

func (c *Case) isAskedFor() bool { return c.Referred || c.Escalated }

// Query chooses cases. Its zero value asks for the worst of all.
type Query struct {
	States []State `json:"states,omitempty"`
	// Mine keeps those that the caller took, was assigned or closed.
	Mine bool `json:"mine,omitempty"`
	// Owner keeps those of one investigator.
	Owner string `json:"owner,omitempty"`
	// Overdue keeps those that are past their due date, and DueSoon adds those due within two days.
	Overdue  bool `json:"overdue,omitempty"`
	DueSoon  bool `json:"due_soon,omitempty"`
	Referred bool `json:"referred,omitempty"`
	// Escalated keeps those that member banks have handed to the consortium's staff.
	Escalated bool `json:"escalated,omitempty"`
	// Alerts keeps those that alerts opened.
	Alerts  bool           `json:"alerts,omitempty"`
	Verdict answer.Verdict `json:"verdict,omitempty"`
	// AtLeast is the mildest level that the worst flag may have.
	AtLeast answer.Risk `json:"at_least,omitempty"`
	Flag    string      `json:"flag,omitempty"`
	Bank    string      `json:"bank,omitempty"`
	// ClosedSince keeps those that an investigator closed at a moment or later, and that are still closed.
	ClosedSince time.Time `json:"closed_since,omitzero"`
	// Number is a case's short number, such as 4F2A-91C7.
	Number string `json:"number,omitempty"`
	// Name holds parts of the applicant's name, in any order.
	Name   string `json:"name,omitempty"`
	Order  Order  `json:"order,omitempty"`
	Offset int    `json:"offset,omitempty"`
	// Limit is 100 by default, and at most 5,000.
	Limit int `json:"limit,omitempty"`
}

// Page is some of the cases that a query chose.
type Page struct {
	Cases []Case `json:"cases"`
	// Total counts all that it chose.
	Total int `json:"total"`
	// Banks are those of every case, for a filter to offer.
	Banks []string `json:"banks,omitempty"`
	// ReadOnly says that the store is a replica, on which cases cannot be worked.
	ReadOnly bool `json:"read_only,omitempty"`
	// MoreMayReopen says that not every decision has yet been checked against the latest loads. Asking again goes on.
	MoreMayReopen bool `json:"more_may_reopen,omitempty"`
	// Troubles say why the cases of some alerts may be missing.
	Troubles []string `json:"troubles,omitempty"`
}

// ListUpToDate is List, after bringing back the cases whose decisions have lapsed or whose waits are over.
// A replica cannot do that.
func (q *Queue) ListUpToDate(ctx context.Context, s *store.Store, query Query, onReplica bool) (Page, error) {
	// After a very large load, an investigator gets the queue as it stands rather than a long wait.
	const longestWait = 3 * time.Second
	var moreMayReopen bool
	if !onReplica {
		done, err := q.RequeueLapsed(ctx, s, longestWait)
		if err != nil {
			return Page{}, err
		}
		moreMayReopen = !done
		if err := q.ResumeOverdue(ctx, s, time.Now()); err != nil {
			return Page{}, err
		}
		if err := colleague.NoteCaller(ctx, s); err != nil {
			return Page{}, err
		}
	}
	page, err := q.List(ctx, s, query)
	page.ReadOnly, page.MoreMayReopen = onReplica, moreMayReopen
	return page, err
}

// List answers a query.
func (q *Queue) List(ctx context.Context, s *store.Store, query Query) (Page, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return Page{}, err
	}
	order := cmp.Or(query.Order, WorstFirst)
	if !slices.Contains([]Order{WorstFirst, NewestFirst, OldestFirst, DueFirst}, order) {
		return Page{}, access.Explain(errors.New("an order is worst, newest, oldest or due"))
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil {
		return Page{}, err
	}
	limit := min(cmp.Or(max(query.Limit, 0), usualPage), longestPage)
	words := normalise.Words(query.Name)
	page := Page{Cases: []Case{}, Banks: slices.Sorted(maps.Keys(q.banks))}
	grant := access.From(ctx)
	page.Banks = slices.DeleteFunc(page.Banks, func(bank string) bool { return !grant.Reaches(bank) })
	for _, c := range q.inOrder(order) {
		if !c.IsSeenBy(grant) || !query.chooses(c, who.User, words) || !query.choosesOwner(&c.Case, grant) {
			continue
		}
		page.Total++
		if page.Total > query.Offset && len(page.Cases) < limit {
			page.Cases = append(page.Cases, c.Case)
		}
	}
	for i := range page.Cases {
		if err := page.Cases[i].findRecord(ctx, s); err != nil {
			return Page{}, err
		}
	}
	return page, nil
}

func (query *Query) chooses(c *cachedCase, user string, words []string) bool {
	return (len(query.States) == 0 || slices.Contains(query.States, c.State)) &&
		query.choosesWork(&c.Case, user) &&
		(!query.Referred || c.Referred) &&
		(!query.Escalated || c.Escalated) &&
		(!query.Alerts || c.Alert != nil) &&
		(query.Verdict == "" || c.Verdict == query.Verdict) &&
		(query.AtLeast == "" || c.Worst.Rank() >= query.AtLeast.Rank()) &&
		(query.Flag == "" || slices.Contains(c.Flags, query.Flag)) &&
		(query.ClosedSince.IsZero() || !c.ClosedAt().Before(query.ClosedSince)) &&
		(query.Number == "" || strings.EqualFold(answer.CaseNumber(c.ID), query.Number)) &&
		(query.Bank == "" || strings.EqualFold(c.Bank, query.Bank)) &&
		!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(c.words, word) })
}

// choosesOwner goes by the name that the caller is shown.
func (query *Query) choosesOwner(c *Case, grant *access.Grant) bool {
	return query.Owner == "" || strings.EqualFold(c.OwnerShownTo(grant), query.Owner)
}

// OwnerShownTo returns the owner as a grant's holder knows them. A member is told no name of the consortium's staff.
func (c *Case) OwnerShownTo(grant *access.Grant) string {
	if grant.SeesAll() {
		return c.Owner
	}
	return c.ownerShownToBank()
}

// choosesWork is the part of chooses that goes by whose a case is, and when it is due.
func (query *Query) choosesWork(c *Case, user string) bool {
	return (!query.Mine || c.Owner == user) &&
		(!query.Overdue || c.Due != "" && c.IsOverdue(time.Now())) &&
		(!query.DueSoon || c.Due != "" && c.IsDueSoon(time.Now()))
}
