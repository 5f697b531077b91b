package desktest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
)

// sender makes up the files that banks send.
type sender struct{ *rand.Rand }

func (s sender) oneIn(n int) bool { return s.IntN(n) == 0 }

func (s sender) inAnyCase(name string) string {
	return []string{name, strings.ToLower(name), strings.ToUpper(name)}[s.IntN(3)]
}

// some picks up to so many of a book's IDs.
func (s sender) some(from book, most int) []string {
	ids := from.ids()
	s.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids[:min(most, len(ids))]
}

func (s sender) newCustomer(k *bank) nightlyRow {
	given := strings.Fields("Ada Boris Carmen Dmitri Elena Farid Greta Hiro Imani Jonas Keiko")
	family := strings.Fields("Quillfeather Orlavik Marchetti Okonkwo Lindqvist Baptiste Nakamura")
	k.customers++
	n := k.people*100 + k.customers
	who := cells{
		"name":   given[n%len(given)] + " " + family[n%len(family)],
		"dob":    fmt.Sprintf("%d-%02d-%02d", 1940+n%59, 1+n%12, 1+n%28),
		"tax_id": fmt.Sprintf("%d-27-%04d", 412+k.people, 1000+n*17),
	}
	return nightlyRow{fmt.Sprintf("C%03d", k.customers), s.changed(who)}
}

// changed gives a customer some new details, and empties others.
func (s sender) changed(old cells) cells {
	fresh := cells{
		"phone": fmt.Sprintf("208-919-%04d", s.IntN(10_000)), "email": fmt.Sprintf("c%d@example.com", s.IntN(10_000)),
		"amount_owed": fmt.Sprintf("%d.50", s.IntN(900)), "segment": fmt.Sprint("tier ", s.IntN(9)),
	}
	next := maps.Clone(old)
	for _, column := range detailColumns {
		switch {
		case s.oneIn(2):
			next[column] = fresh[column]
		case s.oneIn(3):
			next[column] = ""
		}
	}
	return next
}

// wholeBook is a full file that changes nothing. The bank goes on reporting those who were deleted.
func wholeBook(k *bank) *nightlyFile {
	file := &nightlyFile{columns: allColumns, full: true}
	for _, from := range []book{k.book, k.deleted} {
		for _, id := range from.ids() {
			file.rows = append(file.rows, nightlyRow{id, from[id]})
		}
	}
	return file
}

// fullFile drops a few customers, changes a few, and adds a few.
func (s sender) fullFile(k *bank) *nightlyFile {
	file := wholeBook(k)
	s.Shuffle(len(file.rows), func(i, j int) { file.rows[i], file.rows[j] = file.rows[j], file.rows[i] })
	file.rows = file.rows[s.IntN(3):]
	for i := range s.IntN(5) {
		file.rows[i].cells = s.changed(file.rows[i].cells)
	}
	for range s.IntN(4) {
		file.rows = append(file.rows, s.newCustomer(k))
	}
	s.repeatRow(file)
	return file
}

// delta has one or two columns, and delete markers.
func (s sender) delta(k *bank) *nightlyFile {
	first := s.IntN(len(detailColumns) - 1)
	file := &nightlyFile{columns: detailColumns[first : first+1+s.IntN(2)]}
	for _, id := range s.some(k.book, 2+s.IntN(5)) {
		file.rows = append(file.rows, nightlyRow{id, s.changed(k.book[id])})
	}
	for _, id := range s.some(k.deleted, 1) {
		file.rows = append(file.rows, nightlyRow{id, s.changed(k.deleted[id])})
	}
	s.repeatRow(file)
	for _, id := range s.some(k.book, s.IntN(3)) {
		file.rows = append(file.rows, nightlyRow{id: id})
	}
	return file
}

func (s sender) repeatRow(file *nightlyFile) {
	row := file.rows[s.IntN(len(file.rows))]
	if s.oneIn(2) {
		row.cells = s.changed(row.cells)
	}
	file.rows = append(file.rows, row)
}
