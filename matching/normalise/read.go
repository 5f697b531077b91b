package normalise

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"namesake/matching/record"
)

// maxValues is how many names, addresses and so on of one identity are read.
const maxValues = 24

var (
	errTooMany = errors.New("has more than 24 values, so the rest are not compared")
	errNoWords = errors.New("has no letters")
)

// Of reads an identity.
func Of(written *record.Identity) Identity {
	r := newReader(textSize(written))
	return r.identity(written)
}

// Documents reads ID numbers as Of does.
func Documents(written []string) []string {
	r := newReader(0)
	return r.values(record.Document, written)
}

// Read is Of and Problems in one pass. Only the problems depend on today.
func Read(rec *record.Record, today time.Time) (Identity, []record.Problem) {
	r := newReader(textSize(&rec.Identity))
	id := r.identity(&rec.Identity)
	account := r.history(rec)
	impossible := account.impossible(rec, id.Born, today)
	r.noteImpossible(impossible)
	if account.IsAdverse() && !impossible.Has(ClosedInFuture|ClosedBeforeBirth|ClosedBeforeOpened) {
		r.checkClosure(rec, today)
	}
	r.expiry(rec)
	return id, r.problems
}

// Problems lists the values of a record that cannot be read or cannot be true. A placeholder is no problem.
func Problems(rec *record.Record, today time.Time) []record.Problem {
	_, problems := Read(rec, today)
	return problems
}

// reader reads one record. Reading is on the path of every load and check, so all that it
// returns is cut from one string and one block of lists.
type reader struct {
	terms    lexicon
	text     strings.Builder
	spare    []string
	problems []record.Problem
	size     int
	// companies and also are what the names turned out to hold.
	companies []Company
	also      *Identity
	// These help to tell a company's name from a person's.
	hasBirthDate, hasEIN bool
}

// typicalLists has room for the lists of a record with one name and one address.
type typicalLists struct {
	names     [1]Name
	addresses [1]Address
	words     [5]string
}

func newReader(size int) reader { return reader{terms: loadLexicon(), size: min(size, maxValueBytes)} }

// textSize estimates the bytes of an identity's normalized text.
func textSize(id *record.Identity) int {
	size := len(id.TaxID) + 24
	for i := range id.Names {
		n := &id.Names[i]
		size += len(n.Full) + len(n.First) + len(n.Middle) + len(n.Last)
	}
	for i := range id.Addresses {
		a := &id.Addresses[i]
		size += len(a.Line) + 2*len(a.City) + len(a.ZIP)
	}
	return size + 10*len(id.Phones)
}

func (r *reader) identity(written *record.Identity) Identity {
	r.text.Grow(r.size)
	lists := new(typicalLists)
	r.spare = lists.words[:]
	var id Identity
	var err error
	id.Born, err = ParseBirthDate(written.BirthDate, written.DayFirst)
	r.hasBirthDate = id.Born.Known()
	r.hasEIN = len(written.TaxID) == len("12-3456789") && written.TaxID[2] == '-'

	names := lists.names[:0]
	for i := range r.bounded("name", len(written.Names)) {
		known := len(names)
		names = r.appendNames(names, &written.Names[i])
		if len(names) > known {
			names = r.appendBracketed(names, &written.Names[i])
		}
	}
	addresses := lists.addresses[:0]
	for i := range r.bounded("address", len(written.Addresses)) {
		addresses = appendNew(addresses, r.address(&written.Addresses[i]))
	}
	id.Names, id.Addresses = nilIfEmpty(names), nilIfEmpty(addresses)
	for i := range r.bounded("company", len(written.Companies)) {
		id.Companies = r.appendCompanies(id.Companies, written.Companies[i])
		r.notePeople(written.Companies[i])
	}

	for _, company := range r.companies {
		id.Companies = appendCompany(id.Companies, company)
	}
	id.Others = r.also
	if len(written.Names) == 1 && written.Names[0].First == "" {
		id.untyped = cmp.Or(written.Names[0].Full, written.Names[0].Last)
		id.givesSSN = IsWrittenAsSSN(written.TaxID)
	}
	r.note("dob", err)
	id.TaxID, err = r.taxID(written.TaxID, len(id.Names) > 0, len(id.Companies) > 0)
	r.note("tax_id", err)
	for field := range record.PlainFields {
		*id.List(field) = r.values(field, *written.List(field))
	}
	return id
}

// values reads a plain field's cells, which may each hold several. One with no case here is read as an ID number.
func (r *reader) values(field record.PlainField, cells []string) []string {
	if len(cells) == 0 {
		return nil
	}
	column := field.Field().Column
	known := r.list(1)[:0]
	for _, cell := range cells[:r.bounded(column, len(cells))] {
		for cell = clip(cell); cell != "" && len(known) < maxValues; {
			var written, value string
			var err error
			switch field {
			case record.Phone:
				written, cell = cutPhone(cell)
				value, err = r.phone(written)
			case record.Email:
				written, cell = cutEmail(cell)
				value, err = email(written)
			default:
				written, cell, _ = strings.Cut(cell, ";")
				value, err = r.document(written)
			}
			if err != nil && !isPlaceholder(written) {
				r.note(column, err)
			}
			known = appendNew(known, value)
		}
	}
	return nilIfEmpty(known)
}

func (r *reader) checkBorn(born Date, today time.Time) {
	if IsUnborn(born, today) {
		r.noteImpossible(BornInFuture)
	}
}

func (r *reader) note(column string, err error) {
	if err != nil && column != "" {
		r.problems = appendNew(r.problems, record.Problem{Column: column, Cause: err.Error()})
	}
}

func (r *reader) bounded(column string, count int) int {
	if count > maxValues {
		r.note(column, errTooMany)
	}
	return min(count, maxValues)
}

// list returns a list of n strings that appending to cannot spoil another.
func (r *reader) list(n int) []string {
	if n > len(r.spare) {
		return make([]string, n)
	}
	list := r.spare[:n:n]
	r.spare = r.spare[n:]
	return list
}

func (r *reader) texts(words []word) []string {
	if len(words) == 0 {
		return nil
	}
	list := r.list(len(words))
	for i := range words {
		list[i] = words[i].text
	}
	return list
}

// join runs words together.
func (r *reader) join(words []word) string {
	if len(words) == 1 {
		return words[0].text
	}
	start := r.text.Len()
	for i := range words {
		r.text.WriteString(words[i].text)
	}
	return r.since(start)
}

// since returns what was written from start on, cut to the length of two long words.
func (r *reader) since(start int) string {
	text := r.text.String()[start:]
	return text[:min(len(text), 2*maxWordLength)]
}

func (r *reader) keep(text []byte) string {
	start := r.text.Len()
	r.text.Write(text)
	return r.since(start)
}

// isPlaceholder says whether a value is blank, or says no more than that it is unknown.
func isPlaceholder(value string) bool {
	r := newReader(0)
	var buffer wordBuffer
	return r.saysNothing(r.scan(value, &buffer))
}

// SaysNone reports whether the answer to a question such as "Former name" is that there is none.
// Blank, Nan and Na are somebody's names.
func SaysNone(value string) bool {
	r := newReader(0)
	var buffer wordBuffer
	words := r.scan(value, &buffer)
	switch {
	case len(words) != 1:
		return r.isNoName(words)
	case slices.Contains([]string{"no", "same"}, words[0].text):
		return true
	case words[0].is(placeholderOrName):
		return slices.Contains([]string{"NA", "na", "NULL", "null"}, value)
	}
	return r.saysNothing(words)
}

func (r *reader) saysNothing(words []word) bool {
	_, n := r.opening(words, placeholder)
	return n == len(words)
}

func appendNew[T comparable](list []T, value T) []T {
	var unknown T
	if value == unknown || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}
