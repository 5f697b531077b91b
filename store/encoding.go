package store

import (
	"encoding/binary"
	"fmt"

	"namesake/matching/record"
)

// A record is encoded as its texts in a fixed order, each after its length, and each list after its count.

var errEncoding = fmt.Errorf("%w (an item cannot be decoded)", ErrDamaged)

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, text string) []byte { return append(appendCount(b, len(text)), text...) }

func appendTexts(b []byte, texts ...string) []byte {
	for _, text := range texts {
		b = appendText(b, text)
	}
	return b
}

func appendList(b []byte, texts []string) []byte {
	return appendTexts(appendCount(b, len(texts)), texts...)
}

func appendRefs(b []byte, refs []record.Ref) []byte {
	b = appendCount(b, len(refs))
	for _, ref := range refs {
		b = appendTexts(b, ref.Source, ref.ID)
	}
	return b
}

func appendRecord(b []byte, r *record.Record) []byte {
	b = appendTexts(b, r.Source, r.ID, r.BirthDate, r.TaxID, r.Alert, r.Expires)
	dayFirst := 0
	if r.DayFirst {
		dayFirst = 1
	}
	b = appendCount(b, dayFirst)
	b = appendCount(b, len(r.Names))
	for _, n := range r.Names {
		b = appendTexts(b, n.Full, n.First, n.Middle, n.Last, n.Suffix)
	}
	b = appendCount(b, len(r.Addresses))
	for _, a := range r.Addresses {
		b = appendTexts(b, a.Line, a.City, a.State, a.ZIP)
	}
	for _, list := range [...][]string{r.Phones, r.Emails, r.Companies, r.Documents} {
		b = appendList(b, list)
	}
	a := &r.Account
	b = appendTexts(b, a.ID, a.Type, a.Opened, a.Closed, a.Status, a.ClosureReason, a.AmountOwed)
	b = appendCount(b, len(r.Other))
	for _, c := range r.Other {
		b = appendTexts(b, c.Name, c.Value)
	}
	return b
}

func decodeRecord(plain []byte) (*record.Record, error) {
	// One allocation holds the usual record and its lists; a second holds all of its text.
	var room struct {
		record.Record
		name         [1]record.Name
		address      [1]record.Address
		phone, email [1]string
	}
	d, r := decoder{rest: string(plain)}, &room.Record
	d.texts(&r.Source, &r.ID, &r.BirthDate, &r.TaxID, &r.Alert, &r.Expires)
	r.DayFirst = d.count() == 1
	r.Names = sized(room.name[:], d.count())
	for i := range r.Names {
		n := &r.Names[i]
		d.texts(&n.Full, &n.First, &n.Middle, &n.Last, &n.Suffix)
	}
	r.Addresses = sized(room.address[:], d.count())
	for i := range r.Addresses {
		a := &r.Addresses[i]
		d.texts(&a.Line, &a.City, &a.State, &a.ZIP)
	}
	r.Phones, r.Emails = d.list(room.phone[:]), d.list(room.email[:])
	r.Companies, r.Documents = d.list(nil), d.list(nil)
	a := &r.Account
	d.texts(&a.ID, &a.Type, &a.Opened, &a.Closed, &a.Status, &a.ClosureReason, &a.AmountOwed)
	r.Other = sized[record.Column](nil, d.count())
	for i := range r.Other {
		d.texts(&r.Other[i].Name, &r.Other[i].Value)
	}
	restoreSSN(r)
	return r, d.err
}

// sized returns n zero values, in room if they fit it exactly.
func sized[T any](room []T, n int) []T {
	switch n {
	case 0:
		return nil
	case len(room):
		return room
	}
	return make([]T, n)
}

// decoder reads what the append functions wrote. After a failure it yields zero values.
type decoder struct {
	rest string
	err  error
}

// count reads a length or a count, neither of which can exceed the bytes that are left.
func (d *decoder) count() int {
	n := 0
	for i := 0; i < len(d.rest) && i < 4; i++ {
		n |= int(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			if d.rest = d.rest[i+1:]; n <= len(d.rest) {
				return n
			}
			break
		}
	}
	d.rest, d.err = "", errEncoding
	return 0
}

func (d *decoder) text() string {
	n := d.count()
	text := d.rest[:n]
	d.rest = d.rest[n:]
	return text
}

func (d *decoder) texts(into ...*string) {
	for _, text := range into {
		*text = d.text()
	}
}

func (d *decoder) list(room []string) []string {
	list := sized(room, d.count())
	for i := range list {
		list[i] = d.text()
	}
	return list
}

func (d *decoder) refs() []record.Ref {
	refs := sized[record.Ref](nil, d.count())
	for i := range refs {
		d.texts(&refs[i].Source, &refs[i].ID)
	}
	return refs
}
