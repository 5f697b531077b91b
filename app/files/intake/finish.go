package intake

import (
	"slices"
	"strings"

	"namesake/matching/record"
)

// finish writes the draft into a row.
func (d *draft) finish(row *Row) {
	row.Columns, row.Delete = d.columns, d.readAction()
	if d.exported {
		row.Columns = nil
	}
	isUpdate := d.single[recordID] != "" && (row.Delete || row.Columns != nil && !row.Columns.HasNames())
	if d.identityValues == 0 && !isUpdate && !d.isAddition {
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
	if holdsTaxID(one[recordID], one[taxID]) {
		const cause = "holds the tax ID, and a record's ID is never masked; use another column"
		d.problems = append(d.problems, record.Problem{Column: "record_id", Cause: cause})
	}
	if d.hasFormer {
		putFormerLast(d.names)
		putFormerLast(d.addresses)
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
	row.application = application{
		applicantID: one[applicantID], id: one[applicationID], role: one[role], bank: one[bank], branch: one[branch],
		appliedAt: one[appliedAt], documentType: one[documentType], documentIssuer: one[documentIssuer],
		documentExpires: one[documentExpires],
	}
	row.Size = row.Record.Size()
	if row.Size > maxRecordBytes {
		d.refuse("the row is longer than the limit of %d MB with its headings", maxRecordBytes>>20)
	}
	row.Refusal, row.Problems = d.refusal, d.problems
}

// putFormerLast leaves the present name or address first, whatever the order of the columns.
func putFormerLast(list []parts) {
	age := map[bool]int{true: 1}
	slices.SortStableFunc(list, func(a, b parts) int { return age[isFormerUsage(a.usage)] - age[isFormerUsage(b.usage)] })
}

func holdsTaxID(id, number string) bool {
	const digits = len("123456789")
	return len(number) >= digits && len(id) >= digits && strings.Contains(id, strings.ReplaceAll(number, "-", ""))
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
	case name.Full != "" && lacksSurname(name.Full, name.Last):
		name.First, name.Full = name.Full, ""
	case name.Full != "":
		name.Last = ""
	case len(earlier) > 0:
		name.First, name.Middle = earlier[0].First, earlier[0].Middle
	}
	return name
}

// lacksSurname goes by the surname's first word. A cell such as =" " has none.
func lacksSurname(full, last string) bool {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(full, ",", " ")))
	surname := strings.Fields(last)
	return len(surname) > 0 && !slices.Contains(words, strings.ToLower(surname[0]))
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
