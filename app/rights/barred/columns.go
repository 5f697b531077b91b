package barred

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// column is a value of a record that can be corrected.
type column struct {
	// get reads the value so that two ways of writing it are equal.
	get func(*record.Record) string
	set func(*record.Record, string)
}

var columns = map[string]column{
	"account_type":   text(func(r *record.Record) *string { return &r.Account.Type }),
	"status":         text(func(r *record.Record) *string { return &r.Account.Status }),
	"closure_reason": text(func(r *record.Record) *string { return &r.Account.ClosureReason }),
	"alert":          text(func(r *record.Record) *string { return &r.Alert }),
	"tax_id":         text(func(r *record.Record) *string { return &r.TaxID }),
	"opened":         date(func(r *record.Record) *string { return &r.Account.Opened }),
	"closed":         date(func(r *record.Record) *string { return &r.Account.Closed }),
	"dob":            date(func(r *record.Record) *string { return &r.BirthDate }),
	"phone":          list(func(r *record.Record) *[]string { return &r.Phones }),
	"email":          list(func(r *record.Record) *[]string { return &r.Emails }),
	"amount_owed": {
		get: func(r *record.Record) string { return words.Dollars(normalise.History(r).OwedCents) },
		set: func(r *record.Record, value string) { r.Account.AmountOwed = value },
	},
	"name": {
		get: func(r *record.Record) string { return fold(r.Title()) },
		set: func(r *record.Record, value string) { r.Names = oneOrNone(record.Name{Full: value}) },
	},
	"address": {
		get: func(r *record.Record) string { return fold(fmt.Sprint(r.Addresses)) },
		set: func(r *record.Record, value string) { r.Addresses = oneOrNone(record.Address{Line: value}) },
	},
}

func text(field func(*record.Record) *string) column {
	return column{
		get: func(r *record.Record) string { return fold(*field(r)) },
		set: func(r *record.Record, value string) { *field(r) = value },
	}
}

func date(field func(*record.Record) *string) column {
	c := text(field)
	c.get = func(r *record.Record) string { return normalise.ShownDay(*field(r), r.DayFirst) }
	return c
}

func list(field func(*record.Record) *[]string) column {
	return column{
		get: func(r *record.Record) string { return fold(strings.Join(*field(r), "")) },
		set: func(r *record.Record, value string) { *field(r) = oneOrNone(value) },
	}
}

func oneOrNone[T comparable](value T) []T {
	var none T
	if value == none {
		return nil
	}
	return []T{value}
}

// fold keeps only the letters and digits, in lower case.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func valueOf(r *record.Record, name string) string { return columns[name].get(r) }

// Correctable lists the columns that Correct takes.
func Correctable() []string { return slices.Sorted(maps.Keys(columns)) }

// Correct returns a record with some new values, and the columns in which it then differs.
func Correct(r *record.Record, values []record.Column) (corrected record.Record, changed []string, _ error) {
	corrected = *r
	for _, value := range values {
		c, known := columns[value.Name]
		if !known {
			return corrected, nil, fmt.Errorf("the columns that can be corrected are %s", words.List(Correctable()))
		}
		c.set(&corrected, value.Value)
		if c.get(&corrected) != c.get(r) {
			changed = append(changed, value.Name)
		}
	}
	return corrected, changed, nil
}
