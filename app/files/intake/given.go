package intake

import (
	"slices"
	"strings"

	"namesake/matching/record"
	"namesake/matching/update"
)

// A column that a file lacks leaves that value alone, so each row of records says which columns it has.

// kindWords tell one of a field's columns from another, as a usage does.
var kindWords = slices.Concat(sharedUsages, nameUsages, contactUsages, strings.Fields("passport license"))

// describe returns what some columns speak for, or nil for rows that are not records.
func (h *headings) describe(bindings []binding) *update.Columns {
	if !h.ofRecords() {
		return nil
	}
	columns := &update.Columns{Kinds: update.Kinds{}, Ticks: map[string][]string{}}
	for i := range bindings {
		column := &bindings[i]
		columns.Headings = append(columns.Headings, column.heading)
		column.addTo(columns)
		if former := h.formerly(column); former.field != column.field || former.ticked != column.ticked {
			former.addTo(columns)
		}
	}
	return columns
}

// formerly returns how a column was read when its source was last loaded.
func (h *headings) formerly(column *binding) binding {
	key := choiceKey(column.heading)
	_, isChosen := h.chosen[key]
	if !isChosen || h.formerMap == nil {
		return *column
	}
	if name, wasChosen := h.formerMap[key]; wasChosen {
		return recognise(name)
	}
	return recognise(column.heading)
}

func (b *binding) addTo(columns *update.Columns) {
	name := fields[b.field].Name
	switch {
	case b.field == kept || b.continuesTitle:
	case b.ticked != "":
		columns.Ticks[name] = appendOnce(columns.Ticks[name], b.ticked)
	case b.field.isSingle():
		columns.Fields = appendOnce(columns.Fields, name)
	default:
		list := b.field.listName()
		columns.Fields = appendOnce(columns.Fields, name)
		columns.Kinds[list] = appendOnce(columns.Kinds[list], b.kind())
	}
}

// listName names the list that a field's values go into.
func (f fieldID) listName() string {
	switch {
	case f.isName():
		return record.NameField.Column
	case f.isAddress():
		return record.AddressField.Column
	}
	return fields[f].Name
}

func (b *binding) kind() string {
	switch {
	case b.isList:
		return update.EveryKind
	case b.usage != "":
		return b.usage
	}
	isPlain := func(word string) bool { return !slices.Contains(kindWords, word) }
	return strings.Join(slices.DeleteFunc(wordsOf(b.heading), isPlain), "")
}

func appendOnce(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

// keysGiven gathers the keys of one JSON row. Rows with the same keys share one description.
type keysGiven struct {
	keys      []givenKey
	signature []byte
	described map[string]*update.Columns
}

type givenKey struct {
	*objectKey
	isList bool
}

func (g *keysGiven) reset() { g.keys, g.signature = g.keys[:0], g.signature[:0] }

func (g *keysGiven) add(key *objectKey, isList bool) {
	given := givenKey{key, isList}
	if last := len(g.keys) - 1; last >= 0 && g.keys[last] == given {
		return
	}
	g.keys = append(g.keys, given)
	mark := byte(0)
	if isList {
		mark = 1
	}
	g.signature = append(append(g.signature, key.heading...), byte(key.field), mark)
}

func (g *keysGiven) describe(h *headings) *update.Columns {
	const mostRemembered = 500
	if columns, found := g.described[string(g.signature)]; found || !h.ofRecords() {
		return columns
	}
	bindings := make([]binding, len(g.keys))
	for i, key := range g.keys {
		bindings[i] = key.binding
		bindings[i].isList = key.isList
	}
	if g.described == nil || len(g.described) == mostRemembered {
		g.described = map[string]*update.Columns{}
	}
	columns := h.describe(bindings)
	g.described[string(g.signature)] = columns
	return columns
}
