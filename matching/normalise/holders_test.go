package normalise

import (
	"fmt"
	"testing"

	"namesake/matching/record"
)

// parties writes an identity's people and companies, and after a + its others.
func parties(id *Identity) string {
	text := fmt.Sprint(id.Names, id.Companies)
	if id.Others != nil {
		text += " + " + parties(id.Others)
	}
	return text
}

func TestTheTitlesOfAccounts(t *testing.T) {
	for written, want := range map[string]string{
		"JOHN & MARY HALE":                 "[John HALE] [] + [Mary HALE] []",
		"John Q and/or Mary L Hale":        "[John Q HALE] [] + [Mary L HALE] []",
		"HALE, JOHN & MARY":                "[John HALE] [] + [Mary HALE] []",
		"ROBERT VOSS OR ANN QUILL JTWROS":  "[Robert VOSS] [] + [Ann QUILL] []",
		"Ann Quill POD Tom Voss":           "[Ann QUILL] [] + [Tom VOSS] []",
		"Mr & Mrs John Hale":               "[John HALE] []",
		"Ben Or Levy":                      "[Ben Or LEVY] []",
		"NGUYEN, THANH TTEE":               "[Thanh NGUYEN] []",
		"Ann Quill Trustee U/A DTD 1/2/99": "[Ann QUILL] []",
		"Ann Quill Revocable Living Trust": "[Ann QUILL] []",
		"ESTATE OF HAROLD VOSS":            "[Harold VOSS] []",
		"Ann Quill dba Quill Plumbing":     "[Ann QUILL] [Quill Plumbing]",
		"Acme Tools, L.L.C.":               "[] [Acme Tools (LLC)]",
		"Brandon Corp":                     "[Brandon CORP] []",
	} {
		id := Of(&record.Identity{Names: []record.Name{{Full: written}}, BirthDate: "1970-05-06"})
		if got := parties(&id); got != want {
			t.Errorf("%q is read as %s, want %s", written, got, want)
		}
	}
}

func TestWithNoBirthDateANameMayBeACompanys(t *testing.T) {
	for written, want := range map[record.Name]string{
		{Full: "73058 Inc"}:                         "[] [73058 (INC)]",
		{Last: "ACME TOOLS LLC"}:                    "[] [Acme Tools (LLC)]",
		{Full: "Heron Airlines"}:                    "[] [Heron Airlines]",
		{Full: "Hale & Voss"}:                       "[] [Hale Voss]",
		{Full: "Anna Church"}:                       "[Anna CHURCH] [] + [] [Anna Church]",
		{Full: "Anna Quill"}:                        "[Anna QUILL] []",
		{First: "John & Mary", Last: "Hale JTWROS"}: "[John HALE] [] + [Mary HALE] []",
	} {
		id := Of(&record.Identity{Names: []record.Name{written}})
		if got := parties(&id); got != want {
			t.Errorf("%q is read as %s, want %s", written, got, want)
		}
	}
}
