// Package queue keeps the cases that wait for an investigator. Each is one value of the store,
// changed only by someone who has seen its latest version.
package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/byid"
	"namesake/app/casework/decision"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

const space = "case/"

// ErrUnknown says that no case has an ID.
var ErrUnknown = errors.New("there is no such case")

// State is where a case stands.
type State string

// An open case is nobody's, and a taken one its owner's. One that awaits more ID has an owner too, and is out of the
// working list until it comes back.
const (
	Open       State = "open"
	Taken      State = "taken"
	AwaitingID State = "awaiting_id"
	Closed     State = "closed"
)

// Case is a check, an alert or a pair of records that a person must look at.
type Case struct {
	ID      string `json:"case_id"`
	Version int64  `json:"version"`
	// Inquiry is the check. A case that has none is about Record.
	Inquiry string     `json:"inquiry_id,omitempty"`
	Record  record.Ref `json:"record,omitzero"`
	// At is when the application was made.
	At      time.Time      `json:"at"`
	Name    string         `json:"name"`
	Officer string         `json:"officer,omitempty"`
	Bank    string         `json:"bank,omitempty"`
	Branch  string         `json:"branch,omitempty"`
	Verdict answer.Verdict `json:"verdict,omitempty"`
	// Worst is the level of the worst flag, confirmed or not.
	Worst    answer.Risk `json:"worst"`
	Flags    []string    `json:"flags,omitempty"`
	Urgency  int         `json:"urgency"`
	Referred bool        `json:"referred,omitempty"`
	// Escalated says that the case's bank has asked the consortium's staff to work it.
	Escalated bool           `json:"escalated,omitempty"`
	State     State          `json:"state"`
	Owner     string         `json:"owner,omitempty"`
	Outcome   answer.Outcome `json:"outcome,omitempty"`
	// Due is the last day, as YYYY-MM-DD, for closing the case.
	Due string `json:"due,omitempty"`
	// Wanted is set while the case awaits more ID.
	Wanted      *Wanted      `json:"wanted,omitempty"`
	Links       []Link       `json:"links,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// History is oldest first.
	History []Event `json:"history,omitempty"`
	// Moves are those of Record.
	Moves decision.Moves `json:"-"`
	// IsRing says that the case is about all the applications in its Ties. Inquiry is then the first of them.
	IsRing bool `json:"ring,omitempty"`
	// Ties join the check to other applications.
	Ties []Tie `json:"-"`
	// Findings are what closing the case has found. They stand until an investigator reopens it.
	Findings []*fraud.Finding `json:"-"`
	// Alert is the warning that opened the case, if one did. Record is then one of Bank's customers.
	Alert *Warning `json:"alert,omitempty"`

	// notices are logged with the next write.
	notices []store.LogEntry
}

// Event is something that was done to a case.
type Event struct {
	At      time.Time      `json:"at"`
	By      string         `json:"by"`
	Bank    string         `json:"bank,omitempty"`
	Action  Action         `json:"action"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
	Note    string         `json:"note,omitempty"`
	// To is the colleague who was assigned the case, or to whom it was sent back.
	To string `json:"to,omitempty"`
	// ToMember says that they are an investigator of the case's bank.
	ToMember bool `json:"to_member,omitempty"`
	// Day is the new due date, or the last day of a wait.
	Day string `json:"day,omitempty"`
	// File is the name of an attachment.
	File string `json:"file,omitempty"`
	// Other is the ID of the case that was linked or unlinked, or of the check that ended a wait.
	Other string `json:"other_id,omitempty"`
	// ByMember says that a member bank's own people did it. What anyone else wrote may quote another bank.
	ByMember bool `json:"by_member,omitempty"`
}

// Wanted is a request for more ID.
type Wanted struct {
	// Ask tells the officer what to ask for. It is written for them, so every token of the case's bank shows it.
	Ask string `json:"ask"`
	// Until is the last day, as YYYY-MM-DD, of the wait.
	Until string `json:"until"`
}

// Link leads to another case, which has a link back.
type Link struct {
	Case string `json:"case_id"`
	// Name and Bank are the other case's.
	Name string `json:"name"`
	Bank string `json:"bank,omitempty"`
	// ByMember is as in an Event.
	ByMember bool `json:"by_member,omitempty"`
}

// Attachment describes a document. Its contents are kept apart from the case.
type Attachment struct {
	ID   string `json:"attachment_id"`
	Name string `json:"name"`
	Size int    `json:"bytes"`
	// SHA256 is the hash of the contents, in hexadecimal.
	SHA256 string    `json:"sha256"`
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	// ByMember is as in an Event.
	ByMember bool `json:"by_member,omitempty"`
}

// Urgency is zero for an answer that needs no case, and otherwise higher the worse it is.
func Urgency(a *answer.Answer) int {
	if worst(a).Rank() < answer.High.Rank() && !risk.ReviewMatters(a) {
		return 0
	}
	return urgency(a)
}

func urgency(a *answer.Answer) int {
	if len(a.Flags) > 0 && a.Flags[0].Confirmed {
		return 2 + 2*worst(a).Rank()
	}
	return 1 + 2*worst(a).Rank()
}

func worst(a *answer.Answer) answer.Risk {
	if len(a.Flags) == 0 {
		return answer.None
	}
	return a.Flags[0].Level
}

// CaseOf returns a new case for an inquiry, under the inquiry's ID.
func CaseOf(in *inquiry.Inquiry) *Case {
	c := &Case{ID: in.ID, State: Open}
	c.showInquiry(in)
	return c
}

func (c *Case) showInquiry(in *inquiry.Inquiry) {
	c.Inquiry, c.At, c.Name = in.ID, in.At, in.Title()
	c.Officer, c.Bank, c.Branch = in.Officer, in.Bank, in.Branch
	c.Verdict, c.Flags = in.Answer.Verdict, in.Answer.FlagCodes()
	c.Worst = worst(&in.Answer)
	c.Urgency = urgency(&in.Answer)
}

// Get returns the case with an ID, or ErrUnknown.
func Get(ctx context.Context, s *store.Store, id string) (*Case, error) {
	value, err := byid.Read(ctx, s, space, id, ErrUnknown)
	if err != nil {
		return nil, err
	}
	c, err := caseFrom(value)
	if err != nil {
		return nil, err
	}
	return c, c.findRecord(ctx, s)
}

// GetAsSeen is GetOwn for a case that is to be changed. It fails with store.ErrConflict if that has another version.
func GetAsSeen(ctx context.Context, s *store.Store, id string, version int64) (*Case, error) {
	c, err := GetOwn(ctx, s, id)
	if err == nil && c.Version != version {
		return nil, c.conflict(access.From(ctx))
	}
	return c, err
}

// Standing says in a few words where the case stands.
func (c *Case) Standing() string {
	if c.Escalated && c.State == Open {
		return "Escalated"
	}
	return map[State]string{
		Open: "Open", Taken: "Taken by " + c.Owner, AwaitingID: "Waiting for more ID", Closed: c.Outcome.String(),
	}[c.State]
}

// MayMatch reports whether the check left open who the applicant is. A freeze gives the same verdict, but only
// because it hides the file.
func (c *Case) MayMatch() bool {
	return c.Verdict == answer.Review && (c.Worst != answer.Hold || !slices.Contains(c.Flags, risk.Freeze))
}

// Last returns the latest event of a kind, or nil.
func (c *Case) Last(action Action) *Event {
	for i := range slices.Backward(c.History) {
		if c.History[i].Action == action {
			return &c.History[i]
		}
	}
	return nil
}

// ClosedAt is when an investigator closed the case. It is zero unless that stands.
func (c *Case) ClosedAt() time.Time {
	if closing := c.Last(Close); closing != nil && c.State == Closed && !c.IsWithdrawn() {
		return closing.At
	}
	return time.Time{}
}

// Find returns the case or the inquiry with an ID, and the other if there is one. The inquiry is one party's: that
// of the ID, if it is a party's, and otherwise the one that the case shows.
func Find(ctx context.Context, s *store.Store, id string) (*Case, *inquiry.Inquiry, error) {
	c, err := Get(ctx, s, id)
	switch {
	case err == nil && c.Inquiry == "":
		return c, nil, nil
	case err == nil:
		in, err := inquiry.Get(ctx, s, c.Inquiry)
		if errors.Is(err, inquiry.ErrUnknown) { // A decision that lapses can reopen a case long after its check is gone.
			return c, nil, nil
		}
		if err == nil && in.ID != id && in.HasParty(id) {
			in, err = inquiry.Get(ctx, s, id)
		}
		return c, in, err
	case !errors.Is(err, ErrUnknown):
		return nil, nil, err
	}
	in, err := inquiry.Get(ctx, s, id)
	if err != nil {
		return nil, nil, err
	}
	c, err = Get(ctx, s, cmp.Or(in.Case, in.PartyOf))
	if errors.Is(err, ErrUnknown) {
		return nil, in, nil
	}
	return c, in, err
}
