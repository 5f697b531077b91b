package queue

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/logs/notice"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

// Warning is what an alert tells a bank about its own customer. It is kept in its case, so the two never part.
type Warning struct {
	// Code is a flag's.
	Code  string      `json:"code"`
	Level answer.Risk `json:"level"`
	// Records are the bank's own, and there is at least one.
	Records []record.Ref `json:"records"`
	// Reason holds no other bank's name or value, and no list entry.
	Reason string `json:"reason"`
	// Withdrawn is when the warning turned out not to hold.
	Withdrawn time.Time `json:"withdrawn_at,omitzero"`
	Grounds   Grounds   `json:"grounds,omitzero"`
}

// Grounds are what only investigators see of a warning.
type Grounds struct {
	// Detail says in whole sentences what happened, where, and to whom.
	Detail string `json:"detail,omitempty"`
	// Records are the other banks' records that the warning rests on.
	Records []record.Ref `json:"records,omitempty"`
	// Entry is the ID of a watchlist's entry.
	Entry string `json:"entry_id,omitempty"`
	// Identity stands for the names, birth dates and numbers that the entry had.
	Identity string `json:"-"`
	// Dated is the day, as YYYY-MM-DD, of the closure or the fraud, if that is known.
	Dated string `json:"-"`
	// Load is the ID of the load that brought the report.
	Load string `json:"load_id,omitempty"`
	// Fraud identifies what an investigator found, and Case is the ID of the case in which they found it.
	Fraud string `json:"fraud_id,omitempty"`
	Case  string `json:"case_id,omitempty"`
}

// Title says in a few words what the warning is of.
func (w *Warning) Title() string {
	if !w.Withdrawn.IsZero() {
		return "Withdrawn alert: " + words.Phrase(w.Code)
	}
	return "Alert: " + words.Phrase(w.Code)
}

// AlertStory tells an investigator what happened and to whom, in a few paragraphs. It is nil if the case has no alert.
func (c *Case) AlertStory() []string {
	w := c.Alert
	if w == nil {
		return nil
	}
	story := words.Present(w.Grounds.Detail, cmp.Or(c.Bank, "The bank")+" was told on "+words.Day(c.At)+": "+w.Reason)
	if !w.Withdrawn.IsZero() {
		story = append(story, "The alert was withdrawn on "+words.Day(w.Withdrawn)+". "+c.Last(Withdrew).Note)
	}
	return story
}

// Alerted returns the cases that alerts have opened. None of them may be changed.
func (q *Queue) Alerted(ctx context.Context, s *store.Store) (cases []*Case, _ error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil {
		return nil, err
	}
	for _, c := range q.cases {
		if c.Alert != nil {
			cases = append(cases, &c.Case)
		}
	}
	slices.SortFunc(cases, func(a, b *Case) int { return cmp.Compare(a.ID, b.ID) })
	return cases, nil
}

// Warn returns the write that puts a warning in a case that is new, or whose warning was withdrawn.
func (c *Case) Warn(ctx context.Context, bank, name string, w Warning) (store.Swap, error) {
	// The notice of the alert says all that one of the reopening would.
	c.State, c.Owner, c.Outcome, c.Wanted = Open, "", "", nil
	c.Alert, c.Bank, c.Name, c.At = &w, bank, name, time.Now()
	c.Record, c.Moves = w.Records[0], nil
	c.Worst, c.Flags = w.Level, []string{w.Code}
	c.Urgency = urgency(&answer.Answer{Flags: []answer.Flag{{Level: w.Level, Confirmed: true}}})
	c.tell(notice.AlertRaised)
	return c.swapAfter(ctx, Event{Action: Alerted, Note: w.Reason})
}

// Withdraw returns the write that takes back the case's warning. It closes a case that nobody has touched.
func (c *Case) Withdraw(ctx context.Context, why string) (store.Swap, error) {
	withdrawn := *c.Alert
	withdrawn.Withdrawn = time.Now()
	c.Alert = &withdrawn
	if c.IsUntouched() {
		c.State, c.Outcome = Closed, answer.Withdrawn
	}
	c.tell(notice.AlertWithdrawn)
	return c.swapAfter(ctx, Event{Action: Withdrew, Note: why})
}

// swapAfter adds something that Namesake did to the history, and returns the audited write of the case.
func (c *Case) swapAfter(ctx context.Context, event Event) (store.Swap, error) {
	event.At, event.By, event.Note = time.Now(), caller.Product.User, decision.ShortenNote(event.Note)
	c.History = append(c.History, event)
	return withEvent(ctx, c.Swap(), c.audited(caller.Product, &event))
}
