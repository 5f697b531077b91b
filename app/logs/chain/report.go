package chain

import (
	"fmt"
	"time"

	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

const (
	mostFaults      = 100
	mostEventsNamed = 10
	timeLayout      = "Jan 2, 2006, 3:04:05 PM"
)

// Report says what was verified, and what is wrong.
type Report struct {
	// Sound says that there is no fault.
	Sound bool `json:"sound"`
	// Events counts those that are as they were logged, and Checks the checks among them.
	Events int `json:"events"`
	Checks int `json:"checks"`
	Spans  int `json:"spans"`
	// Begun is when the first span was closed. The chain says nothing of what was done to the trail before.
	Begun time.Time `json:"begun,omitzero"`
	// Through is when the last event in the chain was logged.
	Through time.Time `json:"through,omitzero"`
	// JustChained counts the events that were not yet in the chain, so that only their seals could be checked.
	JustChained int `json:"just_chained"`
	// Expired counts the events that retention removed, and ExpiredYears is the shortest period that it went by.
	Expired      int `json:"expired"`
	ExpiredYears int `json:"expired_years,omitempty"`
	// Checkpoints counts those that the chain agrees with, and CheckpointTaken is when the latest of them was taken.
	Checkpoints     int       `json:"checkpoints"`
	CheckpointTaken time.Time `json:"checkpoint_taken,omitzero"`
	// Faults are the first hundred, and MoreFaults counts the rest.
	Faults     []Fault `json:"faults"`
	MoreFaults int     `json:"more_faults,omitempty"`
}

// FaultKind is a way in which a trail can be wrong.
type FaultKind string

// The first four are of events, the next two of spans, and the last two of checkpoints.
const (
	Changed       FaultKind = "changed"
	Removed       FaultKind = "removed"
	RemovedEarly  FaultKind = "removed_early"
	Inserted      FaultKind = "inserted"
	SpanLost      FaultKind = "span_lost"
	SpanRewritten FaultKind = "span_rewritten"
	RolledBack    FaultKind = "rolled_back"
	OtherStore    FaultKind = "other_store"
)

// FaultKinds lists every kind of fault.
var FaultKinds = []FaultKind{Changed, Removed, RemovedEarly, Inserted, SpanLost, SpanRewritten, RolledBack, OtherStore}

// Fault is one thing that is wrong.
type Fault struct {
	Kind   FaultKind `json:"kind"`
	Reason string    `json:"reason"`
	Span   int       `json:"span"`
	// Count is of the events, spans or checkpoints that are wrong.
	Count int `json:"count"`
	// From and Through bound the span in time. For a checkpoint, Through is when it was taken.
	From    time.Time `json:"from,omitzero"`
	Through time.Time `json:"through,omitzero"`
	// Events are the first ten that are wrong.
	Events []Event `json:"events,omitempty"`
}

// Event names an entry of the trail. A check's ID is that of its inquiry.
type Event struct {
	ID      string    `json:"id"`
	At      time.Time `json:"at"`
	IsCheck bool      `json:"check,omitempty"`
}

// String says what the event was, and when.
func (e Event) String() string {
	noun := "Event"
	if e.IsCheck {
		noun = "Check"
	}
	return fmt.Sprintf("%s %s, logged %s", noun, e.ID, moment(e.At))
}

func moment(t time.Time) string { return t.Local().Format(timeLayout) }

func eventsOf(marks []*stored.ChainMark) []Event {
	return stored.Each(marks[:min(len(marks), mostEventsNamed)], func(mark *stored.ChainMark) Event {
		return Event{ID: store.ReadCursor(mark.Cursor).ID().String(), At: mark.Recorded.Read(), IsCheck: mark.IsCheck}
	})
}

func (f *Fault) describe() string {
	span := fmt.Sprintf("Span %d (%s to %s)", f.Span, moment(f.From), moment(f.Through))
	events := words.Count(f.Count, "event")
	switch f.Kind {
	case Changed:
		return span + " has " + events + " changed or damaged."
	case Removed:
		return span + " lacks " + events + " that retention did not remove."
	case RemovedEarly:
		return span + " lacks " + events + " that retention removed before the period was over."
	case Inserted:
		return span + " has " + events + " added after it was closed."
	case SpanRewritten:
		return span + " was rewritten after it was closed."
	case SpanLost:
		return fmt.Sprintf("The chain has lost %s from span %d on, so some events up to %s cannot be verified.",
			words.Count(f.Count, "span"), f.Span, moment(f.Through))
	case OtherStore:
		return "The checkpoint of " + moment(f.Through) + " is another store's, or this store has replaced that one."
	}
	return fmt.Sprintf("The store does not hold span %d as the checkpoint of %s has it. "+
		"It was rolled back to an earlier copy, or its trail was rewritten.", f.Span, moment(f.Through))
}

func (r *Report) add(f Fault) {
	if len(r.Faults) == mostFaults {
		r.MoreFaults++
		return
	}
	f.Reason = f.describe()
	r.Faults = append(r.Faults, f)
}

func (r *Report) count(mark *stored.ChainMark) {
	if !mark.IsFinish {
		r.Events++
	}
	if mark.IsCheck {
		r.Checks++
	}
}

func (r *Report) countExpired(mark *stored.ChainMark, years int) {
	if !mark.IsFinish {
		r.Expired++
	}
	if r.ExpiredYears == 0 || years < r.ExpiredYears {
		r.ExpiredYears = years
	}
}

// Headline says in a sentence whether the trail is sound.
func (r *Report) Headline() string {
	if r.Sound {
		return "The audit trail is intact."
	}
	return "The audit trail is not intact: it has " + words.Count(len(r.Faults)+r.MoreFaults, "fault") + "."
}

// Coverage says in sentences what was verified, and what was not.
func (r *Report) Coverage() (said []string) {
	if r.Spans == 0 {
		return []string{"It has no events yet."}
	}
	if !r.Through.IsZero() {
		said = append(said,
			fmt.Sprintf("Verified %s, including %s, in %s through %s.", words.Count(r.Events, "event"),
				words.Count(r.Checks, "check"), words.Count(r.Spans, "span"), moment(r.Through)),
			"The chain was begun on "+moment(r.Begun)+".")
	}
	if r.JustChained > 0 {
		said = append(said, "It gained "+words.Count(r.JustChained, "event")+" only now.")
	}
	if r.Expired > 0 {
		said = append(said, fmt.Sprintf("Retention has removed %s, each after at least %s.",
			words.Count(r.Expired, "event"), words.Count(r.ExpiredYears, "year")))
	}
	switch {
	case r.Checkpoints > 0:
		said = append(said, fmt.Sprintf("The chain agrees with %s, through %s.",
			words.Count(r.Checkpoints, "checkpoint"), moment(r.CheckpointTaken)))
	case r.Sound:
		said = append(said, "Without a checkpoint, a store that was rolled back to an earlier copy would also pass.")
	}
	return said
}
