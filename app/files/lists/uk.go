package lists

import (
	"slices"
	"strings"

	"namesake/matching/watchlist"
	"namesake/matching/words"
)

// The FCDO's UK Sanctions List has replaced OFSI's Consolidated List. They number their entries differently.
const (
	ukList   = "UK Sanctions List"
	ofsiList = "UK OFSI Consolidated List"
)

// readUKTitle reads "Report Date: 13-Feb-2026", or OFSI's "Last Updated,13/02/2026".
func readUKTitle(b *builder, line string) {
	if label := fold(line); strings.HasPrefix(label, "reportdate") || strings.HasPrefix(label, "lastupdated") {
		b.setDate(line[max(0, strings.IndexAny(line, "0123456789")):], true)
	}
}

func readUKDate(b *builder, date *node) { b.setDate(date.value, true) }

// readUKEntry reads a Designation, or a row of either CSV file. Those have a row for every combination
// of an entry's names, birth dates and addresses.
func readUKEntry(b *builder, n *node) {
	entry := b.start(n.text("uniqueid", "groupid"), n.text("individualentityship", "designationtype", "grouptype"))
	if entry == nil {
		return
	}
	main, weak := "", false
	for _, name := range n.findOrSelf("name") {
		weak = strings.HasPrefix(fold(name.text("aliasstrength", "aliasquality")), "low")
		given := words.JoinWith(" ", name.each("name1", "name2", "name3", "name4", "name5")...)
		before := len(entry.Names)
		entry.addNameInParts(given, name.text("name6"), weak)
		if fold(name.text("nametype", "aliastype")) == "primaryname" && len(entry.Names) > before {
			main = entry.Names[before].Text
		}
	}
	for _, name := range n.texts("namenonlatinscript") {
		// Only a row ties a name in another script to the alias beside it.
		entry.addName(name, weak && n.key == "")
	}
	entry.addBirths(n.texts("dob")...)
	entry.addNumber("Passport", n.texts("passportnumber")...)
	entry.addNumber("National ID", n.texts("nationalidentifiernumber", "nationalidentificationnumber")...)
	entry.addNumber("Registration number", n.texts("businessregistrationnumber")...)
	entry.addNumber("Registration number", n.text("businessregistrationnumbers"))
	for _, address := range n.findOrSelf("address") {
		var parts []string
		for _, line := range "123456" {
			parts = append(parts, address.text("addressline"+string(line), "address"+string(line)))
		}
		parts = append(parts, address.text("addresspostalcode", "postzipcode"))
		entry.addAddress(append(parts, address.text("addresscountry", "country"))...)
	}
	entry.addProgrammes(n.text("regimename", "regime"))
	entry.addRemarks(n.each("otherinformation", "ukstatementofreasons")...)
	n.skip("lastupdated", "nonlatinscripttype", "nonlatinscriptlanguage")
	b.addRead(entry, n)
	b.putFirst(entry.ID, main)
}

// putFirst makes one of an entry's names its main one.
func (b *builder) putFirst(id, text string) {
	place, added := b.places[id]
	if !added {
		return
	}
	names := b.list.Entries[place].Names
	if i := slices.IndexFunc(names, func(name watchlist.Name) bool { return name.Text == text }); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
}
