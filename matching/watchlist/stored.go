package watchlist

import (
	"encoding/json"
	"errors"
	"strings"
)

var errDamaged = errors.New("the stored watchlist cannot be read: load it again")

// Encode returns the list in the form that Decode reads. Under every scheme, it starts with the header and the blocks.
func (l *List) Encode() []byte {
	header, _ := json.Marshal(l.header) // plain strings and a number
	return packOf[[]byte](header, l.blocks, l.names, l.words, l.near, l.holders, l.numbers, l.wholes)
}

// Decode reads what Encode wrote, in this release or an earlier one. The list keeps the bytes.
func Decode(encoded []byte) (*List, error) {
	var l List
	parts := pack(encoded)
	if !parts.isWhole() || parts.len() < 2 || json.Unmarshal(parts.at(0), &l.header) != nil {
		return nil, errDamaged
	}
	l.blocks = parts.at(1)
	if l.header.Scheme != scheme {
		return l.prepareAgain()
	}
	l.names, l.words = parts.at(2), parts.at(3)
	l.near, l.holders, l.numbers, l.wholes = parts.at(4), parts.at(5), parts.at(6), parts.at(7)
	return &l, nil
}

// DecodeSeveral reads the one value in which release 0.1.0 kept all of a store's lists.
func DecodeSeveral(encoded []byte) ([]*List, error) {
	stored := pack(encoded)
	if !stored.isWhole() {
		return nil, errDamaged
	}
	lists := make([]*List, stored.len())
	for i := range lists {
		var err error
		if lists[i], err = Decode(stored.at(i)); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// Reindexed says that the list was stored under another scheme, so that reading it took as long as loading it.
func (l *List) Reindexed() bool { return l.reindexed }

func (l *List) prepareAgain() (*List, error) {
	var entries []Entry
	for i := range l.blocks.len() {
		some, err := l.block(i)
		if err != nil {
			return nil, errDamaged
		}
		entries = append(entries, some...)
	}
	if strings.HasPrefix(l.header.Scheme, "watchlist-1/") {
		for i := range entries {
			entries[i].upgrade()
		}
	}
	list, err := Prepare(l.header.Edition, entries)
	if err != nil {
		return nil, errDamaged
	}
	list.reindexed = true
	return list, nil
}

// upgrade mends an entry of release 0.1.0, which marked no name as a person's, and read only a part of
// some birth dates, such as a cell with three.
func (e *Entry) upgrade() {
	var births []Birth
	for _, birth := range e.Born {
		again := ParseBirths(birth.Text, false)
		// The order of day and month was known only when the list was loaded.
		if len(again) == 0 || len(again) == 1 && again[0].Day.Known() && birth.Day.Known() {
			again = []Birth{birth}
		}
		births = append(births, again...)
	}
	e.Born = births
	for i := range e.Names {
		e.Names[i].Person = !e.Names[i].Organisation && len(births) > 0
	}
}
