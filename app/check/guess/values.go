package guess

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Value is one thing that was typed, as it reads.
type Value struct {
	// Column is the form's name for it, such as dob.
	Column string
	Text   string
}

// The columns that tell one applicant's forms from another's.
const (
	firstName = "first_name"
	lastName  = "last_name"
	birthDate = "dob"
	taxID     = "tax_id"
)

// valuesOf returns every value of a form that is compared with a record's.
func valuesOf(form *normalise.Identity) []Value {
	values := make([]Value, 0, 12)
	add := func(column string, parts ...string) {
		value := Value{column, strings.TrimSpace(strings.Join(parts, " "))}
		if value.Text != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if form.Born.Known() {
		add(birthDate, form.Born.String())
	}
	add(taxID, form.TaxID.Digits)
	for _, name := range form.Names {
		add(firstName, name.Given)
		add("middle_name", name.Middle...)
		add(lastName, name.Family...)
		add("suffix", name.Generation)
	}
	for _, company := range form.Companies {
		add("company", company.Words...)
	}
	for _, a := range form.Addresses {
		add("address", a.Number, a.Direction, a.Street, a.Building, a.Floor, a.Unit, a.Subunit, a.Box, a.Extra)
		add("city", a.City)
		add("state", a.State)
		add("zip", a.ZIP)
	}
	for field := range record.PlainFields {
		for _, value := range *form.List(field) {
			add(field.Field().Column, value)
		}
	}
	return values
}

func (t *Try) repeats(other *Try) bool {
	return t.User == other.User && slices.Equal(t.Values, other.Values)
}

// shares reports whether two tries have a value of a column in common.
func (t *Try) shares(other *Try, column string) bool {
	return slices.ContainsFunc(t.Values, func(value Value) bool {
		return value.Column == column && slices.Contains(other.Values, value)
	})
}

// A form may give a few former addresses or names, which are not guesses.
const mostFormerValues = 4

// overLimit returns a column of which some tries have more different values than a limit, or nothing.
func overLimit(tries []*Try, limit int) (column string) {
	seen, counts := map[Value]bool{}, map[string]int{}
	for _, try := range tries {
		for _, value := range try.Values {
			if seen[value] {
				continue
			}
			seen[value] = true
			counts[value.Column]++
			if counts[value.Column] > limit && counts[value.Column] > limit+formerValues(tries, value.Column) {
				return value.Column
			}
		}
	}
	return ""
}

// mostOfOneColumn is a quick ceiling on how many different values some tries give for any one column.
func mostOfOneColumn(tries []*Try) (most int) {
	for _, try := range tries {
		own := 0
		for i, value := range try.Values {
			own = max(own, countColumn(try.Values[i:], value.Column))
		}
		most += own
	}
	return most
}

func countColumn(values []Value, column string) (count int) {
	for _, value := range values {
		if value.Column == column {
			count++
		}
	}
	return count
}

func countValues(tries []*Try, column string) int {
	seen := map[Value]bool{}
	for _, try := range tries {
		for _, value := range try.Values {
			if value.Column == column {
				seen[value] = true
			}
		}
	}
	return len(seen)
}

// formerValues returns how many values of a column, beyond one, every try that fills it gives.
func formerValues(tries []*Try, column string) int {
	fewest := mostFormerValues
	for _, try := range tries {
		if count := countColumn(try.Values, column); count > 0 {
			fewest = min(fewest, count-1)
		}
	}
	return fewest
}
