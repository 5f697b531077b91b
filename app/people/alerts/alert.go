// Package alerts warns a bank of what has happened to its customers since they were checked.
//
// An alert is kept in the case that it opens, and has that case's ID. So it is written, copied to a replica and
// removed together with the case.
package alerts

import (
	"time"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
)

// Warning is what an alert says to its bank.
type Warning = queue.Warning

// Grounds are what it says to investigators.
type Grounds = queue.Grounds

// Alert is one warning to one bank about one customer, and what has become of it.
type Alert struct {
	ID   string    `json:"alert_id"`
	At   time.Time `json:"at"`
	Bank string    `json:"bank"`
	// Name is the customer's, as the bank has it.
	Name string `json:"name"`
	Warning
	Case    string         `json:"case_id"`
	State   queue.State    `json:"state"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
}

// Of returns the alert of a case that has one.
func Of(c *queue.Case) Alert {
	return Alert{
		ID: c.ID, At: c.At, Bank: c.Bank, Name: c.Name, Warning: *c.Alert, Case: c.ID, State: c.State, Outcome: c.Outcome,
	}
}

// Standing says in a few words what has become of the alert.
func (a *Alert) Standing() string {
	if !a.Withdrawn.IsZero() {
		return answer.Withdrawn.String()
	}
	return (&queue.Referral{State: a.State, Outcome: a.Outcome}).Standing()
}
