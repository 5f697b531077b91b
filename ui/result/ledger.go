package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"namesake/matching/answer"
	"namesake/ui/words"
)

// Ledger is a breakdown as it is shown: its entries, rounded so that they add up to its total exactly.
type Ledger struct {
	Entries []Entry
	Total   float64
	// Decimals is how many places the weights are rounded to.
	Decimals int
}

// Entry is a field, or an adjustment with a Note in place of one.
type Entry struct {
	answer.Field
	Title, Note string
}

var adjustments = map[answer.AdjustmentKind][2]string{
	answer.Start:         {"Start", "before any field is compared"},
	answer.ThroughRecord: {"Other records", "what came through this person's other records"},
	answer.OtherRivals:   {"Other rivals", "the chance of yet another relative or stranger"},
	answer.OtherPeople:   {"Other people", "the form fits someone else on file too"},
}

// LedgerOf lists a candidate's starting value, fields and other adjustments, in that order.
func LedgerOf(c *answer.Candidate) Ledger {
	l := Ledger{Decimals: 1}
	if c.Unit == answer.Points {
		l.Decimals = 2
	}
	var after []Entry
	for _, adjustment := range c.Adjustments {
		wording := adjustments[adjustment.Kind]
		entry := Entry{answer.Field{Weight: adjustment.Weight}, cmp.Or(wording[0], words.Column(string(adjustment.Kind))), wording[1]}
		if adjustment.Kind == answer.Start {
			l.Entries = append(l.Entries, entry)
		} else if math.Abs(adjustment.Weight) >= math.Pow10(-l.Decimals)/2 {
			after = append(after, entry)
		}
	}
	for _, field := range c.Fields {
		l.Entries = append(l.Entries, Entry{Field: field, Title: words.Column(field.Field)})
	}
	l.Entries = append(l.Entries, after...)
	l.round()
	return l
}

// round uses the largest remainders, so no weight moves by a whole last place.
func (l *Ledger) round() {
	scale := math.Pow10(l.Decimals)
	remainders, order := make([]float64, len(l.Entries)), make([]int, len(l.Entries))
	var sum, floors float64
	for i := range l.Entries {
		scaled := l.Entries[i].Weight * scale
		l.Entries[i].Weight = math.Floor(scaled)
		remainders[i], order[i] = scaled-math.Floor(scaled), i
		sum, floors = sum+scaled, floors+math.Floor(scaled)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for rank, i := range order {
		if float64(rank) < math.Round(sum)-floors {
			l.Entries[i].Weight++
		}
		l.Entries[i].Weight /= scale
	}
	l.Total = math.Round(sum) / scale
}

// Signed writes a weight with its sign.
func (l Ledger) Signed(weight float64) string {
	digits := fmt.Sprintf("%.*f", l.Decimals, math.Abs(weight))
	switch {
	case weight > 0:
		return "+" + digits
	case weight < 0:
		return "−" + digits
	}
	return digits
}

// span returns the least and greatest of zero, the weights and the total.
func (l Ledger) span() (least, greatest float64) {
	least, greatest = min(0, l.Total), max(0, l.Total)
	for _, entry := range l.Entries {
		least, greatest = min(least, entry.Weight), max(greatest, entry.Weight)
	}
	return least, greatest
}
