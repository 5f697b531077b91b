package intake

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A row may give several ID numbers, in any order, and a record has one tax ID. So the numbers are gathered with
// whatever the row says of them, and sorted out when the row ends.

// idHeading is what a heading says about an ID number.
type idHeading struct {
	// family ties a number to its country and type: it is taxid for both TAX_ID_NUMBER and TAX_ID_COUNTRY.
	family string
	// isCountry and isType mark a kept column that describes a number.
	isCountry, isType bool
}

func readIDHeading(heading string, field fieldID) *idHeading {
	family := Fold(heading)
	switch field {
	case taxID, document:
		for _, ending := range [...]string{"number", "num", "nbr", "no"} {
			family = strings.TrimSuffix(family, ending)
		}
		return &idHeading{family: family}
	case kept, documentType, documentIssuer:
		family, isCountry := strings.CutSuffix(strings.TrimSuffix(family, "code"), "country")
		family, isType := strings.CutSuffix(family, "type")
		if (isCountry || isType) && family != "" {
			return &idHeading{family: family, isCountry: isCountry, isType: isType}
		}
	}
	return nil
}

// idCell is a number that may be the row's tax ID, or a country or a type that describes one.
type idCell struct {
	*idHeading
	claim
	value string
	// object names the nested JSON object that the cell is in.
	object     string
	isDocument bool
	// place is where among the kept columns a number goes if it is not used.
	place int
}

func (d *draft) newIDCell(column *binding, value string, rank int) idCell {
	_, object, _ := strings.Cut(column.usage, nestedMark)
	return idCell{
		idHeading: column.id, claim: claim{column.heading, rank}, value: value,
		object: object, isDocument: column.field == document, place: len(d.other),
	}
}

// mayBeTaxID is true of nine digits, grouped or not.
func mayBeTaxID(value string) bool {
	return len(value) == len("531276408") && isNumber(value) || len(value) == len("12-3456789") && value[2] == '-' ||
		normalise.IsWrittenAsSSN(value)
}

func (d *draft) addIDNumber(column *binding, value string, rank int) {
	d.idNumbers = append(d.idNumbers, d.newIDCell(column, value, rank))
}

// settleIDNumbers gives the row its tax ID. Another country's becomes a document, lest it be flagged as a false SSN,
// and a second American one is kept masked.
func (d *draft) settleIDNumbers() {
	taxIDs := d.idNumbers[:0]
	underTaxHeadings := 0
	for i := range d.idNumbers {
		if !d.idNumbers[i].isDocument {
			underTaxHeadings++
		}
	}
	for _, number := range d.idNumbers {
		switch {
		case !d.isTaxID(&number, underTaxHeadings == 1):
			d.addToList(document, number.value)
		case !slices.ContainsFunc(taxIDs, func(earlier idCell) bool { return earlier.value == number.value }):
			taxIDs = append(taxIDs, number)
		}
	}
	d.idNumbers = d.idNumbers[:0]
	if len(taxIDs) == 0 {
		return
	}
	best := slices.MinFunc(taxIDs, d.compareTaxIDs)
	d.single[taxID] = best.value
	for _, other := range slices.Backward(taxIDs) {
		if other.value != best.value {
			d.keepTaxID(&other, &best)
		}
	}
}

func (d *draft) keepTaxID(other, used *idCell) {
	heading := other.heading
	if other.isDocument {
		heading = fields[taxID].Name
	}
	d.keep(&binding{heading: heading, namesTaxID: true}, other.value)
	last := len(d.other) - 1
	d.other = slices.Insert(d.other[:last], other.place, d.other[last])
	if other.rank == used.rank && !other.isDocument {
		cause := twoValues + ", and the one that best fits the holder is used"
		d.problems = append(d.problems, record.Problem{Column: fields[taxID].Name, Cause: cause})
	}
}

var (
	americanCountries = strings.Fields("us usa 840 unitedstates unitedstatesofamerica " +
		"pr pri puertorico gu gum guam vi vir as asm mp mnp")
	americanTypes = strings.Fields("ssn itin ein fein socialsecurity socialsecuritynumber")
)

// isTaxID says whether a number belongs in the record's tax ID. isAlone says that the row has one
// column of tax IDs, which TAX_ID_COUNTRY is then about, whatever its heading.
func (d *draft) isTaxID(number *idCell, isAlone bool) bool {
	if normalise.IsWrittenAsSSN(number.value) {
		return true
	}
	var american, foreign bool
	for _, note := range d.idNotes {
		isAboutIt := note.family == number.family || isAlone && !number.isDocument && note.family == "taxid"
		switch {
		case note.object != number.object || !isAboutIt:
		case note.isType && slices.Contains(americanTypes, Fold(note.value)):
			return true
		case note.isCountry && slices.Contains(americanCountries, Fold(note.value)):
			american = true
		case note.isCountry:
			foreign = true
		}
	}
	switch {
	case number.isDocument:
		// The United States has no national ID but the SSN.
		return american && number.family == "nationalid"
	case !foreign, number.namesPersonal(), number.namesEmployer():
		return true
	}
	return american && mayBeTaxID(number.value)
}

func (h *idHeading) namesPersonal() bool {
	return strings.Contains(h.family, "ss") && !strings.Contains(h.family, "business") ||
		strings.Contains(h.family, "soc") || strings.Contains(h.family, "itin")
}

func (h *idHeading) namesEmployer() bool { return strings.HasSuffix(h.family, "ein") }

// compareTaxIDs puts first the number that says most, then the better column, then the kind that suits the holder.
func (d *draft) compareTaxIDs(a, b idCell) int {
	readA, readB := a.read(), b.read()
	personFirst := cmp.Compare(b.personalness(readB), a.personalness(readA))
	if len(d.names) == 0 && len(d.list(company)) > 0 || d.isBusiness {
		personFirst = -personFirst
	}
	longerFirst := cmp.Compare(len(readB.Digits), len(readA.Digits))
	return cmp.Or(longerFirst, cmp.Compare(a.columnRank(), b.columnRank()), personFirst)
}

// columnRank puts a column of documents after any of tax IDs.
func (c *idCell) columnRank() int {
	if c.isDocument {
		return rankStandIn + 1
	}
	return c.rank
}

func (c *idCell) read() normalise.TaxID { return normalise.Of(&record.Identity{TaxID: c.value}).TaxID }

// personalness is 1 for a number that is said to be a person's, -1 for an employer's, and otherwise 0.
func (c *idCell) personalness(read normalise.TaxID) int {
	switch {
	case read.Kind == normalise.EIN || c.namesEmployer():
		return -1
	case normalise.IsWrittenAsSSN(c.value) || c.namesPersonal():
		return 1
	}
	return 0
}
