// Package watchlist screens applicants against lists of people and organisations that a bank may not serve.
//
// Unlike the search for a person's records, screening must raise a hit on a name alone, so names are
// compared as bags of words in which rare words count for more. [Prepare] indexes a list once, when
// it is loaded, and a [Screener] then scores only the few names that share two words with an applicant's.
package watchlist

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Entry is a listed person or organisation, as the list words it.
type Entry struct {
	// ID is the entry's own within its list.
	ID string `json:"id"`
	// Names has the main name first.
	Names      []Name   `json:"names,omitempty"`
	Programmes []string `json:"programmes,omitempty"`
	// Born holds every birth date that the person may have.
	Born      []Birth  `json:"born,omitempty"`
	Numbers   []Number `json:"numbers,omitempty"`
	Addresses []string `json:"addresses,omitempty"`
	Remarks   string   `json:"remarks,omitempty"`
}

// Name is a name or an alias.
type Name struct {
	// Text is a whole name, as "SURNAME, Given" or in the usual order.
	Text         string `json:"text"`
	Organisation bool   `json:"organisation,omitempty"`
	// Weak marks an alias that too many others share for it to raise a hit.
	Weak bool `json:"weak,omitempty"`
}

// Number is a passport, tax or other ID number.
type Number struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// FromRecord makes an entry of a row of a bank's own list. Columns that screening does not use become its remarks.
func FromRecord(row *record.Record) Entry {
	entry := Entry{ID: row.ID}
	for _, name := range row.Names {
		text := name.String()
		if name.Full == "" && name.First != "" && name.Last != "" {
			text = name.Last + ", " + record.Name{First: name.First, Middle: name.Middle, Suffix: name.Suffix}.String()
		}
		entry.Names = append(entry.Names, Name{Text: text})
		if name.Full != "" && name.Last != "" {
			name.Full = ""
			entry.Names = append(entry.Names, Name{Text: name.String()})
		}
	}
	for _, company := range row.Companies {
		entry.Names = append(entry.Names, Name{Text: company, Organisation: true})
	}
	if born, ok := ParseBirth(row.BirthDate, row.DayFirst); ok {
		entry.Born = []Birth{born}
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
		sum := sha256.Sum256(fmt.Append(nil, entry.Names, entry.Born, entry.Numbers))
		entry.ID = hex.EncodeToString(sum[:8])
	}
	entry.addColumns(row.Other)
	return entry
}

func (e *Entry) addColumns(columns []record.Column) {
	var remarks []string
	for _, column := range columns {
		switch {
		case column.Value == "":
		case slices.Contains([]string{"program", "programme", "category", "reason"}, normalise.Fold(column.Name)):
			e.Programmes = append(e.Programmes, column.Value)
		default:
			remarks = append(remarks, column.Name+": "+column.Value)
		}
	}
	e.Remarks = strings.Join(remarks, "; ")
}

// Merge adds what another row says of the same person or organisation.
func (e *Entry) Merge(other *Entry) {
	e.Names, e.Born, e.Numbers = union(e.Names, other.Names), union(e.Born, other.Born), union(e.Numbers, other.Numbers)
	e.Programmes, e.Addresses = union(e.Programmes, other.Programmes), union(e.Addresses, other.Addresses)
	e.Remarks = cmp.Or(e.Remarks, other.Remarks)
}

// union stops looking for repeats at a length that no real entry has, to keep its time linear.
func union[T comparable](list, more []T) []T {
	const longest = 1000
	for _, value := range more {
		if len(list) > longest || !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// CanBeHit reports whether the entry has a name or a number that an applicant could share.
func (e *Entry) CanBeHit() bool {
	return slices.ContainsFunc(e.Names, func(n Name) bool { return !n.Weak && len(n.bags()) > 0 }) ||
		slices.ContainsFunc(e.Numbers, func(n Number) bool { return len(spellingsOfNumber(n.Value)) > 0 })
}

func (n Name) bags() []bag {
	written := record.Identity{Names: []record.Name{{Full: n.Text}}}
	if n.Organisation {
		written = record.Identity{Companies: []string{n.Text}}
	}
	read := normalise.Of(&written)
	if read.Others != nil {
		return append(bagsOf(&read), bagsOf(read.Others)...)
	}
	return bagsOf(&read)
}
