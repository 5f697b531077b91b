package stored

import "namesake/matching/record"

// A load writes millions of records and a check reads dozens, which by reflection takes ten times as long as by hand:
// see BenchmarkRecord. So records have a writer and a reader of their own, for the same bytes as Encode and Decode.

// The first three bits of a CBOR item's head, and the whole of true.
const (
	cborNumber = 0 << 5
	cborText   = 3 << 5
	cborList   = 4 << 5
	cborMap    = 5 << 5
	cborTrue   = 7<<5 | 21
)

// The texts of each type that has nothing else, under their numbers less one.

func nameTexts(n *record.Name) [5]*string {
	return [...]*string{&n.Full, &n.First, &n.Middle, &n.Last, &n.Suffix}
}

func addressTexts(a *record.Address) [4]*string {
	return [...]*string{&a.Line, &a.City, &a.State, &a.ZIP}
}

func accountTexts(a *record.Account) [7]*string {
	return [...]*string{&a.ID, &a.Type, &a.Opened, &a.Closed, &a.Status, &a.ClosureReason, &a.AmountOwed}
}

func columnTexts(c *record.Column) [2]*string { return [...]*string{&c.Name, &c.Value} }

// AppendRecord appends what Encode makes of RecordOf a record.
func AppendRecord(encoded []byte, r *record.Record) []byte {
	w := quickWriter{out: encoded}
	w.beginMap()
	w.text(1, r.Source)
	w.text(2, r.ID)
	w.nested(3, func() { w.identity(&r.Identity) })
	w.nested(4, func() {
		texts := accountTexts(&r.Account)
		w.texts(texts[:])
	})
	w.text(5, r.Alert)
	w.text(6, r.Expires)
	w.maps(7, len(r.Other), func(i int) {
		texts := columnTexts(&r.Other[i])
		w.texts(texts[:])
	})
	return w.out
}

func (w *quickWriter) identity(id *record.Identity) {
	w.maps(1, len(id.Names), func(i int) {
		texts := nameTexts(&id.Names[i])
		w.texts(texts[:])
	})
	w.list(2, id.Companies)
	w.text(3, id.BirthDate)
	w.text(4, id.TaxID)
	w.list(5, id.Documents)
	w.maps(6, len(id.Addresses), func(i int) {
		texts := addressTexts(&id.Addresses[i])
		w.texts(texts[:])
	})
	w.list(7, id.Phones)
	w.list(8, id.Emails)
	if id.DayFirst {
		w.key(9)
		w.out = append(w.out, cborTrue)
	}
}

// usualRecord has room for the lists of most records, so that one allocation holds them all.
type usualRecord struct {
	record.Record
	name         [1]record.Name
	address      [1]record.Address
	phone, email [1]string
}

// DecodeRecord returns the record that AppendRecord wrote, shortened or not.
func DecodeRecord(kept []byte) (*record.Record, error) {
	encoded := expand(kept)
	read, r := quickReader{rest: encoded}, new(usualRecord)
	read.record(r)
	if !read.failed && read.rest == "" {
		return &r.Record, nil
	}
	// The library passes over a field that a later release has added, and says what is wrong with anything else.
	var whole Record
	err := Decode([]byte(encoded), &whole)
	return new(whole.Read()), err
}

func (q *quickReader) record(r *usualRecord) {
	for range q.head(cborMap) {
		switch q.key() {
		case 1:
			r.Source = q.text()
		case 2:
			r.ID = q.text()
		case 3:
			q.identity(r)
		case 4:
			texts := accountTexts(&r.Account)
			q.texts(texts[:])
		case 5:
			r.Alert = q.text()
		case 6:
			r.Expires = q.text()
		case 7:
			r.Other = make([]record.Column, q.head(cborList))
			for i := range r.Other {
				texts := columnTexts(&r.Other[i])
				q.texts(texts[:])
			}
		default:
			q.fail()
		}
	}
}

func (q *quickReader) identity(r *usualRecord) {
	for range q.head(cborMap) {
		switch q.key() {
		case 1:
			r.Names = sized(r.name[:], q.head(cborList))
			for i := range r.Names {
				texts := nameTexts(&r.Names[i])
				q.texts(texts[:])
			}
		case 2:
			r.Companies = q.list(nil)
		case 3:
			r.BirthDate = q.text()
		case 4:
			r.TaxID = q.text()
		case 5:
			r.Documents = q.list(nil)
		case 6:
			r.Addresses = sized(r.address[:], q.head(cborList))
			for i := range r.Addresses {
				texts := addressTexts(&r.Addresses[i])
				q.texts(texts[:])
			}
		case 7:
			r.Phones = q.list(r.phone[:])
		case 8:
			r.Emails = q.list(r.email[:])
		case 9:
			r.DayFirst = q.isTrue()
		default:
			q.fail()
		}
	}
}
