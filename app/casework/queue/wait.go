package queue

import (
	"context"
	"errors"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/logs/notice"
	"namesake/store"
)

// UsualWaitDays is how long a case waits for more ID unless someone says otherwise.
const UsualWaitDays = 7

// wait asks for more ID. A case that was nobody's becomes the user's, so that it comes back to someone.
func (c *Case) wait(user string, change *Change) error {
	today := time.Now()
	wanted := &Wanted{Ask: tidyNote(change.Note), Until: change.Day}
	if wanted.Until == "" {
		wanted.Until = today.AddDate(0, 0, UsualWaitDays).Format(time.DateOnly)
	}
	if err := checkDay(wanted.Until); err != nil {
		return err
	}
	switch {
	case c.IsRing:
		return Refuse("a ring has no one officer to ask. Ask for more ID in the case of each application")
	case wanted.Ask == "":
		return Refuse("say what the officer should ask for")
	case wanted.Until < today.Format(time.DateOnly):
		return Refuse("the wait cannot end on a day that has passed")
	}
	if c.Owner == "" {
		c.Owner = user
	}
	c.State, c.Wanted = AwaitingID, wanted
	c.tell(notice.CaseWaiting)
	return nil
}

// stopWaiting puts the case back in its owner's working list, if it awaits more ID.
func (c *Case) stopWaiting() {
	if c.State == AwaitingID {
		c.State, c.Wanted = Taken, nil
	}
}

// CheckedAgain brings back a case, if there is one and it awaits more ID, because its applicant has a new check.
func CheckedAgain(ctx context.Context, s *store.Store, caseID, inquiryID string) error {
	err := resume(ctx, s, caseID, Event{Other: inquiryID}, func(*Wanted) bool { return true })
	if errors.Is(err, store.ErrReplica) { // Its date still brings it back.
		return nil
	}
	return err
}

// ResumeOverdue brings back the cases whose wait for more ID ended before a moment's day.
func (q *Queue) ResumeOverdue(ctx context.Context, s *store.Store, now time.Time) error {
	today := now.Format(time.DateOnly)
	isOver := func(w *Wanted) bool { return w.Until < today }
	cases, err := q.awaitingID(ctx, s, isOver)
	if err != nil {
		return err
	}
	for _, c := range cases {
		if err := resume(ctx, s, c.ID, Event{Day: c.Wanted.Until}, isOver); err != nil {
			return err
		}
	}
	return nil
}

func (q *Queue) awaitingID(ctx context.Context, s *store.Store, chooses func(*Wanted) bool) (cases []*Case, _ error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refresh(ctx, s); err != nil {
		return nil, err
	}
	for _, c := range q.cases {
		if c.State == AwaitingID && chooses(c.Wanted) {
			cases = append(cases, &c.Case)
		}
	}
	return cases, nil
}

// resume has Namesake end a wait, if the case is still in one that is over.
func resume(ctx context.Context, s *store.Store, id string, why Event, isOver func(*Wanted) bool) error {
	why.Action = Resume
	return decision.UntilNoConflict(func() error {
		c, err := Get(ctx, s, id)
		if errors.Is(err, ErrUnknown) {
			return nil
		}
		if err != nil || c.State != AwaitingID || !isOver(c.Wanted) {
			return err
		}
		c.stopWaiting()
		return c.record(ctx, s, caller.Product, why)
	})
}

// tidyNote gives a note plain line ends, whatever system it was written on.
func tidyNote(note string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(note))
}
