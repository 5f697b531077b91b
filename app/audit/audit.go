// Package audit keeps the trail of who did what. Checks are in it by way of the inquiry log.
package audit

import (
	"context"
	"time"

	"namesake/app/caller"
	"namesake/app/pack"
	"namesake/store"
)

// Action is what someone did.
type Action string

// The actions.
const (
	Check    Action = "check"
	Search   Action = "search"
	View     Action = "view"
	Reveal   Action = "reveal"
	Case     Action = "case"
	Decision Action = "decision"
	Load     Action = "load"
	Delete   Action = "delete"
	Export   Action = "export"
	Rules    Action = "rules"
	Token    Action = "token"
)

// Actions lists every action.
var Actions = []Action{Check, Search, View, Reveal, Case, Decision, Load, Delete, Export, Rules, Token}

// Event is one line of the trail. Its Detail may name a person, but never holds a whole tax ID.
type Event struct {
	At time.Time `json:"at"`
	caller.Caller
	Action Action `json:"action"`
	Detail string `json:"detail"`
	// Subject is the ID of the inquiry or case, if there is one.
	Subject string `json:"subject,omitempty"`
}

// Entry returns the event as an entry of the log.
func (e *Event) Entry() store.Entry {
	return store.Entry{Log: store.Audit, ID: store.NewID(), Body: pack.Encode(e)}
}

// Record durably adds what the caller is doing. Call it before showing or handing over anything.
func Record(ctx context.Context, s *store.Store, action Action, detail string) error {
	return RecordOn(ctx, s, "", action, detail)
}

// RecordOn is Record for what concerns one inquiry or case.
func RecordOn(ctx context.Context, s *store.Store, subject string, action Action, detail string) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	event := Event{At: time.Now(), Caller: who, Action: action, Detail: detail, Subject: subject}
	// What was done stays done when its caller gives up, so it must still be recorded.
	_, err = s.Commit(context.WithoutCancel(ctx), store.Write{Entries: []store.Entry{event.Entry()}})
	return err
}
