package insights

import (
	"encoding/binary"
	"slices"

	"namesake/store/stored"
)

// A block has fewer rows than 16 bits can number, so its codes never run out however many values there are.
const rowsPerBlock = 1 << 15

// value is what a cell holds: a text or a number. A set is its members, joined by commas.
type value struct {
	Text   string
	Number int64
}

// dictionary numbers the values of one column.
type dictionary struct {
	values  []value
	numbers map[value]uint32
}

func (d *dictionary) number(v value) uint32 {
	number, known := d.numbers[v]
	if !known {
		number = uint32(len(d.values))
		d.values = append(d.values, v)
		d.numbers[v] = number
	}
	return number
}

// columns are rows, coded at two bytes a cell.
type columns struct {
	dictionaries []dictionary
	blocks       []*block
	// replaced repeat the rows that corrections have taken back, which are left out of every count.
	replaced []*block
}

func newColumns(width int) columns {
	t := columns{dictionaries: make([]dictionary, width)}
	for i := range t.dictionaries {
		t.dictionaries[i].numbers = map[value]uint32{}
	}
	return t
}

// block is some rows of every column.
type block []strip

// strip is one column of a block.
type strip struct {
	codes []uint16
	// numbers holds each code's number in the column's dictionary.
	numbers []uint32
	// These find a value's code while the block is being filled. Go is far quicker with either key than with both.
	ofText   map[string]uint16
	ofNumber map[int64]uint16
}

func (t *columns) newBlock() *block {
	b := make(block, len(t.dictionaries))
	for i := range b {
		b[i].ofText, b[i].ofNumber = map[string]uint16{}, map[int64]uint16{}
	}
	return &b
}

func (b *block) rows() int { return len((*b)[0].codes) }

func (t *columns) add(b *block, row []value) {
	for i, v := range row {
		s := &(*b)[i]
		var code uint16
		if v.Text != "" {
			code = codeIn(s.ofText, v.Text, len(s.numbers))
		} else {
			code = codeIn(s.ofNumber, v.Number, len(s.numbers))
		}
		if int(code) == len(s.numbers) {
			s.numbers = append(s.numbers, t.dictionaries[i].number(v))
		}
		s.codes = append(s.codes, code)
	}
}

// codeIn returns a key's code, and gives a new key the next.
func codeIn[Key comparable](codes map[Key]uint16, key Key, next int) uint16 {
	code, known := codes[key]
	if !known {
		code = uint16(next)
		codes[key] = code
	}
	return code
}

// finish frees what filling the block needed.
func (b *block) finish() {
	for i, s := range *b {
		(*b)[i] = strip{codes: slices.Clone(s.codes), numbers: slices.Clone(s.numbers)}
	}
}

// keep returns strips that stand without the dictionaries.
func (t *columns) keep(b *block) []stored.Strip {
	kept := make([]stored.Strip, len(*b))
	for i, s := range *b {
		for _, number := range s.numbers {
			kept[i].Values = append(kept[i].Values, stored.StripValue(t.dictionaries[i].values[number]))
		}
		codes := make([]byte, 0, 2*len(s.codes))
		for _, code := range s.codes {
			if len(s.numbers) > 1<<8 {
				codes = binary.LittleEndian.AppendUint16(codes, code)
			} else {
				codes = append(codes, byte(code))
			}
		}
		kept[i].Codes = stored.Bytes(codes)
	}
	return kept
}

func (t *columns) restore(kept []stored.Strip) *block {
	b := make(block, len(kept))
	for i, k := range kept {
		b[i] = strip{codes: codesOf(&k), numbers: make([]uint32, len(k.Values))}
		for code, v := range k.Values {
			b[i].numbers[code] = t.dictionaries[i].number(value(v))
		}
	}
	return &b
}

func codesOf(k *stored.Strip) []uint16 {
	if len(k.Values) > 1<<8 {
		codes := make([]uint16, len(k.Codes)/2)
		for i := range codes {
			codes[i] = uint16(k.Codes[2*i]) | uint16(k.Codes[2*i+1])<<8
		}
		return codes
	}
	codes := make([]uint16, len(k.Codes))
	for i := range codes {
		codes[i] = uint16(k.Codes[i])
	}
	return codes
}
