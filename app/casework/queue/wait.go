package queue

import (
	"context"
	"errors"
	"slices"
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
// If that has opened a case of its own, the same investigator gets both.
func CheckedAgain(ctx context.Context, s *store.Store, caseID, inquiryID, newCaseID string) error {
	resumed, err := resume(ctx, s, caseID, Event{Other: inquiryID}, func(*Wanted) bool { return true })
	if err == nil && resumed != nil && newCaseID != "" && newCaseID != caseID {
		err = decision.UntilNoConflict(func() error { return resumed.takeOn(ctx, s, newCaseID) })
	}
	if errors.Is(err, store.ErrReplica) { // Its date still brings it back.
		return nil
	}
	return err
}

// takeOn gives the case's owner another case of its bank, unless someone has that already, and links the two.
func (c *Case) takeOn(ctx context.Context, s *store.Store, id string) error {
	other, err := Get(ctx, s, id)
	if errors.Is(err, ErrUnknown) {
		return nil
	}
	if err != nil || other.State != Open || other.Bank != c.Bank || other.IsStaffs() {
		return err
	}
	if slices.Contains(other.LinkedCases(), c.ID) { // Someone has seen the two together, and left this one open.
		return nil
	}
	other.giveTo(c.Owner)
	other.Links = append(other.Links, Link{Case: c.ID, Name: c.Name, Bank: c.Bank, ByMember: true})
	given := Event{Action: Assign, To: c.Owner, ToMember: c.Bank != "" && !c.IsStaffs()}
	if err := other.record(ctx, s, caller.Product, given); err != nil {
		return err
	}
	return decision.UntilNoConflict(func() error {
		latest, err := Get(ctx, s, c.ID)
		if err != nil {
			return err
		}
		latest.Links = append(latest.Links, Link{Case: id, Name: other.Name, Bank: other.Bank, ByMember: true})
		return latest.record(ctx, s, caller.Product, Event{Action: AddLink, Other: id})
	})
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
		if _, err := resume(ctx, s, c.ID, Event{Day: c.Wanted.Until}, isOver); err != nil {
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

// resume has Namesake end a wait, if the case is still in one that is over. It returns the case only then.
func resume(
	ctx context.Context, s *store.Store, id string, why Event, isOver func(*Wanted) bool,
) (resumed *Case, _ error) {
	why.Action = Resume
	err := decision.UntilNoConflict(func() error {
		resumed = nil
		c, err := Get(ctx, s, id)
		if errors.Is(err, ErrUnknown) {
			return nil
		}
		if err != nil || c.State != AwaitingID || !isOver(c.Wanted) {
			return err
		}
		c.stopWaiting()
		resumed = c
		return c.record(ctx, s, caller.Product, why)
	})
	return resumed, err
}

// tidyNote gives a note plain line ends, whatever system it was written on.
func tidyNote(note string) string {
	return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(note))
}
