package applicant

import (
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// reading says how a value was read, or what is wrong with it.
type reading struct {
	text string
	bad  bool
}

var boxOfColumn = map[string]box{
	"name": name, "company": name, "dob": born, "tax_id": taxID, "address": street,
	"city": zip, "state": zip, "zip": zip, "phone": phone, "document": document, "email": email,
}

// readings returns what to say under each box. City, state and ZIP share the ZIP's.
func (v *values) readings(today time.Time) (all [boxCount]reading) {
	written := v.identity()
	id := normalise.Of(&written)
	read := [boxCount]string{
		name:  words.Join(first(id.Names).String(), first(id.Companies).String()),
		taxID: id.TaxID.Kind.String(),
		phone: dialled(id.Phones), document: strings.Join(id.Documents, ", "), email: strings.Join(id.Emails, ", "),
	}
	if id.Born.Known() {
		read[born] = id.Born.Time().Format("2 January 2006")
	}
	line := first(id.Addresses)
	line.Street = spaced(line.Street, v.at(street))
	place := normalise.Address{City: spaced(line.City, v.at(city)+" "+v.at(street)), State: line.State, ZIP: line.ZIP}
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
	for _, problem := range normalise.IdentityProblems(&written, today) {
		all[boxOfColumn[problem.Column]] = reading{words.Capital(strings.TrimPrefix(problem.Cause, "is ")), true}
	}
	return all
}

// spaced returns the typed words that a street's or city's name was run together from, or else the name.
func spaced(name, typed string) string {
	const mostWords, mostTyped = 5, 30
	all := strings.Fields(strings.ReplaceAll(typed, ",", " "))
	all = all[:min(len(all), mostTyped)]
	for size := 1; size <= mostWords && name != ""; size++ {
		for from := 0; from+size <= len(all); from++ {
			span := strings.Join(all[from:from+size], " ")
			if first(normalise.Of(&record.Identity{Addresses: []record.Address{{City: span}}}).Addresses).City == name {
				return cases.Title(language.English).String(span)
			}
		}
	}
	return name
}

func dialled(phones []string) string {
	for i, digits := range phones {
		if len(digits) == 10 {
			phones[i] = digits[:3] + "-" + digits[3:6] + "-" + digits[6:]
		}
	}
	return strings.Join(phones, ", ")
}

// hintOf returns the box under which a value's reading is shown.
func hintOf(b box) box {
	if b == city || b == state {
		return zip
	}
	return b
}
