package applicant

import (
	"strings"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// reading says how a value was read, or what is wrong with it.
type reading struct {
	text string
	bad  bool
}

func boxOfColumn(column string) box {
	for field := range record.PlainFields {
		if field.Field().Column == column {
			return boxOf(field)
		}
	}
	return map[string]box{
		"name": name, "company": name, "dob": born, "tax_id": taxID, "address": street, "city": zip, "state": zip, "zip": zip,
	}[column]
}

// readings returns what to say under each box. City, state and ZIP share the ZIP's.
func (v *values) readings(today time.Time) [boxCount]reading {
	present, former := *v, values{company: v.company}
	for _, b := range moreBoxes {
		present.text[b] = ""
	}
	former.text[name], former.text[street] = v.at(formerName), v.at(previousAddress)
	all := present.presentReadings(today)
	if !former.isEmpty() {
		past := former.presentReadings(today)
		all[formerName] = past[name]
		all[previousAddress] = reading{
			words.JoinWith(", ", past[street].text, past[zip].text), past[street].bad || past[zip].bad,
		}
	}
	return all
}

// presentReadings is readings for one name and one address.
func (v *values) presentReadings(today time.Time) (all [boxCount]reading) {
	applicant := v.applicant()
	written := applicant.Identity
	id := normalise.Of(&written)
	read := [boxCount]string{
		name:  words.Join(first(id.Names).String(), first(id.Companies).String()),
		taxID: id.TaxID.Kind.String(),
	}
	for field := range record.PlainFields {
		read[boxOf(field)] = strings.Join(*id.List(field), ", ")
	}
	read[boxOf(record.Document)] = strings.ToUpper(read[boxOf(record.Document)])
	read[boxOf(record.Phone)] = words.Phone(first(id.Phones))
	if id.Born.Known() {
		read[born] = words.Day(id.Born.Time())
	}
	if day, err := normalise.DocumentExpiry(&applicant); err == nil && day.Known() {
		read[expires] = words.ShortDay(day.Time())
	}
	line := first(id.Addresses).SpacedLike(first(written.Addresses))
	place := normalise.Address{City: line.City, State: line.State, ZIP: line.ZIP}
	line.City, line.State, line.ZIP = "", "", ""
	read[street], read[zip] = line.String(), place.String()

	for b := range boxCount {
		switch at := hintOf(b); {
		case read[at] != "":
			all[at] = reading{text: read[at]}
		case v.at(b) != "" && (b != street || read[zip] == "") && (b != born || !v.company):
			all[at] = reading{"Counts as unknown", true}
		}
	}
	all[taxID].text = words.Capital(all[taxID].text)
	all[taxID].bad = all[taxID].bad || id.TaxID.Kind == normalise.NeverIssued || id.TaxID.Kind == normalise.Placeholder
	for _, doubt := range normalise.Doubts(&applicant, today) {
		at, text := boxOfColumn(doubt.Column), words.Capital(strings.TrimPrefix(doubt.Cause, "is "))
		all[at] = reading{text, true}
	}
	return all
}

// hintOf returns the box under which a value's reading is shown.
func hintOf(b box) box {
	if b == city || b == state {
		return zip
	}
	return b
}
