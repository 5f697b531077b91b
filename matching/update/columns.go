// Package update says what a row of a bank's file makes of the record that is on file under its ID.
package update

import (
	"maps"
	"slices"

	"namesake/matching/record"
)

// Columns says what a row has columns for, whether or not they hold values. Fields go by their own headings.
type Columns struct {
	// Fields lists those that the row speaks for, such as tax_id and city.
	Fields []string `json:"fields,omitempty"`
	// Kinds tells apart the columns of each field that has several values.
	Kinds Kinds `json:"kinds,omitempty"`
	// Ticks lists, for a field that has only columns of yes and no, what each stands for.
	Ticks map[string][]string `json:"ticks,omitempty"`
	// Headings are those of all the columns, whether they are read or only kept.
	Headings []string `json:"headings,omitempty"`
}

// Kinds lists the kinds of column under each field: for phone, perhaps home and mobile. A plain Phone is "".
type Kinds map[string][]string

// EveryKind is the kind of a JSON list, which holds all of its field's values.
const EveryKind = "*"

// Add returns the kinds that a source has sent, once it has sent some more.
func (k Kinds) Add(given Kinds) Kinds {
	sum := Kinds{}
	maps.Copy(sum, k)
	for field, kinds := range given {
		// A plain Phone stands for the only phone that a source has, whatever its heading was.
		if len(k[field]) == 1 && slices.Equal(kinds, []string{""}) || slices.Contains(kinds, EveryKind) {
			continue
		}
		all := slices.Concat(k[field], kinds)
		slices.Sort(all)
		sum[field] = slices.Compact(all)
	}
	return sum
}

// HasNames reports whether there is a column for a person's or a company's name.
func (c *Columns) HasNames() bool {
	return c.Kinds[record.NameField.Column] != nil || c.Kinds[record.CompanyField.Column] != nil
}

// SayWho reports whether there is a column for a name, a birth date or an ID number.
func (c *Columns) SayWho() bool {
	return c.HasNames() || c.has(record.BirthDateField.Column) || c.has(record.TaxIDField.Column) ||
		c.has(record.Document.Field().Column)
}

func (c *Columns) has(field string) bool { return slices.Contains(c.Fields, field) }

// covers reports whether the columns speak for every value that a record holds of a field, given the kinds of
// column that its source has sent. A store keeps no note of which column gave which value.
func (c *Columns) covers(field string, held int, sent Kinds) bool {
	given, usual := c.Kinds[field], sent[field]
	switch {
	case slices.Contains(given, EveryKind):
		return true
	case len(usual) <= 1 && slices.Contains(given, "") || len(usual) == 0 && len(given) > 1:
		return len(usual) == 1 || held <= len(given)
	}
	isMissing := func(kind string) bool { return !slices.Contains(given, kind) }
	return len(usual) > 0 && !slices.ContainsFunc(usual, isMissing)
}
