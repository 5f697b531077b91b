package lists

import (
	"cmp"
	"strings"

	"namesake/matching/words"
)

const euList = "EU financial sanctions"

// euGroups lead from what starts a heading, in versions 1.1 and 1.0 of the CSV file, to the XML's element.
var euGroups = map[string]string{
	"namealias": "namealias", "naal": "namealias", "birthdate": "birthdate", "birt": "birthdate",
	"identification": "identification", "iden": "identification", "address": "address", "addr": "address",
	"citizenship": "citizenship", "citi": "citizenship",
}

func euPart(heading string) (group, key string) {
	start, rest, _ := strings.Cut(heading, "_")
	group, key = euGroups[fold(start)], fold(rest)
	if group == "" {
		key = strings.TrimPrefix(fold(heading), "entity")
	}
	// Each value cites the regulation that listed it, in seven columns.
	if strings.HasPrefix(key, "regulation") && (group != "" || key != "regulationprogramme") {
		key = "regulationsummary"
	}
	return group, key
}

// readEUEntry reads a sanctionEntity of the Financial Sanctions Files, or a row with some of its values.
func readEUEntry(b *builder, n *node) {
	b.setDate(n.text("filegenerationdate", "datefile"), true)
	entryType := n.text("subjecttype", "subjecttypeclassificationcode")
	for _, subject := range n.find("subjecttype") {
		entryType = cmp.Or(subject.text("code", "classificationcode"), entryType)
	}
	entry := b.start(n.text("logicalid"), entryType)
	if entry == nil {
		return
	}
	for _, name := range n.find("namealias") {
		weak := name.text("strong") == "false"
		whole, family := name.text("wholename"), name.text("lastname")
		given := words.JoinWith(" ", name.each("firstname", "middlename")...)
		if whole != words.JoinWith(" ", given, family) {
			entry.addName(whole, weak)
		}
		// A lone part beside a whole name is no name of its own.
		if whole == "" || given != "" && family != "" || whole == given+family {
			entry.addNameInParts(given, family, weak)
		}
	}
	for _, birth := range n.find("birthdate") {
		entry.addBirths(euBirths(birth)...)
	}
	for _, document := range n.find("identification") {
		label := document.text("identificationtypedescription", "typedescription", "identificationtypecode", "typecode")
		entry.addNumber(label, document.each("number", "latinnumber")...)
		entry.addName(document.text("nameondocument"), false)
	}
	for _, address := range n.find("address") {
		parts := address.each("number", "street", "pobox", "place", "city", "region", "zipcode")
		entry.addAddress(append(parts, address.text("countrydescription", "country"))...)
	}
	entry.addProgrammes(n.texts("programme", "regulationprogramme")...)
	entry.addRemarks(n.text("remark"))
	n.skip("regulation", "regulationsummary", "regulationlanguage", "logicalid", "entitylogicalid", "countryiso2code")
	b.addRead(entry, n)
}

func euBirths(birth *node) []string {
	day, year := birth.text("birthdate", "date"), birth.text("year")
	birth.skip("day", "dayofmonth", "month", "monthofyear")
	dates := words.Present(cmp.Or(day, year), yearRange(birth.text("yearrangefrom"), birth.text("yearrangeto")))
	circa, calendar := fold(birth.text("circa")), birth.text("calendartype")
	for i := range dates {
		if circa == "true" || circa == "yes" {
			dates[i] = "circa " + dates[i]
		}
		if calendar != "" && fold(calendar) != "gregorian" {
			dates[i] += " (" + calendar + " calendar)"
		}
	}
	return dates
}
