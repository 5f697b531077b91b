package intake

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/matching/record"
)

// Column says how one of a file's columns is read.
type Column struct {
	Heading string `json:"heading"`
	// Field is a field's name, or Keep.
	Field string `json:"field"`
	// Tick is what a yes or a date in the column stands for, such as deceased.
	Tick string `json:"-"`
	// MayCarryRisk says that the column is only kept, though its heading speaks of fraud, a death or a closure.
	MayCarryRisk bool `json:"may_carry_risk,omitempty"`
	// Understood says that the column is only kept by choice: the user's, or because it is known to be of no use.
	Understood bool `json:"-"`
}

// binding ties a heading to a field.
type binding struct {
	heading string
	field   fieldID
	// usage tells one name or address of a row from another: home, mailing, 2.
	usage string
	// rank is lower for the heading with the better claim to its field.
	rank int
	// namesTaxID says that the heading speaks of a tax ID, whoever's it is.
	namesTaxID bool
	// id is set for a column of tax IDs or documents, and for one that may give their country or type.
	id *idHeading
	// ofCustomer says that a record ID is shared by all of a customer's accounts.
	ofCustomer bool
	// ticked is what a "yes" or a date stands for, in a column such as Deceased.
	ticked string
	// codes are the user's readings of the bank's own values, by codeKey.
	codes map[string]string
	// spareFor names a field, any of whose other columns is better: beside a Name, an Owner Name is someone else's.
	spareFor fieldID
	// isFormer says that an applicant no longer has this name or address.
	isFormer bool
	// isList says that a JSON key holds all of its field's values.
	isList bool
	// continuesTitle says that the column is a later line of an account's title, and not a name of its own.
	continuesTitle bool
	// chargesOff says that a value shows that the account was charged off.
	chargesOff bool
	// understood, saysKind and caution are about a kept column. saysKind tells a business from a person.
	understood, saysKind bool
	caution              caution
}

// headings binds a file's headings, with the user's own choices ahead of the usual names.
type headings struct {
	applicants, list bool
	chosen           map[string]binding
	codes            [fieldCount]map[string]string
	// formerMap is Options.FormerMap, by choiceKey.
	formerMap map[string]string
}

func newHeadings(options Options) (*headings, error) {
	h := &headings{applicants: options.Applicants, list: options.List, chosen: map[string]binding{}}
	for _, heading := range slices.Sorted(maps.Keys(options.Map)) {
		name := options.Map[heading]
		found := recognise(name)
		if found.field == kept && name != Keep && name != "" {
			return nil, fmt.Errorf("--map: there is no field %q; the fields are %s and %s", name, fieldNames(h.applicants), Keep)
		}
		found.ofCustomer, found.spareFor, found.understood = false, kept, true
		if found.rank != rankTick {
			found.rank = rankChosen
		}
		h.chosen[choiceKey(heading)] = found
	}
	if options.FormerMap != nil {
		h.formerMap = map[string]string{}
		for heading, name := range options.FormerMap {
			h.formerMap[choiceKey(heading)] = name
		}
	}
	for _, code := range options.Codes {
		field := recognise(code.Field).field
		if field == kept {
			return nil, fmt.Errorf("--code: there is no field %q; the fields are %s", code.Field, fieldNames(h.applicants))
		}
		if h.codes[field] == nil {
			h.codes[field] = map[string]string{}
		}
		h.codes[field][codeKey(code.Written)] = code.Means
	}
	return h, nil
}

func (h *headings) ofRecords() bool { return !h.applicants && !h.list }

func choiceKey(heading string) string {
	return strings.ToLower(strings.Join(strings.Fields(heading), " "))
}

func fieldNames(applicants bool) string {
	var names []string
	for _, field := range fieldsOf(applicants) {
		names = append(names, field.Name)
	}
	return strings.Join(names, ", ")
}

func (h *headings) bind(heading string) binding { return h.bindAs(heading, heading) }

// bindAs binds a heading by the words of bare, which is the heading without any prefix.
func (h *headings) bindAs(heading, bare string) binding {
	found, chosen := h.chosen[choiceKey(heading)]
	if !chosen {
		found = recognise(bare)
	}
	if !fields[found.field].Group.belongsTo(h.applicants) {
		found = binding{understood: h.applicants || found.understood && found.field == documentIssuer}
	}
	if found.field == action && !h.ofRecords() {
		found = binding{}
	}
	if h.list && found.field.isName() {
		// Everyone whom a list names is screened.
		found.spareFor, found.continuesTitle = kept, false
	}
	if found.field == kept && !found.understood && h.ofRecords() {
		found.caution = cautionFor(heading)
	}
	found.namesTaxID = found.field == taxID || record.NamesTaxID(heading)
	found.id = readIDHeading(bare, found.field)
	found.isFormer = h.applicants && isFormerUsage(found.usage)
	found.codes = h.codes[found.field]
	found.heading = strings.Join(strings.Fields(heading), " ")
	return found
}

// asKept returns the binding of a column that is not read after all.
func (b *binding) asKept() binding {
	return binding{heading: b.heading, namesTaxID: b.namesTaxID, understood: b.field.isID()}
}

// bindRow binds a header. Of several columns that could be the ID, only the best is, so that IDs of two kinds
// never mix.
func (h *headings) bindRow(cells []string) []binding {
	row := h.bindCells(cells, cells)
	if !hasNames(columnsOf(row)) {
		if bare, ok := withoutPrefixes(cells); ok {
			row = h.bindCells(cells, bare)
		}
	}
	best := map[fieldID]int{}
	var sure fieldSet
	for i := range row {
		sure.add(&row[i])
		if earlier, seen := best[row[i].field]; !seen || row[i].rank < row[earlier].rank {
			best[row[i].field] = i
		}
	}
	for i, column := range row {
		if column.field.isID() && best[column.field] != i || sure.replaces(&column) {
			row[i] = column.asKept()
		}
	}
	return row
}

func (h *headings) bindCells(cells, bare []string) []binding {
	row := make([]binding, len(cells))
	for i, cell := range cells {
		if strings.TrimSpace(cell) == "" {
			row[i] = h.bind(fmt.Sprintf("column %d", i+1))
		} else {
			row[i] = h.bindAs(cell, bare[i])
		}
	}
	return row
}

// fieldSet holds the fields that a file or a row has a sure column for.
type fieldSet [fieldCount]bool

func (s *fieldSet) add(column *binding) {
	if column.spareFor == kept && !column.continuesTitle && column.usage == "" {
		s[column.field] = true
	}
}

// replaces reports whether a column is a spare that isn't needed.
func (s *fieldSet) replaces(column *binding) bool {
	if column.spareFor == fullName {
		return s[fullName] || s[lastName] || s[company]
	}
	return column.spareFor != kept && s[column.spareFor]
}

// score says how much a row looks like a header: 0 unless it names an identity column, or a record's ID and more.
func (h *headings) score(cells []string) int {
	recognised, identity, hasID := 0, false, false
	for _, column := range h.bindRow(cells[:min(len(cells), maxColumns)]) {
		if column.field != kept {
			recognised++
			identity = identity || fields[column.field].Group == Identity
			hasID = hasID || column.field == recordID
		}
	}
	if !identity && (!hasID || recognised == 1 || !h.ofRecords()) {
		return 0
	}
	return recognised
}

// findHeader picks the header among a file's first rows. Where none is recognized it picks the first of the widest.
func (h *headings) findHeader(rows [][]string) (index, score int) {
	for i, cells := range rows {
		rowScore := h.score(cells)
		if rowScore > score || score == 0 && filled(cells) > filled(rows[index]) {
			index, score = i, rowScore
		}
	}
	return index, score
}

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

func columnsOf(bindings []binding) []Column {
	columns := make([]Column, len(bindings))
	for i, b := range bindings {
		columns[i] = Column{
			Heading: b.heading, Field: fields[b.field].Name, Tick: b.ticked,
			MayCarryRisk: b.caution == unlessItSaysNo, Understood: b.understood,
		}
	}
	return columns
}
