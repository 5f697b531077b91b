package lesson

import (
	"fmt"
	"math"

	"namesake/matching/answer"
	"namesake/matching/words"
)

// Every step draws a record's figures from here, and the lessons' claims are tested against the same.

// Score writes the record's score.
func (r *Row) Score() string { return answer.Score(r.Candidate.Score, r.Candidate.Unit) }

// Ledger returns the bars of the record's score.
func (r *Row) Ledger() answer.Ledger { return answer.LedgerOf(r.Candidate) }

// SharedKeys counts the form's own keys that lead to the record, and then those of a wider or a second look.
func (r *Row) SharedKeys() string {
	var later int
	for _, key := range r.Keys {
		if key.WiderLook || key.SecondLook {
			later++
		}
	}
	switch own := len(r.Keys) - later; {
	case len(r.Keys) == 0:
		return "no key"
	case later == 0:
		return words.Count(own, "key")
	case own == 0:
		return words.Count(later, "key") + " on a later look"
	default:
		return fmt.Sprintf("%s, then %d more", words.Count(own, "key"), later)
	}
}

// KeysWorth writes what stage 1 ranks the record by, which is nothing if only a later look found it.
func (r *Row) KeysWorth() string {
	if r.FirstWorth == 0 {
		return ""
	}
	return fmt.Sprintf("worth %.4g", math.Round(r.FirstWorth*100)/100)
}
