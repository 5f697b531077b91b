package intake

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"namesake/matching/record"
)

// containers hold the row's own details. Any other object, such as "spouse", is kept whole and not matched on.
var containers = strings.Fields("features names addresses identity identifiers attributes person contact contacts " +
	"namelist addresslist addrlist phonelist idlist")

// nestedMark starts the usage that is made up for a nested object.
const nestedMark = "#"

// objectReader reads JSON objects: flat columns, Senzing's features, and the JSON form of record.Record.
type objectReader struct {
	headings *headings
	keys     map[objectPath]*objectKey
	// seen lists the columns in the order that they were first met.
	seen []binding
	// groups counts the nested objects of the row, each of which is a name or address of its own.
	groups int
	// sure holds the fields that the row has keys for, and spares the values that wait to be needed.
	sure   fieldSet
	spares []spareValue
	given  keysGiven
}

type spareValue struct {
	column binding
	value  string
}

type objectPath struct{ parent, key string }

type objectKey struct {
	binding
	isContainer, listed bool
}

func newObjectReader(h *headings) *objectReader {
	return &objectReader{headings: h, keys: map[objectPath]*objectKey{}}
}

func (o *objectReader) read(data []byte, row *draft) {
	text := string(data)
	o.groups, o.sure, o.spares = 0, fieldSet{}, o.spares[:0]
	switch {
	case !isText(data):
		row.refuse(notUTF8)
	case nestsTooDeeply(text):
		row.refuse("the JSON is nested deeper than the limit of %d levels", maxJSONDepth)
	case !gjson.Valid(text):
		row.refuse("the row is not valid JSON")
	case !gjson.Parse(text).IsObject():
		row.refuse("the row is not a JSON object")
	default:
		o.given.reset()
		o.readRow(gjson.Parse(text), row)
		o.readSpares(row)
		row.columns = o.given.describe(o.headings)
	}
}

func (o *objectReader) readSpares(row *draft) {
	for _, spare := range o.spares {
		if o.sure.replaces(&spare.column) {
			spare.column = spare.column.asKept()
		}
		row.set(&spare.column, spare.value)
	}
	clear(o.spares)
}

func nestsTooDeeply(text string) bool {
	if strings.Count(text, "{")+strings.Count(text, "[") <= maxJSONDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxJSONDepth; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > maxJSONDepth
}

func (o *objectReader) readRow(object gjson.Result, row *draft) {
	var hasID, hasLists bool
	var bestID *objectKey
	var id gjson.Result
	for name, value := range object.ForEach {
		hasID = hasID || name.Str == "record_id"
		hasLists = hasLists || value.IsArray() && (name.Str == "names" || name.Str == "companies")
		if readOwnKey(name.Str, value, row) {
			continue
		}
		key := o.key("", name.Str)
		if key.field == recordID && (bestID == nil || key.rank < bestID.rank) {
			// The ID that was best until now, if any, is read as a kept column.
			key, bestID = bestID, key
			value, id = id, value
		}
		if key != nil && key.field == recordID {
			row.set(&binding{heading: key.heading}, value.String())
		} else if key != nil {
			o.readValue(key, "", value, row)
		}
	}
	if bestID != nil {
		o.readValue(bestID, "", id, row)
	}
	if hasID && hasLists {
		// This is a record as Namesake writes it, which leaves day_first out when it is false.
		row.assumed = MonthFirst
	}
}

// readOwnKey reads the keys that only Namesake's own exports have.
func readOwnKey(name string, value gjson.Result, row *draft) bool {
	switch {
	case name == "day_first" && value.IsBool():
		row.stated = MonthFirst
		if value.Bool() {
			row.stated = DayFirst
		}
	case name == Keep && value.IsArray() && value.Get("0.name").Exists():
		for _, column := range value.ForEach {
			row.other = append(row.other, record.Column{Name: column.Get("name").String(), Value: column.Get("value").String()})
		}
	default:
		return false
	}
	return true
}

// key binds a key, which under a parent may lean on it for its meaning, as in "account": {"id": ...}.
func (o *objectReader) key(parent, name string) *objectKey {
	if key, ok := o.keys[objectPath{parent, name}]; ok {
		return key
	}
	key := &objectKey{binding: o.headings.bind(name)}
	if parent != "" {
		if joined := o.headings.bind(parent + "." + name); joined.field != kept {
			key.binding = joined
		} else if key.field.isID() {
			key.binding = key.asKept()
		}
	}
	key.isContainer = key.field != kept || slices.Contains(containers, Fold(name))
	key.listed = len(o.keys) >= maxColumns
	if !key.listed {
		o.keys[objectPath{strings.Clone(parent), strings.Clone(name)}] = key
	}
	return key
}

func (o *objectReader) readValue(key *objectKey, usage string, value gjson.Result, row *draft) {
	switch {
	case value.Type == gjson.JSON && key.spareFor != kept:
		whole := key.asKept()
		row.set(&whole, value.Raw)
	case value.Type == gjson.JSON && !key.isContainer:
		o.set(key, usage, value.Raw, row)
	case value.IsArray():
		o.given.add(key, true)
		for _, element := range value.ForEach {
			o.readValue(key, usage, element, row)
		}
	case value.IsObject():
		o.groups++
		usage = nestedMark + strconv.Itoa(o.groups)
		for name, inner := range value.ForEach {
			o.readValue(o.key(key.heading, name.Str), usage, inner, row)
		}
	case value.Type == gjson.String:
		o.set(key, usage, value.Str, row)
	case value.Type == gjson.Null:
		o.set(key, usage, "", row)
	default:
		o.set(key, usage, value.Raw, row)
	}
}

func (o *objectReader) set(key *objectKey, usage, value string, row *draft) {
	if !key.listed {
		key.listed = true
		o.seen = append(o.seen, key.binding)
	}
	o.given.add(key, usage != "")
	column := key.binding
	column.usage += usage
	o.sure.add(&key.binding)
	if column.spareFor != kept {
		o.spares = append(o.spares, spareValue{column, value})
		return
	}
	row.set(&column, value)
}
