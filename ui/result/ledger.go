package result

import "namesake/matching/answer"

// Ledger is a breakdown as it is shown.
type Ledger = answer.Ledger

// Entry is a row of a Ledger.
type Entry = answer.Entry

// LedgerOf is answer.LedgerOf.
func LedgerOf(c *answer.Candidate) Ledger { return answer.LedgerOf(c) }

// Score is answer.Score.
func Score(score float64, unit answer.Unit) string { return answer.Score(score, unit) }
