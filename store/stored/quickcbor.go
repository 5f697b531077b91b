package stored

import "encoding/binary"

// A head holds a count below this in its last five bits. This and the next two say that 1, 2 or 4 bytes hold it.
const countFollows = 24

// quickWriter writes as much of CBOR as a record needs: maps of fewer than 24 numbered fields, lists and text.
type quickWriter struct {
	out []byte
	// open is the place of the head of the map that is being written.
	open int
}

func (w *quickWriter) head(kind byte, count int) {
	switch {
	case count < countFollows:
		w.out = append(w.out, kind|byte(count))
	case count < 1<<8:
		w.out = append(w.out, kind|countFollows, byte(count))
	case count < 1<<16:
		w.out = binary.BigEndian.AppendUint16(append(w.out, kind|(countFollows+1)), uint16(count))
	default:
		w.out = binary.BigEndian.AppendUint32(append(w.out, kind|(countFollows+2)), uint32(count))
	}
}

func (w *quickWriter) beginMap() {
	w.open = len(w.out)
	w.out = append(w.out, cborMap)
}

// key begins a field, and counts it in its map's head.
func (w *quickWriter) key(number int) {
	w.out[w.open]++
	w.out = append(w.out, cborNumber|byte(number))
}

func (w *quickWriter) text(number int, text string) {
	if text != "" {
		w.key(number)
		w.head(cborText, len(text))
		w.out = append(w.out, text...)
	}
}

func (w *quickWriter) texts(texts []*string) {
	for i, text := range texts {
		w.text(i+1, *text)
	}
}

func (w *quickWriter) list(number int, texts []string) {
	if len(texts) == 0 {
		return
	}
	w.key(number)
	w.head(cborList, len(texts))
	for _, text := range texts {
		w.head(cborText, len(text))
		w.out = append(w.out, text...)
	}
}

// nested writes a field that is a map, unless that turns out empty.
func (w *quickWriter) nested(number int, writeFields func()) {
	outer, start := w.open, len(w.out)
	w.key(number)
	w.beginMap()
	writeFields()
	if w.out[w.open] == cborMap {
		w.out = w.out[:start]
		w.out[outer]--
	}
	w.open = outer
}

// maps writes a field that is a list of maps.
func (w *quickWriter) maps(number, count int, writeFields func(i int)) {
	if count == 0 {
		return
	}
	outer := w.open
	w.key(number)
	w.head(cborList, count)
	for i := range count {
		w.beginMap()
		writeFields(i)
	}
	w.open = outer
}

// quickReader reads what a quickWriter wrote, and shares its text. After a failure it yields zero values.
type quickReader struct {
	rest   string
	failed bool
}

func (q *quickReader) fail() { q.rest, q.failed = "", true }

func (q *quickReader) take(length int) string {
	if length > len(q.rest) {
		q.fail()
		return ""
	}
	taken := q.rest[:length]
	q.rest = q.rest[length:]
	return taken
}

// head returns a length or a count, neither of which can exceed the bytes that are left.
func (q *quickReader) head(kind byte) int {
	if q.rest == "" || q.rest[0]-kind > countFollows+2 {
		q.fail()
		return 0
	}
	count := int(q.take(1)[0] - kind)
	if count >= countFollows {
		digits := q.take(1 << (count - countFollows))
		count = 0
		for i := range len(digits) {
			count = count<<8 | int(digits[i])
		}
	}
	if count > len(q.rest) {
		q.fail()
		return 0
	}
	return count
}

// key returns a field's number, or zero after a failure.
func (q *quickReader) key() int {
	if q.rest == "" {
		q.fail()
		return 0
	}
	return int(q.take(1)[0])
}

func (q *quickReader) text() string {
	// Nearly every text is short enough for its length to be in its first byte.
	if rest := q.rest; rest != "" {
		if end := 1 + int(rest[0]-cborText); end <= countFollows && end <= len(rest) {
			q.rest = rest[end:]
			return rest[1:end]
		}
	}
	return q.take(q.head(cborText))
}

func (q *quickReader) isTrue() bool {
	if q.key() != cborTrue {
		q.fail()
	}
	return !q.failed
}

func (q *quickReader) texts(into []*string) {
	for range q.head(cborMap) {
		number := q.key()
		if number < 1 || number > len(into) {
			q.fail()
			return
		}
		*into[number-1] = q.text()
	}
}

func (q *quickReader) list(room []string) []string {
	list := sized(room, q.head(cborList))
	for i := range list {
		list[i] = q.text()
	}
	return list
}

// sized returns so many zero values, in room if they fit it exactly.
func sized[T any](room []T, count int) []T {
	if count == len(room) {
		return room
	}
	return make([]T, count)
}
