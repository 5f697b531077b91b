package answer

import (
	"slices"

	"namesake/matching/reason"
	"namesake/matching/record"
)

// Risk is the level of a flag, or of a whole answer.
type Risk string

// Only an answer is ever None or Unknown.
const (
	None    Risk = "none"
	Low     Risk = "low"
	Medium  Risk = "medium"
	High    Risk = "high"
	Hold    Risk = "hold"
	Unknown Risk = "unknown"
)

// Rank orders the levels from None, at 0, to Hold. Anything else is -1.
func (r Risk) Rank() int { return slices.Index([]Risk{None, Low, Medium, High, Hold}, r) }

// Flag is something that should worry the bank.
type Flag struct {
	Code  string `json:"code"`
	Level Risk   `json:"level"`
	// Confirmed is false when the flag holds only if a candidate under review is the applicant,
	// or rests on a closure that may be too old to count or whose facts are in doubt.
	Confirmed bool          `json:"confirmed"`
	Reason    reason.Reason `json:"reason"`
	Records   []record.Ref  `json:"records,omitempty"`
	// Ask is what the officer should ask for, and Say what they may tell the applicant. Neither holds a value on file.
	Ask string `json:"ask,omitempty"`
	Say string `json:"say,omitempty"`
	// Dated is the day, as YYYY-MM-DD, of the latest closure or fraud that it rests on, if that is known.
	Dated string `json:"-"`
}
