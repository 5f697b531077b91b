package filecheck

import (
	"slices"

	"namesake/matching/answer"
)

// Standing sorts a file's answers by how soon someone must look at them. The most urgent is least.
type Standing int

// The standings. Only an answer that is all clear is Clear.
const (
	Hold Standing = iota
	High
	Medium
	NotChecked
	FollowUp
	Low
	Clear
	// Standings is how many there are.
	Standings
)

var standingWords = [Standings]string{
	"Hold", "High risk", "Medium risk", "Not checked", "Risk unknown", "Low risk", "No flags",
}

func (s Standing) String() string { return standingWords[s] }

// StandingOf returns an answer's standing.
func StandingOf(a *answer.Answer) Standing {
	switch {
	case a.Error != "":
		return NotChecked
	case a.Risk == answer.Hold:
		return Hold
	case a.Risk == answer.High:
		return High
	case a.Risk == answer.Medium:
		return Medium
	case slices.ContainsFunc(a.Parties, func(party answer.Answer) bool { return party.Error != "" }):
		return NotChecked
	case a.AllClear():
		return Clear
	case a.Risk == answer.Low && a.Pending() == "":
		return Low
	}
	return FollowUp
}
