// Package explain turns a judged person into a candidate that a user can read: the values side by
// side, the arithmetic of the score, and the reason in plain words.
package explain

import (
	"math"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/score"
)

// Candidate explains one person of an input, in a store of so many records, as of a day.
func Candidate(
	input *group.Input, person *group.Person, scorer *score.Scorer, records int, asOf time.Time,
) answer.Candidate {
	evidence := &person.Evidence
	breakdown := scorer.Explain(&evidence.Comparison, records)
	isMinor := func(r *group.Reading) bool {
		return !compare.IsCompany(&r.Read) && risk.IsMinor(r.Read.Born, &scorer.Rules().Flags, asOf)
	}
	born, closest := evidence.Comparison[compare.BirthDate].Level, input.Records[person.Members[0].Record]
	candidate := answer.Candidate{
		Verdict: person.Verdict,
		Score:   rounded(score.Of(person.Odds), 1e6),
		Name:    bestWritten(input, person),
		Rival:   relation(breakdown.Rival, born, isMinor(input.Applicant), isMinor(closest)),
		Unit:    breakdown.Unit,
		Fields:  make([]answer.Field, 0, compare.Fields),
		Records: make([]answer.Record, len(person.Members)),
	}
	for i, member := range person.Members {
		shown := answer.Record{Record: *input.Records[member.Record].Written}
		shown.Score = min(rounded(member.Score, 1e6), candidate.Score)
		shown.TaxID = record.MaskTaxID(shown.TaxID)
		candidate.Records[i] = shown
	}
	direct := breakdown.Start + breakdown.Relative
	for field := range compare.Fields {
		found := &evidence.Comparison[field]
		if found.Level == compare.Unknown {
			continue
		}
		direct += breakdown.Fields[field]
		typed, onFile := sideBySide(field, found, input.Applicant, input.Records[evidence.Record[field]])
		candidate.Fields = append(candidate.Fields, answer.Field{
			Field: field.String(), Applicant: typed, OnFile: onFile,
			Level: found.Level.String(), Similarity: found.Similarity(), Weight: rounded(breakdown.Fields[field], 1e4),
		})
	}
	if breakdown.Unit == answer.Bits {
		candidate.Adjustments = adjustments(person, &breakdown, direct)
	}
	candidate.Reason = why(person, &candidate)
	return candidate
}

// adjustments are the rows that take the fields' weights to the person's odds.
func adjustments(person *group.Person, breakdown *score.Breakdown, direct float64) []answer.Adjustment {
	rows := make([]answer.Adjustment, 0, 4)
	for _, row := range [...]answer.Adjustment{
		{Kind: answer.Start, Weight: breakdown.Start},
		{Kind: answer.Relative, Weight: breakdown.Relative},
		{Kind: answer.ThroughRecord, Weight: math.Log2(person.Undisputed) - direct},
		{Kind: answer.OtherPeople, Weight: math.Log2(person.Odds / person.Undisputed)},
	} {
		row.Weight = rounded(row.Weight, 1e4)
		if row.Kind == answer.Start || row.Kind == answer.Relative || math.Abs(row.Weight) >= 0.005 {
			rows = append(rows, row)
		}
	}
	return rows
}

func rounded(value, parts float64) float64 {
	// Adding zero turns a negative zero into a plain one.
	return math.Round(value*parts)/parts + 0
}
