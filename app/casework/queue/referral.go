package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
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
	// ClosedByMember says that the bank's own investigator wrote Message, which then quotes no other bank.
	ClosedByMember bool `json:"-"`
	// Wanted is set while the investigator waits for more ID.
	Wanted Wanted `json:"wanted,omitzero"`
	// Automatic says that the check opened the case by itself, and nobody has referred it.
	Automatic bool `json:"automatic,omitempty"`
}

// Standing says in a few words what has become of the referral.
func (r *Referral) Standing() string {
	return map[State]string{
		Open: "Waiting", Taken: "With an investigator", AwaitingID: "More ID wanted", Closed: r.Outcome.String(),
	}[r.State]
}

// Says returns what the investigator has written for the officer, if anything.
func (r *Referral) Says() string { return cmp.Or(r.Wanted.Ask, r.Message) }

// Referral returns the case as its referring officer sees it.
func (c *Case) Referral() Referral {
	r := Referral{Case: c.ID, Name: c.Name, At: c.At, State: c.State, Outcome: c.Outcome, Automatic: !c.Referred}
	if referred := c.Last(Refer); referred != nil {
		r.At = referred.At
	}
	switch {
	case c.IsWithdrawn() && c.Alert == nil:
		r.ClosedAt = c.Last(Corrected).At
	case c.IsWithdrawn():
		r.ClosedAt = c.Alert.Withdrawn
	case c.State == AwaitingID:
		r.Wanted = *c.Wanted
	case c.State == Closed:
		closing := c.Last(Close)
		r.Message, r.ClosedAt, r.ClosedByMember = closing.Note, closing.At, closing.ByMember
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
		return nil, access.Explain(errors.New("a practice check is not an application, so it cannot be referred"))
	}
	c, err := Get(ctx, s, cmp.Or(in.Case, in.ID))
	if errors.Is(err, ErrUnknown) {
		c, err = CaseOf(in), nil
	}
	if err != nil {
		return nil, err
	}
	// A milder retyping must not hide what put the case in the queue.
	if urgency(&in.Answer) >= c.Urgency && !c.isOnlyAskedAbout(note) {
		c.showInquiry(in)
	}
	return c, c.refer(ctx, s, who, note)
}

// ReferredCustomer is Referred for a record on file.
func ReferredCustomer(ctx context.Context, s *store.Store, customer *record.Record, note string) (*Case, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	c, err := caseOfCustomer(ctx, s, customer.Ref())
	if err != nil {
		return nil, err
	}
	c.Name = customer.Title()
	return c, c.refer(ctx, s, who, note)
}

// caseOfCustomer returns the case in which a record is referred, which may be new.
// It passes over a case that has followed an earlier record of that name to another source.
func caseOfCustomer(ctx context.Context, s *store.Store, ref record.Ref) (*Case, error) {
	for passed := 0; ; passed++ {
		id := s.IDOf("referral", ref.Source, ref.ID, strconv.Itoa(passed)).String()
		c, err := Get(ctx, s, id)
		if errors.Is(err, ErrUnknown) {
			return &Case{ID: id, Record: ref, At: time.Now(), Bank: ref.Source, Worst: answer.None, Urgency: 1, State: Open}, nil
		}
		if err != nil || c.Record == ref {
			return c, err
		}
	}
}

func (c *Case) isOnlyAskedAbout(note string) bool {
	return c.State == Closed && strings.TrimSpace(note) == ""
}

func (c *Case) refer(ctx context.Context, s *store.Store, who caller.Caller, note string) error {
	if c.isOnlyAskedAbout(note) {
		return nil
	}
	if c.State == Closed {
		c.reopen()
	}
	c.stopWaiting()
	c.Referred = true
	err := c.save(ctx, s, who, Refer, note)
	if errors.Is(err, store.ErrReplica) {
		return fmt.Errorf("there is a case already, which cannot be added to from here (%w)", store.ErrReplica)
	}
	return err
}
