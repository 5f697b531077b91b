package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/files/lists"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/risk"
	"namesake/store"
)

// IsSeenBy reports whether the case exists for a grant's holder. A ring's case is no bank's.
func (c *Case) IsSeenBy(grant *access.Grant) bool {
	if grant.SeesAll() {
		return true
	}
	isTooOld := c.Alert != nil && risk.IsPastReporting(c.Alert.Grounds.Dated, time.Now())
	return grant.Reaches(c.Bank) && !c.IsRing && !isTooOld
}

// GetOwn is Get for whoever is asking, to whom another bank's case is unknown.
func GetOwn(ctx context.Context, s *store.Store, id string) (*Case, error) {
	c, err := Get(ctx, s, id)
	if err == nil && !c.IsSeenBy(access.From(ctx)) {
		return nil, ErrUnknown
	}
	return c, err
}

// FindOwn is Find for whoever is asking, to whom another bank's case or inquiry is unknown.
func FindOwn(ctx context.Context, s *store.Store, id string) (*Case, *inquiry.Inquiry, error) {
	c, in, err := Find(ctx, s, id)
	if err != nil {
		return nil, nil, err
	}
	grant := access.From(ctx)
	if c != nil && !c.IsSeenBy(grant) {
		if c.ID == id {
			return nil, nil, inquiry.ErrUnknown
		}
		c = nil
	}
	if in != nil && !grant.Reaches(in.Bank) {
		return nil, nil, inquiry.ErrUnknown
	}
	return c, in, nil
}

// IsStaffs reports whether only the consortium's staff may work the case. That is so of a guessing hold, and from when
// the bank escalates a case, or the staff take or close it, until they give it back.
func (c *Case) IsStaffs() bool {
	var isTheirs, isHeld, isOwned bool
	for i := range c.History {
		e := &c.History[i]
		switch byStaff := e.Bank != c.Bank && !e.isProducts(); e.Action {
		case Escalate:
			isTheirs, isOwned = true, false
		case SendBack:
			isTheirs, isHeld, isOwned = false, false, e.ToMember
		case Close:
			isTheirs = isTheirs || byStaff
		case Take:
			isHeld, isOwned = byStaff, true
		case Assign:
			isTheirs, isHeld, isOwned = isTheirs && !e.ToMember, !e.ToMember, true
		case Wait: // It takes a case that is nobody's.
			isHeld, isOwned = isHeld || byStaff && !isOwned, true
		case Release, Reopen, Alerted:
			isHeld, isOwned = false, false
		}
	}
	return isTheirs || isHeld || c.isAboutGuessing()
}

func (c *Case) isAboutGuessing() bool { return slices.Contains(c.Flags, risk.Guessing) }

func (e *Event) isProducts() bool { return e.By == caller.Product.User && e.Bank == "" }

// Permit refuses an action that a grant's holder may not take on a case which they see.
func (c *Case) Permit(grant *access.Grant, action Action) error {
	switch {
	case grant.SeesAll() && action == Escalate:
		return errors.New("only a member bank's investigator escalates a case, to the consortium's staff")
	case grant.SeesAll(), action == Note, action == Attach, action == AddLink, action == RemoveLink, action == Escalate:
		return nil
	case action == SendBack:
		return access.StaffOnly("send a case back", "add a note to ask for it")
	case c.isAboutGuessing():
		return access.StaffOnly("work a case about guessing", "escalate it, and say what happened")
	case c.IsStaffs() && c.State == Closed:
		return access.StaffOnly("change a case that they closed", "escalate it, and say what is new")
	case c.IsStaffs():
		return access.StaffOnly("work a case that is with them", "add a note to ask for it back")
	}
	return nil
}

// escalate puts the case in the staff's queue, even if it was closed. What closing it found still stands.
func (c *Case) escalate(note string) error {
	switch {
	case c.Escalated && c.State != Closed:
		return errors.New("the case is with the consortium's staff already: add a note instead")
	case note == "":
		return errors.New("say in a note what the consortium's staff should look into")
	}
	c.reopen()
	c.Escalated = true
	return nil
}

// MaySendBack reports whether the case is one that a bank could work.
func (c *Case) MaySendBack() bool { return c.Bank != "" && !c.isAboutGuessing() }

// sendBack leaves the case for its bank to work. One that was escalated returns to whoever asked.
func (c *Case) sendBack() error {
	switch {
	case !c.MaySendBack():
		return errors.New("this case is for the consortium's staff alone, so it cannot be sent back")
	case !c.IsStaffs():
		return errors.New("the case is with its bank already")
	}
	if c.State != Closed {
		c.reopen()
	}
	if c.State != Closed && c.Escalated {
		c.giveTo(c.Last(Escalate).By)
	}
	c.Escalated = false
	return nil
}

// ShownToBank returns the case as its own bank's investigators see it. It is built from the fields that are named
// here, so a new one stays hidden until someone names it.
func (c *Case) ShownToBank() Case {
	shown := Case{
		ID: c.ID, Version: c.Version, Inquiry: c.Inquiry, At: c.At, Name: c.Name, Officer: c.Officer, Bank: c.Bank,
		Branch: c.Branch, Verdict: c.Verdict, Worst: c.Worst, Flags: c.Flags, Urgency: c.Urgency, Referred: c.Referred,
		Escalated: c.Escalated, State: c.State, Owner: c.ownerShownToBank(), Outcome: c.Outcome, Due: c.Due,
		Wanted: c.Wanted, Alert: c.Alert.shownToBank(),
	}
	if c.Record.Source == c.Bank {
		shown.Record = c.Record
	}
	for _, link := range c.Links {
		if link.ByMember && link.Bank == c.Bank {
			shown.Links = append(shown.Links, link)
		}
	}
	for _, attached := range c.Attachments {
		if attached.ByMember {
			shown.Attachments = append(shown.Attachments, attached)
		}
	}
	for _, e := range c.History {
		if e, isShown := e.shownTo(c.Bank); isShown {
			shown.History = append(shown.History, e)
		}
	}
	return shown
}

func (c *Case) ownerShownToBank() string {
	for _, e := range slices.Backward(c.History) {
		madeOwner := e.To == c.Owner || e.By == c.Owner && slices.Contains([]Action{Take, Wait, Close}, e.Action)
		if c.Owner != "" && madeOwner && e.Bank != c.Bank && !e.ToMember {
			return access.Staff
		}
		if madeOwner {
			break
		}
	}
	return c.Owner
}

// shownTo keeps of what someone else did only that it happened, since their words may quote another bank.
func (e *Event) shownTo(bank string) (_ Event, isShown bool) {
	if e.ByMember && e.Bank == bank {
		return *e, true
	}
	shown := Event{At: e.At, By: access.Staff, Action: e.Action, Outcome: e.Outcome, Day: e.Day}
	if e.Bank == bank || e.isProducts() {
		shown.By, shown.Bank = e.By, e.Bank
	}
	switch e.Action {
	case AddLink, RemoveLink, Attach, Detach:
		return Event{}, false
	case Assign:
		shown.To, shown.ToMember = access.Staff, e.ToMember
		if e.ToMember {
			shown.To = e.To
		}
	case Resume: // The check that ended a wait is the bank's own.
		shown.Other = e.Other
	case Alerted, Wait, SendBack: // These notes are written for the bank.
		shown.Note = e.Note
	}
	return shown, true
}

func (w *Warning) shownToBank() *Warning {
	if w == nil {
		return nil
	}
	shown := &Warning{Code: w.Code, Level: w.Level, Records: w.Records, Reason: w.Reason, Withdrawn: w.Withdrawn}
	if lists.IsPublicEntry(w.Grounds.Entry) {
		shown.Grounds.Entry = w.Grounds.Entry
	}
	return shown
}
