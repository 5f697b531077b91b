package format1

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store/stored"
)

// Records, tombstones and notes were texts in a fixed order, each after its length, and each list after its count.

func (r *reader) texts(into ...*string) {
	for _, text := range into {
		*text = string(r.take(r.number()))
	}
}

func (r *reader) list() []string {
	list := make([]string, r.count())
	for i := range list {
		r.texts(&list[i])
	}
	return list
}

// Record converts a record.
func Record(old []byte) ([]byte, error) {
	read, r := reader{rest: old}, new(record.Record)
	read.texts(&r.Source, &r.ID, &r.BirthDate, &r.TaxID, &r.Alert, &r.Expires)
	r.DayFirst = read.number() == 1
	r.Names = make([]record.Name, read.count())
	for i := range r.Names {
		name := &r.Names[i]
		read.texts(&name.Full, &name.First, &name.Middle, &name.Last, &name.Suffix)
	}
	r.Addresses = make([]record.Address, read.count())
	for i := range r.Addresses {
		address := &r.Addresses[i]
		read.texts(&address.Line, &address.City, &address.State, &address.ZIP)
	}
	for _, list := range [...]*[]string{&r.Phones, &r.Emails, &r.Companies, &r.Documents} {
		*list = read.list()
	}
	a := &r.Account
	read.texts(&a.ID, &a.Type, &a.Opened, &a.Closed, &a.Status, &a.ClosureReason, &a.AmountOwed)
	r.Other = make([]record.Column, read.count())
	for i := range r.Other {
		read.texts(&r.Other[i].Name, &r.Other[i].Value)
	}
	restoreSSN(r)
	encoded := stored.AppendRecord(make([]byte, 0, 2*len(old)), r)
	return stored.AppendShortened(make([]byte, 0, len(old)), encoded), read.err
}

// restoreSSN moves an SSN back from the documents, where the record leaves no doubt.
// It was put there when its row also had another country's tax number.
func restoreSSN(r *record.Record) {
	if r.TaxID != "" {
		return
	}
	place := slices.IndexFunc(r.Documents, normalise.IsWrittenAsSSN)
	if place < 0 && len(r.Documents) == 1 && record.IsTaxID(r.Documents[0]) && keptForeignNumber(r) {
		place = 0
	}
	if place >= 0 {
		r.TaxID = r.Documents[place]
		r.Documents = slices.Delete(r.Documents, place, place+1)
	}
}

// keptForeignNumber reports whether the record's one TAX_ID_COUNTRY follows a number that was only kept.
// The number that became a document then came earlier, and had no country.
func keptForeignNumber(r *record.Record) bool {
	var names []string
	for _, column := range r.Other {
		if name := strings.ToUpper(column.Name); name == "TAX_ID_NUMBER" || name == "TAX_ID_COUNTRY" {
			names = append(names, name)
		}
	}
	return slices.Equal(names, []string{"TAX_ID_NUMBER", "TAX_ID_COUNTRY"})
}

// Tombstone converts what was kept of a deleted record.
func Tombstone(old []byte) ([]byte, error) {
	var deletion stored.Deletion
	read := reader{rest: old}
	read.texts(&deletion.Ref.Source, &deletion.Ref.ID)
	deletion.Related = make([]stored.Ref, read.count())
	for i := range deletion.Related {
		read.texts(&deletion.Related[i].Source, &deletion.Related[i].ID)
	}
	return stored.Encode(&deletion), read.err
}

// Note converts a note, which was an application or else led to a docket.
func Note(old []byte) (_ []byte, err error) {
	var note stored.Note
	read := reader{rest: old}
	read.texts(&note.Topic, (*string)(&note.Name))
	for term := range slices.Chunk(read.take(read.number()), 8) {
		note.Terms = append(note.Terms, term[:min(len(term), stored.TermBytes)]...)
	}
	if read.err != nil {
		return nil, read.err
	}
	note.Body = stored.Encode(stored.Mark{})
	if strings.HasPrefix(string(note.Name), "application/") {
		note.Body, err = repack[stored.Application](read.rest)
	}
	return stored.Encode(&note), err
}
