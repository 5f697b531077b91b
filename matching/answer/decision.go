package answer

import (
	"time"

	"namesake/matching/words"
)

// Ruling is what a person decided.
type Ruling string

// Two sides are one person, are two, or cannot be told. A record alone can be disputed.
const (
	RuledSame      Ruling = "same"
	RuledDifferent Ruling = "different"
	RuledUnsure    Ruling = "unsure"
	RuledDisputed  Ruling = "disputed"
)

// DecisionSummary is a ruling that an answer honors.
type DecisionSummary struct {
	ID     string    `json:"decision_id"`
	Ruling Ruling    `json:"ruling"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// Day returns the day of the decision, in words.
func (d *DecisionSummary) Day() string { return words.Day(d.At) }
