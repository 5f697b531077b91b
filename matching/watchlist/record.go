package watchlist

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// FromRecord makes an entry of the identity in a row of a bank's own list. Only a name in parts, or with a birth
// date, is taken to be a person's: a column of names holds companies too, and the reverse.
func FromRecord(row *record.Record) Entry {
	entry := Entry{ID: row.ID, Born: ParseBirths(row.BirthDate, row.DayFirst)}
	for _, name := range row.Names {
		if name.Full == "" && name.First != "" && name.Last != "" {
			given := record.Name{First: name.First, Middle: name.Middle, Suffix: name.Suffix}
			entry.Names = append(entry.Names, Name{Text: name.Last + ", " + given.String(), Person: true})
		} else {
			entry.Names = append(entry.Names, Name{Text: name.String(), Person: len(entry.Born) > 0})
		}
		if name.Full != "" && name.Last != "" {
			name.Full = ""
			entry.Names = append(entry.Names, Name{Text: name.String()})
		}
	}
	people := len(entry.Names)
	for _, company := range row.Companies {
		entry.Names = append(entry.Names, Name{Text: company})
	}
	if taxID := wholeTaxID(&row.Identity, normalise.Of(&row.Identity).TaxID); taxID != "" {
		entry.Numbers = append(entry.Numbers, Number{"Tax ID", taxID})
	}
	for _, document := range row.Documents {
		entry.Numbers = append(entry.Numbers, Number{"Document", document})
	}
	for _, address := range row.Addresses {
		entry.Addresses = append(entry.Addresses, address.String())
	}
	if entry.ID == "" {
		entry.ID = idOf(row, &entry, people)
	}
	// The normalizer reads one tax ID, where a cell may hold several.
	written := Number{"Tax ID", row.TaxID}
	if len(row.TaxID) > len("123-45-6789") && !slices.Contains(entry.Numbers, written) {
		entry.Numbers = append(entry.Numbers, written)
	}
	return entry
}

// idOf names a row that has no ID, whose first names are those of people. Investigators' decisions hold these IDs,
// so what is hashed must never change.
func idOf(row *record.Record, entry *Entry, people int) string {
	type hashedName struct {
		text          string
		company, weak bool
	}
	var names []hashedName
	for i, name := range entry.Names {
		names = append(names, hashedName{text: name.Text, company: i >= people, weak: name.Weak})
	}
	var born []Birth
	if birth, ok := parseBirth(row.BirthDate, row.DayFirst); ok {
		born = []Birth{birth}
	}
	sum := sha256.Sum256(fmt.Append(nil, names, born, entry.Numbers))
	return hex.EncodeToString(sum[:8])
}
