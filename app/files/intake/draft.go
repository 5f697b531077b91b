package intake

import (
	"fmt"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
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
	// exported says that the rest of the row is as a store held it.
	exported bool
	// ofCustomer says that the row's ID is its holder's.
	ofCustomer bool
	claims     [fieldCount]claim
	// idNumbers may be the tax ID, and idNotes give their countries and types.
	idNumbers, idNotes []idCell
	// titleLines are those after the first of the account's title.
	titleLines []record.Column
	// chargedOff and isBusiness are shown by columns that have no field of their own.
	chargedOff, isBusiness bool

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

// slab hands out short slices from one allocation. Each is larger than the last, so that a lone row costs little.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	const largestChunk = 256
	if n == 0 {
		return nil
	}
	if len(s.free) < n {
		s.chunk = min(2*s.chunk+1, largestChunk)
		s.free = make([]T, max(n, s.chunk))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) clone(values []T) []T {
	taken := s.take(len(values))
	copy(taken, values)
	return taken
}

func (d *draft) reset() {
	clear(d.single[dob:])
	d.unmasked = nil
	d.names, d.addresses, d.other, d.problems = d.names[:0], d.addresses[:0], d.other[:0], nil
	for i := range d.lists {
		d.lists[i] = d.lists[i][:0]
	}
	d.idNumbers, d.idNotes = d.idNumbers[:0], d.idNotes[:0]
	d.identityValues, d.refusal, d.stated, d.assumed, d.exported, d.ofCustomer = 0, "", "", "", false, false
	d.titleLines, d.chargedOff, d.isBusiness = d.titleLines[:0], false, false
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
	if value == "" || !whole {
		return
	}
	if fields[field].Group == Identity {
		d.identityValues++
	}
	rank := column.rank
	if coded {
		rank = rankChosen
	}
	switch {
	case field == kept && column.heading == "masked" && strings.EqualFold(value, "true"):
		d.refuse("the row comes from a masked export, and would overwrite real values; make the file again with `namesake export --reveal`")
	case field == kept && column.heading == "masked" && strings.EqualFold(value, "false"):
		d.exported = true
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
		d.setSingle(column, value, rank)
	}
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
	d.isBusiness = d.isBusiness || column.saysKind && slices.Contains(businessKinds, fold(value))
	if column.id != nil {
		d.idNotes = append(d.idNotes, d.newIDCell(column, value, 0))
	}
	masked := maskTaxIDs(value, column.namesTaxID)
	d.other = append(d.other, record.Column{Name: name, Value: masked})
	if masked != value {
		d.unmasked = append(d.unmasked, record.Column{Name: column.heading, Value: value})
	}
}

func (d *draft) reportRounding(field fieldID) {
	const cause = "was rounded by a spreadsheet, as in 1.23457E+11; export the column as text"
	if field == recordID {
		// Many IDs round to one, and each row would replace the last.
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

// finish writes the draft into a row.
func (d *draft) finish(row *Row) {
	if d.identityValues == 0 {
		d.refuse("the row has no name, company, birth date, ID number or contact detail")
	}
	if len(d.other) > maxColumns {
		d.refuse("the row has more than the limit of %d columns", maxColumns)
	}
	d.settleIDNumbers()
	// Documents come under many headings, whose order says nothing.
	slices.Sort(d.lists[document-company])
	one := &d.single
	if d.ofCustomer {
		// Or a customer's second account would replace the first, and its history with it.
		one[recordID] = join(one[recordID], ":", one[accountID])
	}
	if len(one[taxID]) >= len("123456789") && len(one[recordID]) >= len("123456789") && strings.Contains(one[recordID], strings.ReplaceAll(one[taxID], "-", "")) {
		d.problems = append(d.problems, record.Problem{Column: "record_id", Cause: "holds the tax ID, and a record's ID is never masked; use another column"})
	}
	row.Unmasked = d.unmasked
	row.Record = record.Record{
		Source: one[sourceName], ID: one[recordID], Alert: one[alert], Expires: one[expires],
		Identity: record.Identity{
			Names: d.finishNames(), Addresses: d.finishAddresses(), BirthDate: one[dob], TaxID: one[taxID],
			Companies: d.list(company),
		},
		Account: record.Account{
			ID: one[accountID], Type: one[accountType], Opened: one[opened], Closed: one[closed],
			Status: one[status], ClosureReason: one[closureReason], AmountOwed: one[amountOwed],
		},
	}
	for plain := range record.PlainFields {
		*row.Record.List(plain) = d.list(firstPlain + fieldID(plain))
	}
	if len(d.titleLines) > 0 || d.isBusiness {
		d.finishTitle(&row.Record.Identity)
	}
	if d.chargedOff {
		noteChargeOff(&row.Record)
	}
	row.Record.Other = d.otherSlab.clone(d.other)
	row.applicantID, row.bank, row.branch, row.appliedAt = one[applicantID], one[bank], one[branch], one[appliedAt]
	row.Size = row.Record.Size()
	if row.Size > maxRecordBytes {
		d.refuse("the row is longer than the limit of %d MB with its headings", maxRecordBytes>>20)
	}
	row.Refusal, row.Problems = d.refusal, d.problems
}

func (d *draft) list(field fieldID) []string { return d.textSlab.clone(d.lists[field-company]) }

func (d *draft) finishNames() []record.Name {
	var room [4]record.Name
	names := room[:0]
	for i := range d.names {
		cells := &d.names[i].cells
		name := record.Name{Full: cells[0], First: cells[1], Middle: cells[2], Last: cells[3], Suffix: cells[4]}
		// A name nested in JSON is whole as it stands.
		if name.First == "" && name.Last != "" && !strings.Contains(d.names[i].usage, nestedMark) {
			name = withGivenNames(name, names)
		}
		if !isRealSurname(name.First, name.Last) {
			name.Last = ""
		}
		if name.Full != "" && name.First != "" && name.Last != "" {
			whole := record.Name{Full: name.Full}
			name.Full = ""
			names = append(names, name, whole)
		} else if name != (record.Name{}) {
			names = append(names, name)
		}
	}
	return d.nameSlab.clone(names)
}

// withGivenNames completes a bare surname: beside it "Name" is the first name, and a maiden name borrows the row's.
func withGivenNames(name record.Name, earlier []record.Name) record.Name {
	switch {
	case name.Full != "" && !slices.Contains(strings.Fields(strings.ToLower(strings.ReplaceAll(name.Full, ",", " "))),
		strings.ToLower(strings.Fields(name.Last)[0])):
		name.First, name.Full = name.Full, ""
	case name.Full != "":
		name.Last = ""
	case len(earlier) > 0:
		name.First, name.Middle = earlier[0].First, earlier[0].Middle
	}
	return name
}

func (d *draft) finishAddresses() []record.Address {
	addresses := d.addressSlab.take(len(d.addresses))
	for i := range d.addresses {
		cells := &d.addresses[i].cells
		apartment := cells[unit-houseNumber]
		if apartment != "" && !strings.ContainsAny(apartment, " #") {
			apartment = "#" + apartment
		}
		line := join(join(cells[0], " ", cells[street-houseNumber]), ", ", cells[street2-houseNumber])
		addresses[i] = record.Address{
			Line: join(line, " ", apartment),
			City: cells[city-houseNumber], State: cells[state-houseNumber], ZIP: cells[zipCode-houseNumber],
		}
	}
	// "Mailing address" beside a plain "City" and "ZIP" is one address.
	if len(addresses) == 2 && d.addresses[1].usage == "" && addresses[1].Line == "" &&
		addresses[0] == (record.Address{Line: addresses[0].Line}) {
		addresses[1].Line = addresses[0].Line
		return addresses[1:]
	}
	return addresses
}
