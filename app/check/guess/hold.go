package guess

import (
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/reason"
	"namesake/matching/risk"
)

// Hold stops, for a day or until its case is cleared, the checks that point to some targets.
type Hold struct {
	// User went past the limit. Past the bank's limits, the hold is on all of its users.
	User    string
	At      time.Time
	Targets []string
	// Varied says in words what was varied.
	Varied string
	Limit  int
	Case   string
}

func (h *Hold) stops(try *Try) bool {
	if h.Limit == UserLimit && h.User != try.User {
		return false
	}
	return slices.ContainsFunc(h.Targets, func(id string) bool { return try.aimAt(id) != Missed })
}

// Answer returns what stands in for a held check's answer. It keeps only what the form and the watchlists gave.
func (h *Hold) Answer(whole *answer.Answer) answer.Answer {
	why := reason.Say(reason.TooManyTries, reason.Typed(h.Varied))
	held := answer.Answer{
		ApplicantID: whole.ApplicantID, InquiryID: whole.InquiryID, Problems: whole.Problems, Rules: whole.Rules,
		Age: whole.Age, IsCompany: whole.IsCompany,
		Verdict: answer.Review, Candidates: []answer.Candidate{}, Watchlist: whole.Watchlist,
		Flags: []answer.Flag{{Code: risk.Guessing, Level: answer.Hold, Confirmed: true, Reason: reason.Reason{why}}},
	}
	held.Flags = append(held.Flags, risk.Screened(held.Watchlist.Hits)...)
	risk.Conclude(&held)
	return held
}
