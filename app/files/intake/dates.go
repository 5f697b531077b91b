package intake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// DateOrder says which way round a date such as 01/02/2003 is.
type DateOrder string

// The two orders, as --date-order spells them.
const (
	MonthFirst DateOrder = "mdy"
	DayFirst   DateOrder = "dmy"
)

func (o DateOrder) check() error {
	if o != "" && o != MonthFirst && o != DayFirst {
		return fmt.Errorf("--date-order must be %s or %s, not %q", MonthFirst, DayFirst, string(o))
	}
	return nil
}

// InWords returns month-first or day-first.
func (o DateOrder) InWords() string {
	if o == DayFirst {
		return "day-first"
	}
	return "month-first"
}

var dateFields = [...]fieldID{dob, opened, closed, expires, appliedAt, documentExpires}

// dateProof is what a whole file says of the order of its dates.
type dateProof struct {
	searched bool
	// order is the user's, or else is empty where the file proves neither, or both.
	order                DateOrder
	monthFirst, dayFirst tally
	numbering            numberingProof
	// stopsEarly ends the search for proof early, as a preview may.
	stopsEarly bool
}

// tally counts, in each date column, the dates that prove one order.
type tally [fieldCount]int

func (t *tally) total() (sum int) {
	for _, field := range dateFields {
		sum += t[field]
	}
	return sum
}

func (p *dateProof) isEnough(rows int) bool {
	const mostRows, plenty = 100_000, 1000
	return p.stopsEarly && (rows == mostRows || p.monthFirst.total()+p.dayFirst.total() >= plenty)
}

// DateOrder returns the order that the dates read so far depended on, or "" where none did.
func (r *Reader) DateOrder() DateOrder { return r.dates.order }

// orderDates says whether the draft's dates are day-first. The file is searched for proof only once a date
// needs it, so a file of ISO dates is read once.
func (r *Reader) orderDates(ctx context.Context) (dayFirst bool, err error) {
	row := &r.draft
	if row.stated != "" {
		return row.stated == DayFirst, nil
	}
	for _, field := range dateFields {
		if mayBeNumbered(row.single[field]) && !saysNo(row.single[field]) {
			if err := r.searchForProof(ctx); err != nil {
				return false, err
			}
			row.single[field] = r.dates.numbering.rewrite(field, row.single[field])
		}
		proved, matters := orderOf(row.single[field])
		if !matters {
			continue
		}
		if r.options.DateOrder == "" {
			if err := r.searchForProof(ctx); err != nil {
				return false, err
			}
		}
		order, column := r.dates.order, fields[field].Name
		if order == "" {
			order = row.assumed
		}
		switch {
		case order == "" && proved == "":
			row.refuse("%s could be month-first or day-first, and %s; say which with --date-order mdy or --date-order dmy",
				column, r.dates.doubt())
		case order != "" && proved != "" && proved != order:
			cause := fmt.Sprintf("is %s, though the file's dates are %s", proved.InWords(), order.InWords())
			row.problems = append(row.problems, record.Problem{Column: column, Cause: cause})
		}
		dayFirst = order == DayFirst
	}
	return dayFirst, nil
}

func (p *dateProof) doubt() string {
	if p.monthFirst.total() == 0 {
		return "no date in the file settles it"
	}
	return fmt.Sprintf("the file has both (%d month-first, %d day-first)", p.monthFirst.total(), p.dayFirst.total())
}

// searchForProof reads the whole file's dates, once.
func (r *Reader) searchForProof(ctx context.Context) error {
	if r.dates.searched {
		return nil
	}
	rows, _, err := r.startPass()
	if err != nil {
		return r.named(err)
	}
	proof := &r.dates
	var row draft
	for n := 0; !proof.isEnough(n); n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		row.reset()
		_, err := rows.next(&row)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return r.named(err)
		}
		proof.count(&row)
	}
	proof.settle()
	return nil
}

func (p *dateProof) settle() {
	p.searched = true
	p.numbering.settle()
	for _, field := range dateFields {
		if p.numbering.proved[field] != nil {
			p.monthFirst[field], p.dayFirst[field] = 0, 0
		}
	}
	// A few strays don't outweigh a file, but two files joined together have no one order.
	const straysOutnumbered = 3
	switch monthFirst, dayFirst := p.monthFirst.total(), p.dayFirst.total(); {
	case p.order != "":
	case monthFirst > 0 && monthFirst >= straysOutnumbered*dayFirst:
		p.order = MonthFirst
	case dayFirst > 0 && dayFirst >= straysOutnumbered*monthFirst:
		p.order = DayFirst
	}
}

func (p *dateProof) count(row *draft) {
	if row.stated != "" || row.refusal != "" {
		return
	}
	for _, field := range dateFields {
		p.numbering.count(field, row.single[field])
		switch proved, _ := orderOf(row.single[field]); proved {
		case MonthFirst:
			p.monthFirst[field]++
		case DayFirst:
			p.dayFirst[field]++
		}
	}
}

// orderOf returns the order that a date proves, if any, and whether it has anything to do with the order at all.
func orderOf(date string) (proved DateOrder, matters bool) {
	const yearDigits = len("2006")
	if date == "" || len(date) == len(time.DateOnly) && date[yearDigits] == '-' && date[yearDigits+3] == '-' {
		return "", false
	}
	switch normalise.DateOrder(date) {
	case normalise.MonthFirst:
		return MonthFirst, true
	case normalise.DayFirst:
		return DayFirst, true
	}
	// What is no date either way round is reported by the normalizer.
	oneWay, _ := normalise.ParseDate(date, false)
	otherWay, _ := normalise.ParseDate(date, true)
	return "", oneWay != otherWay
}
