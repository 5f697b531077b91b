package intake

import (
	"fmt"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/update"
)

// draft gathers the cells of one row.
type draft struct {
	single           [fieldCount]string
	names, addresses []parts
	lists            [dob - company][]string
	other, unmasked  []record.Column
	problems         []record.Problem
	identityValues   int
	refusal          string
	// stated is the order of dates that the row itself declares, and assumed the one that its format implies.
	stated, assumed DateOrder
	// columns are those of the row's file or, in JSON, the row's own keys.
	columns *update.Columns
	// exported says that the rest of the row is as a store held it.
	exported bool
	// isAddition says that the row adds to an applicant, and need not say who that is.
	isAddition bool
	// ofCustomer says that the row's ID is its holder's.
	ofCustomer bool
	claims     [fieldCount]claim
	// idNumbers may be the tax ID, and idNotes give their countries and types.
	idNumbers, idNotes []idCell
	// titleLines are those after the first of the account's title.
	titleLines []record.Column
	// chargedOff and isBusiness are shown by columns that have no field of their own.
	chargedOff, isBusiness bool
	// hasFormer says that an applicant gave a former name or address.
	hasFormer bool

	nameSlab    slab[record.Name]
	addressSlab slab[record.Address]
	textSlab    slab[string]
	otherSlab   slab[record.Column]
}

// parts is one name or one address, by field counted from the first of its kind.
type parts struct {
	usage string
	cells [zipCode - houseNumber + 1]string
}

func (d *draft) reset() {
	clear(d.single[dob:])
	d.unmasked, d.columns = nil, nil
	d.names, d.addresses, d.other, d.problems = d.names[:0], d.addresses[:0], d.other[:0], nil
	for i := range d.lists {
		d.lists[i] = d.lists[i][:0]
	}
	d.idNumbers, d.idNotes = d.idNumbers[:0], d.idNotes[:0]
	d.identityValues, d.refusal = 0, ""
	d.stated, d.assumed = "", ""
	d.titleLines = d.titleLines[:0]
	d.exported, d.ofCustomer, d.chargedOff, d.isBusiness, d.hasFormer = false, false, false, false, false
}

// refuse keeps the first cause that it is given.
func (d *draft) refuse(format string, args ...any) {
	if d.refusal == "" {
		d.refusal = fmt.Sprintf(format, args...)
	}
}

func (d *draft) set(column *binding, cell string) {
	field := column.field
	decoded, coded := column.decode(cell)
	value, whole := unabbreviate(field, clean(field, decoded))
	if d.exported && strings.TrimSpace(cell) != "" {
		value, whole = cell, true
	}
	if !whole {
		d.reportRounding(field)
	}
	if value == "" || !whole || !d.exported && column.hasNoFormer(value) {
		return
	}
	if fields[field].Group == Identity {
		d.identityValues++
	}
	d.hasFormer = d.hasFormer || column.isFormer
	rank := column.rank
	if coded {
		rank = rankChosen
	}
	switch {
	case field == kept && column.heading == "masked" && strings.EqualFold(value, "true"):
		d.refuse("the row comes from a masked export, and would overwrite real values; " +
			"make the file again with `namesake export --reveal`")
	case field == kept && column.heading == "masked" && strings.EqualFold(value, "false"):
		d.exported = true
	case field == kept && column.heading == "person_id" && d.exported: // The store that loads it gives its own.
	case field == kept:
		d.keep(column, value)
	case len(value) > maxValueBytes:
		d.refuse("%s is longer than the limit of %d bytes", fields[field].Name, maxValueBytes)
	case d.identityValues > maxValues:
		d.refuse("the row has more than the limit of %d identity values", maxValues)
	case column.continuesTitle || field == fullName && isOrdinal(column.usage) && normalise.ContinuesTitle(value):
		d.titleLines = append(d.titleLines, record.Column{Name: column.heading, Value: value})
	case field.isName():
		d.names = place(d.names, column.usage, field-fullName, value)
	case field == street2:
		d.continueAddress(column.usage, value)
	case field.isAddress():
		d.addresses = place(d.addresses, column.usage, field-houseNumber, value)
	case field == taxID, field == document && mayBeTaxID(value):
		d.addIDNumber(column, value, rank)
	case !field.isSingle():
		d.addToList(field, value)
	default:
		d.noteOfID(column, value)
		d.setSingle(column, value, rank)
	}
}

// hasNoFormer is true of an answer such as N/A under a former name or address.
func (b *binding) hasNoFormer(value string) bool {
	return b.isFormer && (b.field.isName() || b.field.isAddress()) && normalise.SaysNone(value)
}

func (d *draft) addToList(field fieldID, value string) {
	if list := &d.lists[field-company]; !slices.Contains(*list, value) {
		*list = append(*list, value)
	}
}

// keep adds a value that is shown and not matched on. A tax ID is never shown whole, so it isn't kept whole.
func (d *draft) keep(column *binding, value string) {
	name := column.heading
	if column.caution.appliesTo(value) {
		name += record.NotRead
	}
	d.isBusiness = d.isBusiness || column.saysKind && slices.Contains(businessKinds, Fold(value))
	d.noteOfID(column, value)
	masked := maskTaxIDs(value, column.namesTaxID)
	d.other = append(d.other, record.Column{Name: name, Value: masked})
	if masked != value {
		d.unmasked = append(d.unmasked, record.Column{Name: column.heading, Value: value})
	}
}

// noteOfID keeps a value that gives an ID number's country or type.
func (d *draft) noteOfID(column *binding, value string) {
	if column.id != nil {
		d.idNotes = append(d.idNotes, d.newIDCell(column, value, 0))
	}
}

func (d *draft) reportRounding(field fieldID) {
	const cause = "was rounded by a spreadsheet, as in 1.23457E+11; export the column as text"
	if field.joinsRows() {
		// Many IDs round to one, and each row would replace or join the last.
		d.refuse("%s %s", fields[field].Name, cause)
	}
	d.problems = append(d.problems, record.Problem{Column: fields[field].Name, Cause: cause})
}

// place puts a value in the first name or address of its usage that has room for it.
func place(list []parts, usage string, part fieldID, value string) []parts {
	for i := range list {
		if list[i].usage == usage && list[i].cells[part] == "" {
			list[i].cells[part] = value
			return list
		}
	}
	list = append(list, parts{usage: usage})
	list[len(list)-1].cells[part] = value
	return list
}

func (d *draft) continueAddress(usage, value string) {
	for i := range d.addresses {
		if line := &d.addresses[i].cells[street2-houseNumber]; d.addresses[i].usage == usage {
			*line = join(*line, ", ", value)
			return
		}
	}
	d.addresses = place(d.addresses, usage, street2-houseNumber, value)
}

func join(left, separator, right string) string {
	switch {
	case left == "":
		return right
	case right == "":
		return left
	}
	return left + separator + right
}
