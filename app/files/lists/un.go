package lists

import (
	"regexp"
	"strings"
	"sync"

	"namesake/matching/words"
)

const unList = "UN Security Council"

// readUNEntry reads an INDIVIDUAL or an ENTITY of the Security Council's Consolidated List.
func readUNEntry(b *builder, n *node) {
	entry := b.start(n.text("referencenumber", "dataid"), n.key)
	if entry == nil {
		return
	}
	entry.addName(words.JoinWith(" ", n.each("firstname", "secondname", "thirdname", "fourthname")...), false)
	entry.addName(n.text("nameoriginalscript"), false)
	entry.addProgrammes(n.text("unlisttype"))
	entry.addRemarks(n.text("comments1"))
	for _, birth := range n.find("individualdateofbirth") {
		entry.addBirths(unBirths(birth)...)
	}
	for _, alias := range n.find("individualalias", "entityalias") {
		name, weak := alias.text("aliasname"), fold(alias.text("quality")) == "low"
		entry.addName(name, weak)
		entry.addBirths(alias.text("dateofbirth"))
		readUNAliasNote(entry, name, alias.text("note"), weak)
	}
	for _, document := range n.find("individualdocument") {
		entry.addNumber(document.text("typeofdocument", "typeofdocument2"), document.text("number"))
	}
	for _, address := range n.find("individualaddress", "entityaddress") {
		entry.addAddress(address.each("street", "city", "stateprovince", "zipcode", "country")...)
	}
	n.skip("versionnum", "listtype", "lastdayupdated", "sortkey", "sortkeylastmod")
	// Many elements hold their text in a VALUE, whose name would say nothing in a notice.
	for i := range n.children {
		child := &n.children[i]
		if child.value == "" && (child.text("value") != "" || child.key == "individualplaceofbirth") {
			child.value, child.children = child.text("value", "city", "country"), nil
		}
	}
	b.addRead(entry, n)
}

// unBirths returns the dates of an INDIVIDUAL_DATE_OF_BIRTH, which may be in its note alone.
func unBirths(birth *node) []string {
	note := birth.text("note")
	years := yearRange(birth.text("fromyear"), birth.text("toyear"))
	dates := words.Present(birth.text("date"), birth.text("year"), years)
	if len(dates) == 0 {
		dates = words.Present(note)
	}
	if fold(birth.text("typeofdate")) == "approximately" || fold(note) == "approximately" {
		for i := range dates {
			dates[i] = "circa " + dates[i]
		}
	}
	return dates
}

// yearRange writes a range that may lack either end, in which case it is no date that clears anyone.
func yearRange(from, to string) string {
	switch {
	case from == "":
		return words.Labelled("before", to)
	case to == "":
		return "after " + from
	}
	return from + " to " + to
}

var notePatterns = sync.OnceValue(func() (p struct{ script, birth, year, number *regexp.Regexp }) {
	p.script = regexp.MustCompile(`(?i)(?:original script|in arabic(?: script)?): (.+)$`)
	p.birth = regexp.MustCompile(`\b(?:[Bb]orn|DP?OB)\b(?:\W|\d|in\b|on\b|[a-z]\)|[A-Z][a-z]{2}\b)+`)
	p.year = regexp.MustCompile(`\b(?:19|20)\d\d\b`)
	p.number = regexp.MustCompile(`(?i)\b(passport|ID) (?:number|no\.):? ((?:[A-Z]{1,3} )?\S*\d[\w/-]*)`)
	return p
})

// readUNAliasNote reads what the note on an alias may add: its other spellings, and its own birth year and passport.
func readUNAliasNote(entry *draft, alias, note string, weak bool) {
	note = oneLine(note)
	if note == "" {
		return
	}
	p := notePatterns()
	entry.addRemarks(alias+":", note+";")
	if found := p.script.FindStringSubmatch(note); found != nil {
		entry.addName(found[1], weak)
	} else if strings.Contains(note, ";") && !strings.ContainsAny(note, ":0123456789") {
		entry.addName(note, weak)
	}
	entry.addBirths(p.year.FindAllString(p.birth.FindString(note), -1)...)
	for _, found := range p.number.FindAllStringSubmatch(note, -1) {
		entry.addNumber(found[1], found[2])
	}
}
