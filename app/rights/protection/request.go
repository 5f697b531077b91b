package protection

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/matching/record"
	"namesake/matching/words"
)

// Action is what to do with a protection.
type Action string

const (
	// Place puts one in place. It renews an alert, and cuts short the lifting of a freeze.
	Place Action = "place"
	// Lift sets a freeze aside for some days.
	Lift Action = "lift"
	// End removes a freeze or an alert, or rescinds a block.
	End Action = "end"
)

// Reason is one of those for which a block may be rescinded (15 USC 1681c-2(c)). Stores keep these words.
type Reason string

// The reasons.
const (
	InError           Reason = "error"
	Misrepresentation Reason = "misrepresentation"
	Benefit           Reason = "benefit"
)

// Reasons lists every reason.
var Reasons = []Reason{InError, Misrepresentation, Benefit}

// Request places, lifts or ends a protection.
type Request struct {
	Action Action `json:"action"`
	// Record is any of the consumer's. To lift or end a protection, its ID may be given in place of Record and Kind.
	Record record.Ref `json:"record,omitzero"`
	Kind   Kind       `json:"kind,omitempty"`
	ID     string     `json:"protection_id,omitempty"`
	// From and Until are the first and the last day of a lifting, as 2027-01-31. Without From it starts now.
	From  string `json:"from,omitempty"`
	Until string `json:"until,omitempty"`
	// Phone is an alert's call-back number.
	Phone string `json:"phone,omitempty"`
	// Items are the records to block. A block also needs all the Papers, and an extended alert the theft report.
	Items []record.Ref `json:"items,omitempty"`
	Papers
	// Reason is needed to rescind a block.
	Reason Reason `json:"reason,omitempty"`
}

// Query asks for the protections of the consumer who has a record, or else for everyone's.
type Query struct {
	Record record.Ref `json:"record,omitzero"`
}

const (
	longestPaper = 500
	mostItems    = 50
)

// Check refuses a request that is incomplete, or has what its action would ignore.
func (r *Request) Check() error {
	switch {
	case !slices.Contains([]Action{Place, Lift, End}, r.Action):
		return errors.New("the action is one of place, lift and end")
	case r.ID != "" && r.Action == Place, r.ID == "" && r.Record.ID == "":
		return errors.New("name the consumer by one of their records")
	case r.ID == "" && !slices.Contains(Kinds, r.Kind):
		return errors.New("the kind is one of freeze, initial_alert, extended_alert, active_duty_alert and block")
	case r.Action != Lift && r.From+r.Until != "":
		return errors.New("only the lifting of a freeze has a first and a last day")
	case r.Phone != "" && !r.Kind.IsAlert():
		return errors.New("only an alert has a call-back number")
	case len(r.Items) > 0 && r.Kind != Block:
		return errors.New("only a block has items")
	case max(len(r.Proof), len(r.TheftReport), len(r.Statement)) > longestPaper:
		return fmt.Errorf("describe each paper in at most %d characters", longestPaper)
	case len(r.Items) > mostItems:
		return fmt.Errorf("one block takes at most %d records", mostItems)
	case r.Action == Place:
		return r.checkPapers()
	}
	return nil
}

func (r *Request) checkPapers() error {
	var missing []string
	need := func(given, what string) {
		if strings.TrimSpace(given) == "" {
			missing = append(missing, what)
		}
	}
	if r.Kind == Block || r.Kind == ExtendedAlert {
		need(r.TheftReport, "an identity theft report")
	}
	if r.Kind == Block {
		need(r.Proof, "proof of the consumer's identity")
		need(r.Statement, "the consumer's statement that the transactions are not theirs")
		if len(r.Items) == 0 {
			missing = append(missing, "the records to block")
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("an %s needs %s", strings.ToLower(r.Kind.Title()), words.List(missing))
	}
	return nil
}

// Period returns the moments at which a lifting starts and stops. Days are those of this computer's time zone.
func (r *Request) Period(now time.Time) (from, until time.Time, err error) {
	last, err := time.ParseInLocation(time.DateOnly, r.Until, time.Local)
	if err != nil {
		return from, until, errors.New("give the last day on which the freeze is lifted, as YYYY-MM-DD")
	}
	from, until = now, last.AddDate(0, 0, 1)
	if r.From != "" {
		first, err := time.ParseInLocation(time.DateOnly, r.From, time.Local)
		if err != nil {
			return from, until, errors.New("give the first day on which the freeze is lifted as YYYY-MM-DD")
		}
		if first.After(now) {
			from = first
		}
	}
	if !until.After(from) {
		return from, until, errors.New("the last day of the lifting is past, or is before its first")
	}
	return from, until, nil
}
