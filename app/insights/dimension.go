package insights

import (
	"cmp"
	"slices"

	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/normalise"
)

// Dimension is something to group or filter by.
type Dimension string

// The dimensions of inquiries. An inquiry is in the group of each of its flags. A Period is a Day.
const (
	Bank    Dimension = "bank"
	Branch  Dimension = "branch"
	Officer Dimension = "officer"
	Verdict Dimension = "verdict"
	Risk    Dimension = "risk"
	Flag    Dimension = "flag"
	State   Dimension = "state"
	Kind    Dimension = "kind"
	Period  Dimension = "period"
	Hour    Dimension = "hour"
	Day     Dimension = "day"
	Week    Dimension = "week"
	Month   Dimension = "month"
)

// The dimensions of records. A record is in the group of each Field that it has filled.
const (
	Source        Dimension = "source"
	Status        Dimension = "status"
	ClosureReason Dimension = "closure_reason"
	AmountOwed    Dimension = "amount_owed"
	Alert         Dimension = "alert"
	Field         Dimension = "field"
)

// Dimensions lists what a subject can be grouped and filtered by.
func (s Subject) Dimensions() []Dimension {
	if s == Records {
		return []Dimension{Source, Status, ClosureReason, AmountOwed, Alert, Field}
	}
	return []Dimension{Bank, Branch, Officer, Verdict, Risk, Flag, State, Kind, Period, Hour, Day, Week, Month}
}

// Whose returns the dimension that names the bank of a subject's row.
func (s Subject) Whose() Dimension {
	if s == Records {
		return Source
	}
	return Bank
}

// IsTime reports whether the dimension's keys are periods, which sort as text.
func (d Dimension) IsTime() bool {
	return d == Period || d == Hour || d == Day || d == Week || d == Month
}

// IsSet reports whether a row may be in several of the dimension's groups.
func (d Dimension) IsSet() bool { return d == Flag || d == Field }

var (
	verdicts  = texts(answer.Match, answer.Review, answer.NoFile, answer.TooBroad)
	risks     = texts(answer.None, answer.Low, answer.Medium, answer.High, answer.Hold, answer.Unknown)
	kinds     = texts(inquiry.Application, inquiry.Retyped, inquiry.FellowParty, inquiry.Practice)
	statuses  = []string{"open", "closed"}
	reasons   = texts(normalise.CustomerRequest, normalise.Overdraft, normalise.ReturnedChecks, normalise.Fraud)
	alerts    = texts(normalise.FraudAlert, normalise.Freeze, normalise.Deceased)
	owedBands = []string{"nothing", "under_100", "100_to_499", "500_to_999", "1000_to_4999", "5000_or_more"}
	// owedLimits are the cents at which each band after the first starts.
	owedLimits = []int64{1, 100_00, 500_00, 1000_00, 5000_00}
)

// Values lists a dimension's keys in their natural order, or returns nil where they may be anything.
func (d Dimension) Values() []string {
	switch d {
	case Verdict:
		return verdicts
	case Risk:
		return risks
	case Kind:
		return kinds
	case Status:
		return statuses
	case ClosureReason:
		return reasons
	case Alert:
		return alerts
	case AmountOwed:
		return owedBands
	case Field:
		return fields
	}
	return nil
}

// Compare puts two of the dimension's keys in their natural order.
func (d Dimension) Compare(a, b string) int {
	known := d.Values()
	return cmp.Or(cmp.Compare(slices.Index(known, a), slices.Index(known, b)), cmp.Compare(a, b))
}

func owedBand(cents int64) string {
	band, _ := slices.BinarySearch(owedLimits, cents+1)
	return owedBands[band]
}

func texts[Code ~string](codes ...Code) []string {
	list := make([]string, len(codes))
	for i, code := range codes {
		list[i] = string(code)
	}
	return list
}
