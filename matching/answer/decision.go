package answer

import (
	"time"

	"namesake/matching/words"
)

// Ruling is what a person decided.
type Ruling string

// Two sides are one person, are two, or cannot be told; or the first is using the second's identity.
// A record alone can be disputed.
const (
	RuledSame      Ruling = "same"
	RuledDifferent Ruling = "different"
	RuledUnsure    Ruling = "unsure"
	RuledImpostor  Ruling = "impostor"
	RuledDisputed  Ruling = "disputed"
)

// RulingsOnPairs lists the rulings that have two sides.
var RulingsOnPairs = []Ruling{RuledSame, RuledDifferent, RuledUnsure, RuledImpostor}

// Parts reports whether the ruling says that its two sides are two people.
func (r Ruling) Parts() bool { return r == RuledDifferent || r == RuledImpostor }

// DecisionSummary is a ruling that an answer honors.
type DecisionSummary struct {
	ID     string    `json:"decision_id"`
	Ruling Ruling    `json:"ruling"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	// Bank is set if a member bank made it. It then holds only in that bank's checks.
	Bank string `json:"bank,omitempty"`
	// Statement is what the consumer says of a disputed record.
	Statement string `json:"statement,omitempty"`
}

// Day returns the day of the decision, in words.
func (d *DecisionSummary) Day() string { return words.Day(d.At) }
