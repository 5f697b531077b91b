package answer

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"namesake/matching/words"
)

// Ledger is a breakdown as it is shown: its lines, rounded so that they add up to its total exactly.
type Ledger struct {
	Entries []LedgerLine
	Total   float64
	// Decimals is how many places the weights are rounded to.
	Decimals int
}

// LedgerLine is a field, or an adjustment with a Note in place of one.
type LedgerLine struct {
	Field
	Title, Note string
}

// adjustmentWordings has the title and the note of each kind of adjustment.
var adjustmentWordings = map[AdjustmentKind]struct{ title, note string }{
	Start:         {"Start", "almost everyone on file is someone else"},
	ThroughRecord: {"Other records", "what came through this person's other records"},
	OtherRivals:   {"Other rivals", "the chance of yet another relative or stranger"},
	OtherPeople:   {"Other people", "the form fits someone else on file too"},
}

// LedgerOf lists a candidate's starting value, fields and other adjustments, in that order.
func LedgerOf(c *Candidate) Ledger {
	l := Ledger{Decimals: 1}
	if c.Unit == Points {
		l.Decimals = 2
	}
	var after []LedgerLine
	for _, adjustment := range c.Adjustments {
		wording := adjustmentWordings[adjustment.Kind]
		title := cmp.Or(wording.title, Title(string(adjustment.Kind)))
		line := LedgerLine{Field{Weight: adjustment.Weight}, title, wording.note}
		if adjustment.Kind == Relative {
			line.Title, line.Note = relativeWording(c)
		}
		if adjustment.Kind == Start {
			l.Entries = append(l.Entries, line)
		} else if math.Abs(adjustment.Weight) >= math.Pow10(-l.Decimals)/2 {
			after = append(after, line)
		}
	}
	for _, field := range c.Fields {
		l.Entries = append(l.Entries, LedgerLine{Field: field.Shown(), Title: Title(field.Field)})
	}
	l.Entries = append(l.Entries, after...)
	l.round()
	return l
}

// Stranger is what the closest rival is called when no relative or neighbor fits better.
const Stranger = "a stranger"

func relativeWording(c *Candidate) (title, note string) {
	title, rival := "Could be a relative", c.Rival
	if rival == Stranger {
		rival = "a relative or a neighbor"
	}
	if c.IsCompany() {
		title = "Could be an affiliate"
		if c.Rival == Stranger {
			rival = "a related company"
		}
	}
	return title, rival + " would share some of this too"
}

// round uses the largest remainders, so no weight moves by a whole last place.
func (l *Ledger) round() {
	scale := math.Pow10(l.Decimals)
	remainders, order := make([]float64, len(l.Entries)), make([]int, len(l.Entries))
	var sum, floors float64
	for i := range l.Entries {
		scaled := l.Entries[i].Weight * scale
		floor := math.Floor(scaled)
		l.Entries[i].Weight = floor
		remainders[i] = scaled - floor
		order[i] = i
		sum += scaled
		floors += floor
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

// Span returns the least and greatest of zero, the weights and the total.
func (l Ledger) Span() (least, greatest float64) {
	least, greatest = min(0, l.Total), max(0, l.Total)
	for _, line := range l.Entries {
		least, greatest = min(least, line.Weight), max(greatest, line.Weight)
	}
	return least, greatest
}

// Score writes a candidate's score. A chance is never rounded to certainty.
func Score(score float64, unit Unit) string {
	switch {
	case unit == Points:
		return fmt.Sprintf("%.2f", score)
	case score > 0.999:
		return ">99.9%"
	case score < 0.001:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*score)
}

// Title writes the name of a column, such as first_name or dob, as a heading.
func Title(column string) string {
	if title, special := titles[column]; special || column == "" {
		return title
	}
	return words.Capital(words.Phrase(column))
}

var titles = map[string]string{
	"dob": "Birth date", "tax_id": "Tax ID", "zip": "ZIP", "document": "ID document",
	"record_id": "Record ID", "account_id": "Account ID", "applicant_id": "Applicant ID",
}
