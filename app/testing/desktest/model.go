package desktest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/onfile/loads"
	"namesake/matching/record"
)

// The model of a bank's records shares no code with the loads that it is compared with.

// cells are a row's values, under their headings.
type cells map[string]string

var (
	// Details change from night to night. The last is a column that is only kept.
	detailColumns = []string{"phone", "email", "amount_owed", "segment"}
	allColumns    = append([]string{"name", "dob", "tax_id"}, detailColumns...)
)

// line is the values in the order of some columns, or nothing where there is no record.
func (c cells) line(columns []string) string {
	if c == nil {
		return ""
	}
	var values []string
	for _, column := range columns {
		values = append(values, c[column])
	}
	return strings.Join(values, ",")
}

func (c cells) equal(other cells) bool { return c.line(allColumns) == other.line(allColumns) }

// cellsOf joins a field's values, so that one too many shows.
func cellsOf(r *record.Record) cells {
	c := cells{
		"dob": r.BirthDate, "tax_id": r.TaxID, "amount_owed": r.Account.AmountOwed,
		"phone": strings.Join(r.Phones, "+"), "email": strings.Join(r.Emails, "+"),
	}
	for _, name := range r.Names {
		c["name"] += name.String()
	}
	for _, column := range r.Other {
		c["segment"] += column.Value
	}
	return c
}

// book holds records under their IDs. Their cells are never changed, so a shallow copy is a snapshot.
type book map[string]cells

func (b book) ids() []string { return slices.Sorted(maps.Keys(b)) }

// nightlyFile is what a bank sends.
type nightlyFile struct {
	columns []string
	rows    []nightlyRow
	full    bool
}

// nightlyRow is a delete marker if it has no cells.
type nightlyRow struct {
	id string
	cells
}

func (f *nightlyFile) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "record_id,action,%s\n", strings.Join(f.columns, ","))
	for _, row := range f.rows {
		if row.cells == nil {
			fmt.Fprintf(&text, "%s,DELETE%s\n", row.id, strings.Repeat(",", len(f.columns)))
		} else {
			fmt.Fprintf(&text, "%s,,%s\n", row.id, row.line(f.columns))
		}
	}
	return text.String()
}

// bank is one source as it ought to stand.
type bank struct {
	// people tells its customers from those who have the same IDs at another bank.
	people int
	// fileName stays when the source is renamed.
	source, fileName string
	book             book
	deleted          book
	customers        int
	// undoable are the loads that have not been undone, oldest first.
	undoable []pastLoad
}

type pastLoad struct {
	id, source    string
	before, after book
}

// apply returns the book after a file, and what the file comes to.
func (k *bank) apply(file *nightlyFile) (after book, counts loads.Counts) {
	after = maps.Clone(k.book)
	named := map[string]bool{}
	for _, row := range file.rows {
		if k.deleted[row.id] != nil {
			continue
		}
		named[row.id] = true
		if row.cells == nil {
			delete(after, row.id)
			continue
		}
		merged := cells{}
		maps.Copy(merged, after[row.id])
		for _, column := range file.columns {
			merged[column] = row.cells[column]
		}
		after[row.id] = merged
	}
	for id := range k.book {
		if file.full && !named[id] {
			delete(after, id)
			counts.Removed++
		}
	}
	for id := range named {
		switch {
		case k.book[id].equal(after[id]):
			counts.Unchanged++
		case k.book[id] == nil:
			counts.Added++
		case after[id] == nil:
			counts.Removed++
		default:
			counts.Changed++
		}
	}
	return after, counts
}

// without returns the book with a load taken back. It is not exact if a later one has changed the same records.
func (k *bank) without(past *pastLoad) (undone book, isExact bool) {
	undone = maps.Clone(k.book)
	for _, id := range slices.Concat(past.before.ids(), past.after.ids()) {
		before, after, now := past.before[id], past.after[id], k.book[id]
		switch {
		case before.equal(after), now.equal(before), k.deleted[id] != nil:
		case !now.equal(after):
			return nil, false
		case before == nil:
			delete(undone, id)
		default:
			undone[id] = before
		}
	}
	return undone, true
}
