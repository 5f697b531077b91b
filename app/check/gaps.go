package check

import (
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

var gapOfDoubt = map[normalise.DoubtKind]answer.GapCode{
	normalise.Unread:     answer.NotUnderstood,
	normalise.OtherParty: answer.PartyNotChecked,
	normalise.Partial:    answer.AskAgain,
}

// newAnswer starts an answer with whatever on the form was not understood, or was not checked.
func newAnswer(applicant *record.Applicant, asOf time.Time) answer.Answer {
	a := answer.Answer{ApplicantID: applicant.ID, Flags: []answer.Flag{}, Candidates: []answer.Candidate{}}
	for _, doubt := range normalise.Doubts(applicant, asOf) {
		a.Gaps = append(a.Gaps, answer.ProblemGap(gapOfDoubt[doubt.Kind], doubt.Problem))
		if doubt.Kind != normalise.Partial {
			a.Problems = append(a.Problems, doubt.Problem)
		}
	}
	return a
}

// noteUnreadHistory adds or removes the gap, since who the applicant may be can change from one ranking to the next.
func (t *Trace) noteUnreadHistory() {
	const reason = "A record has a status, a closure reason, an amount owed, an alert or a like column that could not be read, " +
		"so a flag may be missing."
	a := &t.Answer
	a.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap answer.Gap) bool { return gap.Code == answer.HistoryUnread })
	if t.hasUnreadHistory() {
		a.Gaps = append(a.Gaps, answer.Gap{Code: answer.HistoryUnread, Reason: reason})
	}
}
