// Package audit keeps the trail of who did what. Checks are in it by way of the inquiry log.
//
// No change is ever made without its event. A change to a value goes through [Swap], which commits the two
// together. Any other change goes through [Around], which logs the event first and then that the work finished.
// What changes nothing, such as a search, is logged by [Record].
package audit

import (
	"bytes"
	"context"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

// Action is what someone did.
type Action string

// The actions.
const (
	Check     Action = "check"
	Correct   Action = "correct"
	Outcome   Action = "outcome"
	Search    Action = "search"
	View      Action = "view"
	Reveal    Action = "reveal"
	Case      Action = "case"
	Decision  Action = "decision"
	Approval  Action = "approval"
	Protect   Action = "protect"
	Dispute   Action = "dispute"
	Load      Action = "load"
	Delete    Action = "delete"
	Export    Action = "export"
	Letter    Action = "letter"
	Rules     Action = "rules"
	Token     Action = "token"
	SignOn    Action = "signon"
	Webhook   Action = "webhook"
	Backup    Action = "backup"
	Repair    Action = "repair"
	Secret    Action = "secret"
	Retention Action = "retention"
	// finished marks the entry that ends the work of another event. It is no line of the trail.
	finished Action = "finished"
)

// Actions lists every action.
var Actions = []Action{
	Check, Correct, Outcome, Search, View, Reveal, Case, Decision, Load, Delete, Export, Rules, Token, Webhook, Backup,
	Repair, Secret, Retention, Dispute, Protect, Letter, SignOn, Approval,
}

// Event is one line of the trail. Its Detail may name a person, but never holds a whole tax ID.
type Event struct {
	At time.Time `json:"at"`
	caller.Caller
	Action Action `json:"action"`
	Detail string `json:"detail"`
	// Subject is the ID of the inquiry or case, if there is one.
	Subject string `json:"subject,omitempty"`
	// Records are all those that were deleted, as SOURCE/RECORD_ID. Detail names only the first few.
	Records []string `json:"records,omitempty"`
	// Purpose is why someone looked at people's files, and Shown are the records that they saw. A check's are in its
	// inquiry.
	Purpose purpose.Purpose `json:"purpose,omitempty"`
	Shown   []record.Ref    `json:"shown,omitempty"`
	// Unfinished says that the work is still going on, or failed, or was cut short. Any part of it may have been done.
	Unfinished bool `json:"unfinished,omitempty"`
	// WithinBank says that the user saw only their own bank's data, so that their bank may read the detail.
	WithinBank bool `json:"-"`
}

// Why returns the purpose in words, as "for account review", or nothing for an event that has none.
func (e Event) Why() string { return words.Labelled("for", e.Purpose.Phrase()) }

// Entry returns the event as an entry of the log. Unless the event says otherwise, the caller is doing it now.
func (e Event) Entry(ctx context.Context) (store.LogEntry, error) {
	if e.User == "" {
		who, err := caller.From(ctx)
		if err != nil {
			return store.LogEntry{}, err
		}
		e.Caller = who
	}
	if e.At.IsZero() {
		e.At = time.Now()
	}
	e.nameApprover(ctx)
	e.Detail, e.WithinBank = record.Masked(e.Detail), caller.IsWithinBank(ctx)
	return store.LogEntry{Log: store.Audit, ID: store.NewID(), Body: e.encode()}, nil
}

// Record durably adds what the caller is doing. Call it before showing or handing over anything.
func Record(ctx context.Context, s *store.Store, action Action, detail string) error {
	return RecordOn(ctx, s, "", action, detail)
}

// RecordOn is Record for what concerns one inquiry or case.
func RecordOn(ctx context.Context, s *store.Store, subject string, action Action, detail string) error {
	return Event{Action: action, Detail: detail, Subject: subject}.Record(ctx, s)
}

// Record durably adds the event.
func (e Event) Record(ctx context.Context, s *store.Store) error {
	entry, err := e.Entry(ctx)
	if err != nil {
		return err
	}
	return commit(ctx, s, entry)
}

// Swap replaces a value and logs an event, or does neither. It returns what Store.Swap does.
func Swap(ctx context.Context, s *store.Store, event Event, swap store.Swap) (store.Version, error) {
	entry, err := event.Entry(ctx)
	if err != nil {
		return store.Absent, err
	}
	return s.Swap(ctx, swap.Name, swap.Old, swap.Body, append(swap.Entries, entry)...)
}

// Around logs an event, and only then does its work. The trail shows it as unfinished until the work has succeeded.
func Around(ctx context.Context, s *store.Store, event Event, work func() error) error {
	event.Unfinished = true
	begun, err := event.Entry(ctx)
	if err != nil {
		return err
	}
	if err := commit(ctx, s, begun); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	end := store.LogEntry{Log: store.Audit, ID: finishID(begun.ID), Body: finishBody}
	// What was done stays done when its caller gives up.
	return commit(context.WithoutCancel(ctx), s, end)
}

var finishBody = Event{Action: finished}.encode()

// finishID returns the ID of the entry that says that an event's work has finished.
func finishID(begun store.ID) store.ID {
	begun[len(begun)-1]++
	return begun
}

// IsFinish reports whether an entry of the audit log only ends the work of an earlier event.
func IsFinish(entry *store.LogEntry) bool { return bytes.Equal(entry.Body, finishBody) }

func commit(ctx context.Context, s *store.Store, entry store.LogEntry) error {
	_, err := s.Commit(ctx, store.Write{Entries: []store.LogEntry{entry}})
	return err
}
