package normalise

import (
	"strings"

	"namesake/matching/record"

	"namesake/matching/words"
)

// String shows how a name was read, with the surname in capitals: Robert J SMITH Jr.
func (n Name) String() string {
	generation := strings.ToUpper(n.Generation)
	if n.Generation == "jr" || n.Generation == "sr" {
		generation = capitalised(n.Generation)
	}
	surname := strings.ToUpper(words.JoinWith(" ", n.Family...))
	return words.JoinWith(" ", capitalised(n.Given), capitalised(n.Middle...), surname, generation)
}

// String shows how a company's name was read: Ktr Freight (LLC).
func (c Company) String() string {
	if c.Form == "" {
		return capitalised(c.Words...)
	}
	return capitalised(c.Words...) + " (" + strings.ToUpper(c.Form) + ")"
}

// String shows how an address was read: 91 N Saintebba St, unit 4, Dayton, OH 45402.
func (a Address) String() string {
	number, direction := strings.ToUpper(a.Number), strings.ToUpper(a.Direction)
	street := words.JoinWith(" ", number, direction, capitalised(a.Street, a.StreetType))
	unit := words.JoinWith(", ", labeled("building", a.Building), labeled("floor", a.Floor), labeled("unit", a.Unit),
		labeled("room", a.Subunit))
	box := strings.ToUpper(strings.Replace(a.Box, "box", " box ", 1))
	if number, isPostOffice := strings.CutPrefix(box, "PO"); isPostOffice {
		box = "PO Box " + number
	}
	region := strings.ToUpper(words.JoinWith(" ", a.State, a.ZIP))
	return words.JoinWith(", ", street, unit, box, capitalised(a.City), region)
}

func labeled(label, identifier string) string {
	if identifier == "" {
		return ""
	}
	return label + " " + strings.ToUpper(identifier)
}

// String shows what kind of number a tax ID is, and its last four digits only: SSN ***-**-6408.
func (t TaxID) String() string {
	return words.JoinWith(" ", t.Kind.String(), record.MaskTaxID(t.Digits))
}

// String names the kind as an officer would.
func (k TaxIDKind) String() string {
	return [...]string{
		NoTaxID: "", SSN: "SSN", ITIN: "ITIN", EIN: "EIN",
		LastFour: "last four", NeverIssued: "never issued", Placeholder: "placeholder",
	}[k]
}

func capitalised(parts ...string) string {
	shown := make([]string, len(parts))
	for i, part := range parts {
		shown[i] = words.Capital(part)
	}
	return words.JoinWith(" ", shown...)
}
