package normalise

import (
	"slices"
	"time"

	"namesake/matching/record"
)

// DoubtKind says in what way a reading falls short of what was typed.
type DoubtKind uint8

const (
	// Unread is a value that was not understood, in whole or in part.
	Unread DoubtKind = iota
	// OtherParty is a person or company that is named besides the one that is looked for.
	OtherParty
	// Partial is a value that was understood, but is too little to rely on.
	Partial
)

// Doubt is something on an applicant's form that its reading does not account for.
type Doubt struct {
	record.Problem
	Kind DoubtKind
}

// Doubts lists what on an applicant's form would be lost or misread in a check.
func Doubts(applicant *record.Applicant, today time.Time) []Doubt {
	written := &applicant.Identity
	r := newReader(textSize(written))
	id := r.identity(written)
	r.checkBorn(id.Born, today)
	var doubts []Doubt
	for _, problem := range slices.Concat(applicant.Unused, r.problems) {
		doubts = append(doubts, Doubt{problem, Unread})
	}
	if id.Others != nil && len(id.Others.Names) > 0 {
		doubts = append(doubts, Doubt{record.Problem{Column: "name", Cause: errSeveralPeople.Error()}, OtherParty})
	}
	return doubts
}
