package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// orders returns every order of some things.
func orders[T any](things []T) (all [][]T) {
	if len(things) <= 1 {
		return [][]T{things}
	}
	for i := range things {
		for _, rest := range orders(slices.Concat(things[:i], things[i+1:])) {
			all = append(all, slices.Concat(things[i:i+1], rest))
		}
	}
	return all
}

// layouts writes features, each of which is HEADING=VALUE pairs, as Senzing's JSON, flat JSON and a table.
func layouts(features []string) map[string]string {
	var objects, pairs, headings, values []string
	for _, feature := range features {
		first := len(pairs)
		for cell := range strings.FieldsSeq(feature) {
			heading, value, _ := strings.Cut(cell, "=")
			headings, values = append(headings, heading), append(values, value)
			pairs = append(pairs, fmt.Sprintf("%q: %q", heading, value))
		}
		objects = append(objects, "{"+strings.Join(pairs[first:], ", ")+"}")
	}
	return map[string]string{
		"senzing.jsonl": `{"FEATURES": [` + strings.Join(objects, ", ") + "]}",
		"flat.jsonl":    "{" + strings.Join(pairs, ", ") + "}",
		"table.csv":     strings.Join(headings, ",") + "\n" + strings.Join(values, ","),
	}
}

func TestTheTaxIDIsTheSameInEveryOrderAndLayout(t *testing.T) {
	const person, russian = "NAME_FULL=Quill", "TAX_ID_TYPE=INN TAX_ID_NUMBER=7744001497 TAX_ID_COUNTRY=RU"
	const canadian = "TAX_ID_NUMBER=130692544 TAX_ID_COUNTRY=CA"
	for _, c := range []struct{ holder, numbers, taxID, documents string }{
		{person, "SSN_NUMBER=531-27-6408;" + russian, "531-27-6408", "7744001497"},
		{person, "SSN_NUMBER=531276408;" + russian + ";" + canadian, "531276408", "130692544 7744001497"},
		{person, "TAX_ID_NUMBER=531276408 TAX_ID_COUNTRY=US;" + russian, "531276408", "7744001497"},
		{person, "TIN=531276408;" + canadian, "531276408", "130692544"},
		{person, "SSN=531276408;TAX_ID_COUNTRY=MX", "531276408", ""},
		{person, "TIN=531276408;FOREIGN_TIN_COUNTRY=MX", "531276408", ""},
		{person, canadian, "", "130692544"},
		{person, "SSN=531276408;EIN=843391027;" + russian, "531276408", "7744001497"},
		{"NAME_ORG=Acme", "SSN=531276408;TAX_ID=84-3391027", "84-3391027", ""},
		{person, "SSN=000-00-0000;ITIN=912-70-4455", "912-70-4455", ""},
		{person, "SSN=XXX-XX-6408;TIN=531276408", "531276408", ""},
		{person, "SSN=531276408;DOCUMENT=607-25-3391", "531276408", ""},
		{person, "DOCUMENT=531-27-6408;PASSPORT_NUMBER=488213907 PASSPORT_COUNTRY=US", "531-27-6408", "488213907"},
		{person, "NATIONAL_ID_NUMBER=531276408 NATIONAL_ID_COUNTRY=USA;" + russian, "531276408", "7744001497"},
		{person, "OTHER_ID_NUMBER=531276408 OTHER_ID_TYPE=SSN", "531276408", ""},
	} {
		for _, features := range orders(append(strings.Split(c.numbers, ";"), c.holder)) {
			for name, text := range layouts(features) {
				rows, err := tryRead(t, write(t, name, text), Options{})
				if err != nil || len(rows) != 1 {
					t.Fatalf("%s: %v", text, err)
				}
				got := rows[0].Record
				if got.TaxID != c.taxID || strings.Join(got.Documents, " ") != c.documents {
					t.Errorf("%s\ngives the tax ID %q and the documents %q", text, got.TaxID, got.Documents)
				}
				for _, column := range got.Other {
					if mayBeTaxID(column.Value) {
						t.Errorf("%s\nkeeps %v whole", text, column)
					}
				}
			}
		}
	}
}
