// Package dispute keeps consumers' disputes of records, with the deadlines of 15 U.S.C. 1681i.
//
// A dispute is one value of the store, and all else follows from its state: the mark that answers show, which is a
// decision with the same ID, and the bar that ends the record at the deadline or keeps it out afterward.
package dispute

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/matching/record"
	"namesake/matching/words"
)

var (
	// ErrUnknown says that no dispute has an ID, or that it is another bank's.
	ErrUnknown = errors.New("there is no such dispute")
	// ErrRefused says that a request is incomplete, or does not fit the state of its dispute.
	ErrRefused = errors.New("that cannot be done with the dispute")
)

func refused(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrRefused, fmt.Errorf(format, args...))
}

// The periods of 15 U.S.C. 1681i(a) and 1681j(a)(3), in days.
const (
	usualPeriod = 30
	// longerPeriod holds after more information, or after the free annual report.
	longerPeriod = 45
	// noticePeriod is in business days.
	noticePeriod = 5
)

// State is where a dispute stands.
type State string

// The states. Every one but Open ends the reinvestigation.
const (
	Open      State = "open"
	Verified  State = "verified"
	Corrected State = "corrected"
	Deleted   State = "deleted"
	// Unverified records were deleted because the bank did not answer in time.
	Unverified State = "unverified"
	Frivolous  State = "frivolous"
	Withdrawn  State = "withdrawn"
	// Reinserted records were deleted or corrected, and the bank has since certified them.
	Reinserted State = "reinserted"
)

var stateWords = map[State]string{
	Open: "Waiting for the bank", Verified: "Verified by the bank", Corrected: "Corrected", Deleted: "Deleted",
	Unverified: "Deleted, not verified in time", Frivolous: "Found frivolous", Withdrawn: "Withdrawn",
	Reinserted: "Put back, as certified",
}

// Words says the state as a clerk would.
func (s State) Words() string { return stateWords[s] }

// IsDeleted reports whether the record is off file.
func (s State) IsDeleted() bool { return s == Deleted || s == Unverified }

// Duty is something that the law wants done by a day.
type Duty string

// The duties.
const (
	TellBank          Duty = "tell_bank"
	Finish            Duty = "finish"
	ResultsLetter     Duty = "results_letter"
	FrivolousLetter   Duty = "frivolous_letter"
	ReinsertionLetter Duty = "reinsertion_letter"
)

var dutyWords = map[Duty]string{
	TellBank: "Tell the bank", Finish: "Get the bank's answer", ResultsLetter: "Send the results letter",
	FrivolousLetter: "Send the frivolous-dispute letter", ReinsertionLetter: "Send the reinsertion letter",
}

// Words says the duty as an instruction.
func (d Duty) Words() string { return dutyWords[d] }

// Deadline is a duty and its last day.
type Deadline struct {
	Duty Duty         `json:"duty"`
	Due  calendar.Day `json:"due"`
	// Met is the day on which it was done, which may be late.
	Met calendar.Day `json:"met,omitempty"`
}

// Event is a line of a dispute's history.
type Event struct {
	Step Step      `json:"step"`
	At   time.Time `json:"at"`
	By   string    `json:"by"`
	Text string    `json:"text,omitempty"`
}

// Dispute is a consumer's dispute of one record.
type Dispute struct {
	// ID is also that of the decision that marks the record in answers.
	ID     string     `json:"dispute_id"`
	Record record.Ref `json:"record"`
	// Name is the consumer's, as the record has it.
	Name     string       `json:"name"`
	State    State        `json:"state"`
	Received calendar.Day `json:"received"`
	// Due is the soonest deadline that has not been met, and Next its duty. Both are empty once nothing is left to do.
	Due     calendar.Day `json:"due,omitempty"`
	Next    Duty         `json:"next,omitempty"`
	Overdue bool         `json:"overdue,omitempty"`
	// Consumer is another record of whoever made the dispute, if one was named.
	Consumer record.Ref `json:"consumer,omitzero"`
	// Reason and Information are what the consumer sent, at first and later. The bank is shown both.
	Reason      string   `json:"reason,omitempty"`
	Information []string `json:"information,omitempty"`
	// Statement is the consumer's own account, which answers carry.
	Statement   string          `json:"statement,omitempty"`
	Corrections []record.Column `json:"corrections,omitempty"`
	// Missing is what the consumer must send for a frivolous dispute to be looked into.
	Missing string `json:"missing,omitempty"`
	// BankContact is the address and phone number of a bank that has certified the record.
	BankContact string     `json:"bank_contact,omitempty"`
	Deadlines   []Deadline `json:"deadlines"`
	History     []Event    `json:"history,omitempty"`
}

// kept is a dispute with what only its store knows.
type kept struct {
	Dispute
	// item is the record that is disputed, which may no longer be on file.
	item record.Record
	home barred.Home
	// ends is the end of the last day for the bank's answer.
	ends time.Time
}

// Summary says in a sentence or two how the dispute stands.
func (d *Dispute) Summary() string {
	summary := fmt.Sprintf("The record of %s (%s) is disputed.", d.Name, d.Record)
	if d.State == Open {
		return summary + " Unless the bank verifies it by " + words.Date(string(d.Due)) + ", it is deleted."
	}
	summary = fmt.Sprintf("The dispute of %s (%s): %s.", d.Name, d.Record, d.State.Words())
	if d.Due != "" {
		summary += " " + d.Next.Words() + " by " + words.Date(string(d.Due)) + "."
	}
	return summary
}

// Letters returns the letters that can be printed, oldest first.
func (d *Dispute) Letters() (letters []Duty) {
	for _, deadline := range d.Deadlines {
		if deadline.Duty != TellBank && deadline.Duty != Finish {
			letters = append(letters, deadline.Duty)
		}
	}
	return letters
}

func (d *Dispute) deadline(duty Duty) *Deadline {
	place := slices.IndexFunc(d.Deadlines, func(deadline Deadline) bool { return deadline.Duty == duty })
	if place < 0 {
		return nil
	}
	return &d.Deadlines[place]
}

// allow gives the bank a period of days, which begins on the day of receipt.
func (k *kept) allow(days int) {
	finish := k.deadline(Finish)
	finish.Due = k.Received.LastOf(days)
	k.ends = finish.Due.End()
}

// finish ends the reinvestigation on a day, from which any letter's period runs.
func (k *kept) finish(state State, day calendar.Day, letter Duty) {
	k.State, k.deadline(Finish).Met = state, day
	if letter != "" {
		k.Deadlines = append(k.Deadlines, Deadline{Duty: letter, Due: day.AddBusiness(noticePeriod)})
	}
}

// lapse ends a dispute whose time has run out, and reports whether it did.
func (k *kept) lapse(now time.Time) bool {
	if k.State != Open || now.Before(k.ends) {
		return false
	}
	k.finish(Unverified, k.deadline(Finish).Due, ResultsLetter)
	k.History = append(k.History, Event{Step: Lapsed, At: k.ends, By: product})
	return true
}

// asOf returns the dispute as it stands at a moment, whether or not the job has come to it.
func (k *kept) asOf(now time.Time) Dispute {
	later := *k
	later.Deadlines, later.History = slices.Clone(k.Deadlines), slices.Clone(k.History)
	later.lapse(now)
	d := later.Dispute
	d.Record = record.Ref{Source: k.home.Source, ID: k.item.ID}
	for _, deadline := range d.Deadlines {
		if deadline.Met == "" && (d.Due == "" || deadline.Due < d.Due) {
			d.Due, d.Next = deadline.Due, deadline.Duty
		}
	}
	d.Overdue = d.Due != "" && d.Due < calendar.Of(now)
	return d
}
