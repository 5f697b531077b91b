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
		"JOHN & MARY HALE":                       "[John HALE] [] + [Mary HALE] []",
		"John Q and/or Mary L Hale":              "[John Q HALE] [] + [Mary L HALE] []",
		"HALE, JOHN & MARY":                      "[John HALE] [] + [Mary HALE] []",
		"ROBERT VOSS OR ANN QUILL JTWROS":        "[Robert VOSS] [] + [Ann QUILL] []",
		"Ann Quill POD Tom Voss":                 "[Ann QUILL] [] + [Tom VOSS] []",
		"Mr & Mrs John Hale":                     "[John HALE] []",
		"Ben Or Levy":                            "[Ben Or LEVY] []",
		"NGUYEN, THANH TTEE":                     "[Thanh NGUYEN] []",
		"Ann Quill Trustee U/A DTD 1/2/99":       "[Ann QUILL] []",
		"Ann Quill Revocable Living Trust":       "[Ann QUILL] []",
		"ESTATE OF HAROLD VOSS":                  "[Harold VOSS] []",
		"Ann Quill dba Quill Plumbing":           "[Ann QUILL] [Quill Plumbing]",
		"Acme Tools, L.L.C.":                     "[] [Acme Tools (LLC)]",
		"Anna Pod Smith":                         "[Anna Pod SMITH] []",
		"Rojas Quintero, Maria Isabel TTEE":      "[Maria Isabel ROJAS QUINTERO] []",
		"Ann Quill IRA":                          "[Ann QUILL] []",
		"PETER LUND, GRETA LUND":                 "[Peter LUND] [] + [Greta LUND] []",
		"Ann Quill/Tom Voss":                     "[Ann QUILL] [] + [Tom VOSS] []",
		"Ann Quill; Tom Voss":                    "[Ann QUILL] [] + [Tom VOSS] []",
		"ANN QUILL C/O TOM VOSS":                 "[Ann QUILL] [] + [Tom VOSS] []",
		"ANN QUILL, TOM VOSS POA":                "[Ann QUILL] [] + [Tom VOSS] []",
		"ANN QUILL BY TOM VOSS GUARDIAN":         "[Ann QUILL] [] + [Tom VOSS] []",
		"TOM VOSS CUST FOR ANN QUILL UTMA":       "[Ann QUILL] [] + [Tom VOSS] []",
		"ESTATE OF ANN QUILL, TOM VOSS EXECUTOR": "[Ann QUILL] [] + [Tom VOSS] []",
		"TOM VOSS EXECUTOR ESTATE OF ANN QUILL":  "[Ann QUILL] [] + [Tom VOSS] []",
		"VOSS FAMILY TRUST ANN QUILL TRUSTEE":    "[Ann QUILL] []",
		"Nguyen Thi Lan":                         "[Lan Thi NGUYEN] []",
		"Brandon Corp":                           "[Brandon CORP] []",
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
		{Full: "O-I Glass, Inc. /DE/"}:              "[] [Oi Glass (INC)]",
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
