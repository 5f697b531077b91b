package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/notice"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/words"
	"namesake/store"
)

// Action is something that is done to a case.
type Action string

// An officer refers, and Namesake adds a flag that came late, or raises or withdraws an alert.
// An investigator does the rest.
const (
	Refer    Action = "refer"
	Take     Action = "take"
	Release  Action = "release"
	Note     Action = "note"
	Close    Action = "close"
	Reopen   Action = "reopen"
	Flagged  Action = "flagged"
	Alerted  Action = "alerted"
	Withdrew Action = "withdrawn"
	// Corrected withdraws the case of a check that was a mistake.
	Corrected Action = "corrected"
	Assign    Action = "assign"
	SetDue    Action = "due"
	// Wait asks for more ID, and Resume ends the wait.
	Wait       Action = "wait"
	Resume     Action = "resume"
	Attach     Action = "attach"
	Detach     Action = "detach"
	AddLink    Action = "link"
	RemoveLink Action = "unlink"
	// Escalate hands a member bank's case to the consortium's staff, who may SendBack any that is with them.
	Escalate Action = "escalate"
	SendBack Action = "send_back"
)

// String says what was done, without the note.
func (e *Event) String() string {
	switch {
	case e.Action == Close:
		return "Closed: " + e.Outcome.String()
	case e.Action == SetDue && e.Day == "":
		return "Due date cleared"
	case e.Action == Resume && e.Other != "":
		return "Back from waiting, since the applicant was checked again"
	case e.Action == Resume && e.Day != "":
		return "Back from waiting, since no ID came by " + words.ShortDate(e.Day)
	}
	return map[Action]string{
		Refer: "Referred", Take: "Taken", Release: "Released", Note: "Note", Reopen: "Reopened", Flagged: "Flagged",
		Alerted: "Alert raised", Withdrew: "Alert withdrawn", Corrected: "Case withdrawn",
		Assign: "Assigned to " + e.To, SetDue: "Due " + words.ShortDate(e.Day),
		Wait: "Waiting for more ID until " + words.ShortDate(e.Day), Resume: "Back from waiting",
		Attach: "Attached " + cmp.Or(e.File, "a document"), Detach: "Removed " + cmp.Or(e.File, "a document"),
		AddLink:    "Linked to case " + answer.CaseNumber(e.Other),
		RemoveLink: "Unlinked from case " + answer.CaseNumber(e.Other),
		Escalate:   "Escalated", SendBack: "Sent back to the bank",
		Proposed: "Proposed, for a second person to approve", Approved: "Approved", Rejected: "Rejected",
		Retracted: "Proposal withdrawn", Outdated: "Proposal outdated",
	}[e.Action]
}

// Change is what an investigator does to a case.
type Change struct {
	Case string `json:"case_id"`
	// Version is that of the case as the caller saw it.
	Version int64          `json:"version"`
	Action  Action         `json:"action"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
	// Note stays among investigators, except that the officer sees a closing one, and that of a wait.
	Note string `json:"note,omitempty"`
	// To is the colleague to assign the case to.
	To string `json:"to,omitempty"`
	// Day, as YYYY-MM-DD, is the due date or the last day of a wait. With none, the due date is cleared, or the wait
	// is of seven days.
	Day string `json:"day,omitempty"`
	// Other is the ID of the case to link or unlink.
	Other string `json:"other_id,omitempty"`
}

// Refuse says why a change cannot be made, in words that name nothing beyond the caller's reach.
func Refuse(format string, args ...any) error { return access.Explain(fmt.Errorf(format, args...)) }

// FindingsOf returns the findings of a case that is about to be closed.
type FindingsOf func(*Case) ([]*fraud.Finding, error)

// Apply makes a change. It fails with store.ErrConflict if the case is no longer as the caller saw it.
func Apply(ctx context.Context, s *store.Store, change Change, findingsOf FindingsOf) (*Case, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	c, err := GetAsSeen(ctx, s, change.Case, change.Version)
	if err != nil {
		return nil, err
	}
	if err := c.Permit(access.From(ctx), change.Action); err != nil {
		return nil, err
	}
	switch {
	case change.Action == AddLink || change.Action == RemoveLink:
		return c, c.changeLink(ctx, s, who, &change)
	case change.Action == Assign && c.State != Closed:
		return c, c.assign(ctx, s, who, &change)
	}
	if err := c.move(who.User, &change); err != nil {
		return nil, access.Explain(err)
	}
	if change.Action == Close {
		c.Findings, err = findingsOf(c)
		if err != nil {
			return nil, err
		}
	}
	return c, c.save(ctx, s, who, change.Action, change.Note)
}

func (c *Case) conflict(grant *access.Grant) error {
	if !grant.SeesAll() {
		c = new(c.ShownToBank())
	}
	if len(c.History) == 0 {
		return store.ErrConflict
	}
	last := &c.History[len(c.History)-1]
	what := strings.ToLower(last.String())
	return access.Explain(fmt.Errorf("%w (%s, by %s at %s)", store.ErrConflict, what, last.By, words.Clock(last.At)))
}

func (c *Case) move(user string, change *Change) error {
	switch closed := c.State == Closed; {
	case change.Action == Note && strings.TrimSpace(change.Note) == "":
		return errors.New("the note is empty")
	case change.Action == Note:
	case change.Action == Escalate:
		return c.escalate(strings.TrimSpace(change.Note))
	case change.Action == SendBack:
		return c.sendBack()
	case change.Action == Reopen && closed:
		c.reopen()
		c.Findings = nil
	case change.Action == Reopen:
		return errors.New("the case is not closed")
	case closed:
		return errors.New("the case is closed: reopen it first")
	case change.Action == Take:
		c.giveTo(user)
	case change.Action == Release:
		c.reopen()
	case change.Action == Close && slices.Contains(answer.Outcomes, change.Outcome):
		c.close(user, change.Outcome)
	case change.Action == Close:
		return errors.New("an outcome is cleared, ask_for_id or confirmed")
	default:
		return c.schedule(user, change)
	}
	return nil
}

// schedule makes the changes that say when a case is to be worked.
func (c *Case) schedule(user string, change *Change) error {
	switch {
	case change.Action == SetDue:
		return c.setDue(change.Day)
	case change.Action == Wait:
		return c.wait(user, change)
	case change.Action == Resume && c.State == AwaitingID:
		c.stopWaiting()
		return nil
	case change.Action == Resume:
		return Refuse("the case is not waiting for more ID")
	}
	return errors.New("an action is take, release, assign, note, due, wait, resume, link, unlink, escalate, " +
		"send_back, close or reopen")
}

func (c *Case) close(user string, outcome answer.Outcome) {
	c.State, c.Owner, c.Outcome, c.Wanted = Closed, user, outcome, nil
	c.tell(notice.CaseClosed)
}

func (c *Case) reopen() {
	wasClosed := c.State == Closed
	c.State, c.Owner, c.Outcome, c.Wanted = Open, "", "", nil
	if wasClosed {
		c.Due = ""
		c.tell(notice.CaseReopened)
	}
}

// save records an action that has been made, with what the case now says of it.
func (c *Case) save(ctx context.Context, s *store.Store, who caller.Caller, action Action, note string) error {
	event := Event{Action: action, Note: note}
	switch action {
	case Close:
		event.Outcome = c.Outcome
	case SetDue:
		event.Day = c.Due
	case Wait:
		event.Day = c.Wanted.Until
	case SendBack:
		if c.State == Taken {
			event.To, event.ToMember = c.Owner, true
		}
	}
	return c.record(ctx, s, who, event)
}

// record adds an event to the case's history, stores the case and audits it.
func (c *Case) record(ctx context.Context, s *store.Store, who caller.Caller, event Event) error {
	if err := decision.CheckNote(event.Note); err != nil {
		return access.Explain(err)
	}
	event.At, event.By, event.Bank, event.Note = caller.TimeInHistory(ctx), who.User, who.Bank, tidyNote(event.Note)
	event.ByMember = who != caller.Product && !access.From(ctx).SeesAll()
	// Staff who name a bank work its cases as the staff. Only a referral is made on the bank's behalf.
	if !event.ByMember && event.Action != Refer {
		event.Bank = ""
	}
	c.History = append(c.History, event)
	version, err := audit.Swap(ctx, s, c.audited(who, &event), c.Swap())
	if err != nil {
		return err
	}
	c.Version, c.notices = int64(version), nil
	return nil
}

// audited says what the audit trail keeps of an event.
func (c *Case) audited(who caller.Caller, event *Event) audit.Event {
	detail := event.String() + " (" + cmp.Or(c.Name, "no name") + ")"
	return audit.Event{Caller: who, Action: audit.Case, Detail: detail, Subject: c.ID}
}

// After says in a few words what has come of an action that was just made.
func (c *Case) After(action Action) string {
	if action == Note {
		return "Note added"
	}
	saysMore := slices.Contains([]Action{Assign, SetDue, Wait, AddLink, RemoveLink, SendBack}, action)
	if done := c.Last(action); done != nil && saysMore {
		return done.String()
	}
	return c.Standing()
}
