package segment

import (
	"bytes"
	"fmt"

	"namesake/store"
)

// Build makes a segment in memory from items with distinct keys.
func Build(items []store.Item) (*Segment, error) {
	if len(items) > MaxItems {
		return nil, fmt.Errorf("%d items at once are %w", len(items), store.ErrTooLarge)
	}
	var counted tally
	var keySizes, termSizes [parts]int
	terms := 0
	for i := range items {
		item := &items[i]
		counted.count(item, uint64(len(item.Sealed)))
		keySizes[item.Key[0]]++
		terms += len(item.Terms)
		for _, term := range item.Terms {
			termSizes[uint8(term>>(store.TermBits-partBits))]++
		}
	}
	f := counted.finish()
	f.Keys = tableFor(f.rowAt(f.Items), len(items), f.Items)
	f.Terms = tableFor(f.Keys.end(), terms, f.Items)
	data := make([]byte, 0, int(f.Terms.end())+footerBytes)
	for i := range items {
		data = append(data, items[i].Sealed...)
	}
	byKey, byTerm := divide(&keySizes, len(items)), divide(&termSizes, terms)
	var offset uint64
	for number := range items {
		r := row{items[number], offset, uint64(len(items[number].Sealed))}
		data = f.Row.append(data, &r)
		offset += r.size
		byKey.add(keyHash(&r.Key), number)
		for _, term := range r.Terms {
			byTerm.add(term, number)
		}
	}
	out := bytes.NewBuffer(data)
	if err := f.Keys.write(out, byKey.part); err != nil {
		return nil, err
	}
	if err := f.Terms.write(out, byTerm.part); err != nil {
		return nil, err
	}
	err := f.write(out)
	return &Segment{footer: f, data: out.Bytes(), source: bytes.NewReader(out.Bytes())}, err
}

// division sorts entries into parts whose sizes are known.
type division struct {
	entries    []uint64
	start, end [parts]int
}

func divide(sizes *[parts]int, total int) *division {
	d := &division{entries: make([]uint64, total)}
	for part := 1; part < parts; part++ {
		d.start[part] = d.start[part-1] + sizes[part-1]
	}
	d.end = d.start
	return d
}

func (d *division) add(hash store.Term, number int) {
	part, entry := pack(uint64(hash), number)
	d.entries[d.end[part]] = entry
	d.end[part]++
}

func (d *division) part(part int) ([]uint64, error) { return d.entries[d.start[part]:d.end[part]], nil }
