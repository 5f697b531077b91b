package identify

import (
	"slices"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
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
	if _, err := normalise.DocumentExpiry(applicant); err != nil {
		problem := record.Problem{Column: "document_expires", Cause: err.Error()}
		a.Gaps = append(a.Gaps, answer.ProblemGap(answer.NotUnderstood, problem))
		a.Problems = append(a.Problems, problem)
	}
	return a
}

var (
	unreadHistory = answer.Gap{
		Code: answer.HistoryUnread,
		Reason: "A record has a status, a closure reason, an amount owed, an alert or a similar column " +
			"that could not be read, so a flag may be missing.",
	}
	shortTaxID = answer.ProblemGap(answer.AskAgain, record.Problem{
		Column: "tax_id", Cause: "has fewer than nine digits, and was read with zeros in front",
	})
)

// noteGaps adds or removes the gaps that depend on who the applicant is, which can change from one ranking to the next.
func (t *Trace) noteGaps() {
	a := &t.Answer
	a.Gaps = slices.DeleteFunc(slices.Clone(a.Gaps), func(gap answer.Gap) bool {
		return gap == unreadHistory || gap == shortTaxID
	})
	if t.hasUnreadHistory() {
		a.Gaps = append(a.Gaps, unreadHistory)
	}
	// A spreadsheet drops leading zeros, and a typist any digit. Only a record can tell which happened.
	compared := a.Verdict == answer.Match && t.People[0].Evidence.Comparison[compare.TaxID].Level != compare.Unknown
	if !compared && t.Applicant.Read.TaxID.Digits != "" && normalise.IsShortTaxID(t.Applicant.Written.TaxID) {
		a.Gaps = append(a.Gaps, shortTaxID)
	}
}
