// Package protection keeps the freezes, alerts and identity-theft blocks that consumers ask for, and applies them to
// checks. Package protect places and ends them.
//
// A protection is a value of its own that holds who its consumer is, so no change to a record can remove it.
// A note leads to it from that person's search keys, and is found in the look that a check makes anyway.
package protection

import (
	"time"

	"namesake/matching/record"
	"namesake/matching/words"
)

// Kind is what a consumer asked for. Stores keep these words.
type Kind string

// The kinds.
const (
	Freeze          Kind = "freeze"
	InitialAlert    Kind = "initial_alert"
	ExtendedAlert   Kind = "extended_alert"
	ActiveDutyAlert Kind = "active_duty_alert"
	Block           Kind = "block"
)

// Kinds lists every kind.
var Kinds = []Kind{Freeze, InitialAlert, ExtendedAlert, ActiveDutyAlert, Block}

// alertYears is how long each alert lasts (15 USC 1681c-1).
var alertYears = map[Kind]int{InitialAlert: 1, ExtendedAlert: 7, ActiveDutyAlert: 1}

var titles = map[Kind]string{
	Freeze: "Security freeze", InitialAlert: "Initial fraud alert", ExtendedAlert: "Extended fraud alert",
	ActiveDutyAlert: "Active duty alert", Block: "Identity-theft block",
}

// Title names the kind for people to read.
func (k Kind) Title() string { return titles[k] }

// Years is how long an alert lasts, and 0 for what never expires.
func (k Kind) Years() int { return alertYears[k] }

// IsAlert reports whether it is one of the three alerts.
func (k Kind) IsAlert() bool { return k.Years() > 0 }

// State is how a protection stands at some moment.
type State string

// The states. Only a freeze is ever Lifted, and only an alert Expired.
const (
	Standing State = "standing"
	Lifted   State = "lifted"
	Expired  State = "expired"
	Ended    State = "ended"
)

// Protection is one freeze, alert or block.
type Protection struct {
	ID   string `json:"protection_id"`
	Kind Kind   `json:"kind"`
	// State is as of when it was read.
	State State `json:"state"`
	// Name and Records are the consumer's.
	Name     string       `json:"name"`
	Records  []record.Ref `json:"records"`
	PlacedAt time.Time    `json:"placed_at,omitzero"`
	PlacedBy string       `json:"placed_by"`
	Expires  time.Time    `json:"expires,omitzero"`
	// Phone is the number that an alert tells banks to call.
	Phone string `json:"phone,omitempty"`
	// A freeze is lifted from the moment LiftedFrom, and is back at the moment LiftedUntil.
	LiftedFrom  time.Time `json:"lifted_from,omitzero"`
	LiftedUntil time.Time `json:"lifted_until,omitzero"`
	EndedAt     time.Time `json:"ended_at,omitzero"`
	EndedBy     string    `json:"ended_by,omitempty"`
	// Reason is why a block was rescinded.
	Reason Reason `json:"reason,omitempty"`
	// Items are the records that a block keeps out.
	Items []record.Ref `json:"items,omitempty"`
	Papers
}

// Papers say, each in a few words, what a consumer handed in.
type Papers struct {
	Proof       string `json:"proof_of_identity,omitempty"`
	TheftReport string `json:"theft_report,omitempty"`
	// Statement is the consumer's, that the items come from no transaction of theirs.
	Statement string `json:"statement,omitempty"`
}

// StateAt returns how it stands at a moment.
func (p *Protection) StateAt(now time.Time) State {
	switch {
	case !p.EndedAt.IsZero():
		return Ended
	case !p.Expires.IsZero() && !now.Before(p.Expires):
		return Expired
	case !now.Before(p.LiftedFrom) && now.Before(p.LiftedUntil):
		return Lifted
	}
	return Standing
}

// IsOver reports whether it has ended or expired.
func (p *Protection) IsOver() bool { return p.State == Ended || p.State == Expired }

// OverAt is when it ended, or else when it expires.
func (p *Protection) OverAt() time.Time {
	if p.EndedAt.IsZero() {
		return p.Expires
	}
	return p.EndedAt
}

// LastLiftedDay is the day at whose end a lifted freeze comes back.
func (p *Protection) LastLiftedDay() time.Time { return p.LiftedUntil.Add(-time.Second) }

// Standing says in a few words how it stands.
func (p *Protection) Standing() string {
	day := func(at time.Time) string { return words.Day(at.Local()) }
	switch {
	case p.State == Ended && p.Kind == Block:
		return "Rescinded on " + day(p.EndedAt)
	case p.State == Ended:
		return "Removed on " + day(p.EndedAt)
	case p.State == Expired:
		return "Expired on " + day(p.Expires)
	case p.State == Lifted:
		return "Lifted through " + day(p.LastLiftedDay())
	case p.LiftedFrom.After(time.Now()):
		return "In place, and to be lifted from " + day(p.LiftedFrom) + " through " + day(p.LastLiftedDay())
	case p.PlacedAt.IsZero():
		return "In place, as reported by " + p.PlacedBy
	case p.Kind.IsAlert():
		return "In place until " + day(p.Expires)
	}
	return "In place since " + day(p.PlacedAt)
}
