package lists

import (
	"path/filepath"
	"slices"
	"strings"
)

const (
	sdnList    = "OFAC SDN"
	nonSDNList = "OFAC non-SDN"
)

// nonSDNProgrammes start the tags of the programs that most entries of OFAC's consolidated list are under.
var nonSDNProgrammes = []string{"NS-", "FSE-", "CMIC", "CCMC", "CAPTA", "561", "UKRAINE-EO13662"}

// nameOFAC says which of OFAC's two lists has been read. They have one layout, and neither states its name.
func (b *builder) nameOFAC(file string) {
	file = fold(filepath.Base(file))
	switch {
	case strings.Contains(file, "cons"), strings.Contains(file, "nonsdn"):
		b.list.Name = nonSDNList
		return
	case strings.Contains(file, "sdn"):
		b.list.Name = sdnList
		return
	}
	nonSDN := 0
	for i := range b.list.Entries {
		if slices.ContainsFunc(b.list.Entries[i].Programmes, isNonSDN) {
			nonSDN++
		}
	}
	b.list.Name, b.list.NameIsGuess = sdnList, true
	if 2*nonSDN > len(b.list.Entries) {
		b.list.Name = nonSDNList
	}
}

func isNonSDN(programme string) bool {
	return slices.ContainsFunc(nonSDNProgrammes, func(start string) bool { return strings.HasPrefix(programme, start) })
}

func readOFACEdition(b *builder, edition *node) { b.setDate(edition.text("publishdate"), false) }

// readOFACEntry reads an sdnEntry, whose uid is the number that the entry has in the CSV files.
func readOFACEntry(b *builder, n *node) {
	entry := b.start(n.text("uid"), n.text("sdntype"))
	if entry == nil {
		return
	}
	entry.addNameInParts(n.text("firstname"), n.text("lastname"), false)
	for _, alias := range n.find("aka") {
		entry.addNameInParts(alias.text("firstname"), alias.text("lastname"), fold(alias.text("category")) == "weak")
	}
	entry.addBirths(n.texts("dateofbirth")...)
	entry.addProgrammes(n.texts("program")...)
	entry.addRemarks(n.text("remarks"))
	for _, id := range n.find("id") {
		entry.addOFACID(id.text("idtype"), id.text("idnumber"))
	}
	for _, address := range n.find("address") {
		parts := address.each("address1", "address2", "address3", "city", "stateorprovince", "postalcode", "country")
		entry.addAddress(parts...)
	}
	n.skip("uid", "type", "mainentry")
	b.addRead(entry, n)
}

// addOFACID adds an ID number, or as a remark what OFAC only files among them.
func (d *draft) addOFACID(label, value string) {
	if labelsID(label) && strings.ContainsAny(value, "0123456789") {
		d.addNumber(label, value)
	} else {
		d.addRemarks(strings.TrimRight(label, ": -")+":", value+";")
	}
}
