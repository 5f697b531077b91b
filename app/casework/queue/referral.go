package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/store"
)

// Referral is as much of a case as the officer who referred it may see.
type Referral struct {
	Case    string         `json:"case_id"`
	Name    string         `json:"name"`
	At      time.Time      `json:"at"`
	State   State          `json:"state"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
	// Message is the note with which the case was closed.
	Message  string    `json:"message,omitempty"`
	ClosedAt time.Time `json:"closed_at,omitzero"`
	// Automatic says that the check opened the case by itself, and nobody has referred it.
	Automatic bool `json:"automatic,omitempty"`
}

// Standing says in a few words what has become of the referral.
func (r *Referral) Standing() string {
	return map[State]string{Open: "Waiting", Taken: "With an investigator", Closed: r.Outcome.String()}[r.State]
}

// Referral returns the case as its referring officer sees it.
func (c *Case) Referral() Referral {
	r := Referral{Case: c.ID, Name: c.Name, At: c.At, State: c.State, Outcome: c.Outcome, Automatic: !c.Referred}
	if referred := c.Last(Refer); referred != nil {
		r.At = referred.At
	}
	switch {
	case c.Outcome == answer.Withdrawn:
		r.ClosedAt = c.Alert.Withdrawn
	case c.State == Closed:
		r.Message, r.ClosedAt = c.Last(Close).Note, c.Last(Close).At
	}
	return r
}

// Referrals returns the 200 latest cases that the caller referred or that their checks opened, newest first.
func (q *Queue) Referrals(ctx context.Context, s *store.Store) ([]Referral, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil {
		return nil, err
	}
	referrals := []Referral{}
	for _, c := range q.cases {
		referred := func(e Event) bool { return e.Action == Refer && e.By == who.User && e.Bank == who.Bank }
		if c.Officer == who.User && c.Bank == who.Bank || slices.ContainsFunc(c.History, referred) {
			referrals = append(referrals, c.Referral())
		}
	}
	slices.SortFunc(referrals, func(a, b Referral) int { return b.At.Compare(a.At) })
	return referrals[:min(len(referrals), mostReferred)], nil
}

// Referred puts an inquiry before an investigator, in the case that it has or a new one.
// A closed case is reopened only with a note, since without one the officer is just asking what became of it.
func Referred(ctx context.Context, s *store.Store, in *inquiry.Inquiry, note string) (*Case, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	if in.Kind == inquiry.Practice {
		return nil, errors.New("a practice check is not an application, so it cannot be referred")
	}
	c, err := Get(ctx, s, cmp.Or(in.Case, in.ID))
	if errors.Is(err, ErrUnknown) {
		c, err = CaseOf(in), nil
	}
	if err != nil {
		return nil, err
	}
	if c.State == Closed && strings.TrimSpace(note) == "" {
		return c, nil
	}
	if c.State == Closed {
		c.reopen()
	}
	// A milder retyping must not hide what put the case in the queue.
	if urgency(&in.Answer) >= c.Urgency {
		c.showInquiry(in)
	}
	c.Referred = true
	err = c.save(ctx, s, who, Refer, note)
	if errors.Is(err, store.ErrReplica) {
		err = fmt.Errorf("this check has a case already, which cannot be added to from here (%w)", store.ErrReplica)
	}
	return c, err
}
