package intake

import "sync"

// objectReaders is a pool of readers for single objects, which caches what each key means.
type objectReaders struct {
	applicants bool
	idle       sync.Pool
}

var applicantReaders, recordReaders = objectReaders{applicants: true}, objectReaders{}

func (r *objectReaders) read(object []byte, row *draft) {
	// A reader holds on to the keys that it has met, so one that has met too many, or long ones, is dropped.
	const mostKeys, longestObject = 100, 8 << 10
	reader, _ := r.idle.Get().(*objectReader)
	if reader == nil {
		reader = newObjectReader(&headings{applicants: r.applicants})
	}
	reader.read(object, row)
	if len(reader.keys) <= mostKeys && len(object) <= longestObject {
		r.idle.Put(reader)
	}
}

// ParseRecord reads one JSON object as a row of a JSON file of records is read.
// Dates are month-first unless the object has "day_first": true.
func ParseRecord(object []byte) (row Row) {
	if len(object) > maxRowBytes {
		return Row{Refusal: errLongRow.Error()}
	}
	var d draft
	recordReaders.read(object, &d)
	d.finish(&row)
	row.Record.DayFirst = d.stated == DayFirst
	return row
}
