package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"namesake/matching/record"
)

// SpacedLike puts back the spaces that the street and the city were written with. The result is for showing only.
func (a Address) SpacedLike(written record.Address) Address {
	a.City = spaced(a.City, written.City+" "+written.Line)
	if system, isRoute := a.Route(); isRoute { // its kind comes first: CR 12
		kind := cmp.Or(strings.ToUpper(system), capitalised(a.StreetType))
		a.Street, a.StreetType = kind+" "+strings.ToUpper(a.Street), ""
	} else {
		a.Street = spaced(a.Street, written.Line)
	}
	return a
}

// spaced returns the typed words that a street's or city's name was run together from, or else the name.
func spaced(name, typed string) string {
	const mostWords, mostTyped = 5, 30
	all := strings.Fields(strings.ReplaceAll(typed, ",", " "))
	all = all[:min(len(all), mostTyped)]
	for size := 1; size <= mostWords && name != ""; size++ {
		for from := 0; from+size <= len(all); from++ {
			span := strings.Join(all[from:from+size], " ")
			read := Of(&record.Identity{Addresses: []record.Address{{City: span}}}).Addresses
			if len(read) > 0 && read[0].City == name {
				return cases.Title(language.English).String(span)
			}
		}
	}
	return name
}
