package format1

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"

	"namesake/matching/normalise"
	"namesake/matching/watchlist"
	"namesake/store/stored"
)

// catalog converts the one value that held every list. It leaves out their indexes, which the next check makes anew.
func catalog(old []byte) ([]byte, error) {
	lists, err := itemsOf(old)
	if err != nil {
		return nil, err
	}
	var converted stored.Catalog
	for _, list := range lists {
		line, err := catalogLine(list)
		if err != nil {
			return nil, err
		}
		converted.Lists = append(converted.Lists, line)
	}
	return stored.Encode(&converted), nil
}

// catalogLine converts a list, which was a header in JSON, then blocks of entries, then its index.
func catalogLine(list []byte) (line stored.CatalogLine, _ error) {
	parts, err := itemsOf(list)
	if err != nil || len(parts) < 2 {
		return line, stored.ErrDamaged
	}
	var header struct {
		Edition struct {
			Name, Date string
			Entries    int
		}
	}
	if err := json.Unmarshal(parts[0], &header); err != nil {
		return line, err
	}
	blocks, err := itemsOf(parts[1])
	if err != nil {
		return line, err
	}
	var entries []watchlist.Entry
	for _, block := range blocks {
		var some []listEntry
		if err := json.NewDecoder(flate.NewReader(bytes.NewReader(block))).Decode(&some); err != nil {
			return line, err
		}
		entries = append(entries, stored.Each(some, listEntry.convert)...)
	}
	line.Edition = stored.Edition{Name: header.Edition.Name, Date: header.Edition.Date, Entries: len(entries)}
	line.Whole = &stored.List{Blocks: stored.BlocksOf(entries)}
	return line, nil
}

// itemsOf returns byte strings that were laid end to end, behind the offsets of their starts and of the last end.
func itemsOf(packed []byte) (items [][]byte, _ error) {
	const offsetBytes = 4
	if len(packed) < offsetBytes {
		return nil, stored.ErrDamaged
	}
	first := int(binary.BigEndian.Uint32(packed))
	if first > len(packed) {
		return nil, stored.ErrDamaged
	}
	for at, start := offsetBytes, first; at+offsetBytes <= first; at += offsetBytes {
		end := int(binary.BigEndian.Uint32(packed[at:]))
		if end < start || end > len(packed) {
			return nil, stored.ErrDamaged
		}
		items = append(items, packed[start:end])
		start = end
	}
	return items, nil
}

type listEntry struct {
	ID, Remarks           string
	Programmes, Addresses []string
	Names                 []struct {
		Text               string
		Organisation, Weak bool
	}
	Born    []listedBirth
	Numbers []struct{ Label, Value string }
}

// convert also marks the names of people, which were not told from those of unknown kind.
func (e listEntry) convert() watchlist.Entry {
	entry := watchlist.Entry{ID: e.ID, Programmes: e.Programmes, Addresses: e.Addresses, Remarks: e.Remarks}
	for _, birth := range e.Born {
		entry.Born = append(entry.Born, birth.convert()...)
	}
	for _, name := range e.Names {
		entry.Names = append(entry.Names, watchlist.Name{
			Text: name.Text, Person: !name.Organisation && len(e.Born) > 0, Organisation: name.Organisation, Weak: name.Weak,
		})
	}
	for _, number := range e.Numbers {
		entry.Numbers = append(entry.Numbers, watchlist.Number{Label: number.Label, Value: number.Value})
	}
	return entry
}

type listedBirth struct {
	Text      string
	Day       normalise.Date
	FirstYear int `json:"first_year"`
	LastYear  int `json:"last_year"`
}

// convert reads the text again, since only a part of some was read, such as a cell with three dates.
func (b listedBirth) convert() []watchlist.Birth {
	again := watchlist.ParseBirths(b.Text, false)
	// The order of day and month was known only when the list was loaded.
	if len(again) == 0 || len(again) == 1 && again[0].Day.Known() && b.Day.Known() {
		return []watchlist.Birth{{Text: b.Text, Day: b.Day, FirstYear: b.FirstYear, LastYear: b.LastYear}}
	}
	return again
}
