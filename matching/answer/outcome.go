package answer

import "time"

// Outcome is what an investigator tells the officer on closing a case.
type Outcome string

// The outcomes.
const (
	Cleared   Outcome = "cleared"
	AskForID  Outcome = "ask_for_id"
	Confirmed Outcome = "confirmed"
	// Withdrawn is no investigator's: it closes the untouched case of an alert that no longer holds.
	Withdrawn Outcome = "withdrawn"
)

// Outcomes lists the outcomes that an investigator can give.
var Outcomes = []Outcome{Cleared, AskForID, Confirmed}

// String returns the outcome in words.
func (o Outcome) String() string {
	return map[Outcome]string{
		Cleared: "Cleared", AskForID: "Ask for more ID", Confirmed: "Concern confirmed", Withdrawn: "Withdrawn",
	}[o]
}

// ClosedCase says that an investigator has already dealt with all that an answer flags.
type ClosedCase struct {
	ID      string    `json:"case_id"`
	Outcome Outcome   `json:"outcome"`
	At      time.Time `json:"closed_at"`
}

// WasCleared reports whether an investigator has cleared the application.
func (a *Answer) WasCleared() bool { return a.ClosedCase != nil && a.ClosedCase.Outcome == Cleared }
