package intake

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"namesake/matching/normalise"
)

// Column says how one of a file's columns is read.
type Column struct {
	Heading string `json:"heading"`
	// Field is a field's name, or Keep.
	Field string `json:"field"`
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
	// ofCustomer says that a record ID is shared by all of a customer's accounts.
	ofCustomer bool
	// ticked is what a "yes" or a date stands for, in a column such as Deceased.
	ticked string
	// codes are the user's readings of the bank's own values, by codeKey.
	codes map[string]string
}

var knownHeadings = sync.OnceValue(func() map[string]binding {
	known := map[string]binding{}
	for id := kept + 1; id < fieldCount; id++ {
		for rank, heading := range strings.Fields(fold(fields[id].Name) + " " + fields[id].synonyms) {
			known[heading] = binding{field: id, rank: rank + 1}
		}
	}
	known["maidenname"] = binding{field: lastName, usage: "maiden"}
	for heading := range strings.FieldsSeq(customerIDHeadings) {
		known[heading] = binding{field: recordID, rank: known[heading].rank, ofCustomer: true}
	}
	for ticked, headings := range map[normalise.Alert]string{
		normalise.Deceased:   "deceased deceasedflag deceasedindicator deceaseddate dateofdeath deathdate dod",
		normalise.FraudAlert: "fraud fraudalert fraudflag fraudindicator",
		normalise.Freeze:     "freeze freezeflag freezeindicator securityfreeze creditfreeze",
	} {
		for heading := range strings.FieldsSeq(headings) {
			known[heading] = binding{field: alert, rank: 1, ticked: string(ticked)}
		}
	}
	known["closedforfraud"] = binding{field: closureReason, rank: 1, ticked: string(normalise.Fraud)}
	known["isclosed"] = binding{field: status, rank: 1, ticked: "closed"}
	return known
})

// Only these words may stand before a heading. Any other could make it someone else's, as in SPOUSE_NAME.
var (
	mainUsages  = strings.Fields("primary legal current customer cust applicant client member holder person contact")
	otherUsages = strings.Fields("secondary native alias aka dba former previous prior prev old maiden alternate alt other " +
		"home mailing mail business work office mobile cell fax day evening personal physical residential residence " +
		"registered billing shipping permanent")
)

// harmlessRemarks may stand in brackets after a heading without changing whose value it is.
var harmlessRemarks = strings.Fields("yy iso usd lastfirst firstlast last4 digit optional required ifany text xx")

// abbreviations are those of core banking systems, as in CLOSE_RSN.
var abbreviations = map[string]string{
	"acct": "account", "amt": "amount", "bal": "balance", "cd": "code", "chg": "charge", "cls": "close", "cust": "customer",
	"cty": "city", "decd": "deceased", "frd": "fraud", "frz": "freeze", "hm": "home", "wk": "work",
	"dt": "date", "flg": "flag", "ind": "indicator", "mbr": "member", "nbr": "number", "nm": "name", "no": "number", "num": "number",
	"ph": "phone", "phn": "phone", "rsn": "reason", "sec": "security", "soc": "social", "stat": "status", "typ": "type",
}

// spellOut is fold with each abbreviation written in full.
func spellOut(heading string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(heading), "#", " number "),
		func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = cmp.Or(abbreviations[word], word)
	}
	return strings.Join(words, "")
}

// fold keeps a heading's letters and digits, in lower case.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// recognise finds the field that a heading stands for, which may end in a remark: "DOB (dd/mm/yyyy)", "Phone (home)".
func recognise(heading string) binding {
	found := lookUp(fold(heading))
	if found.field == kept {
		found = lookUp(spellOut(heading))
	}
	before, remark, bracketed := strings.Cut(heading, "(")
	if found.field != kept || !bracketed {
		return found
	}
	before, remark = fold(before), fold(remark)
	if slices.ContainsFunc(harmlessRemarks, func(word string) bool { return strings.Contains(remark, word) }) {
		return lookUp(before)
	}
	return lookUp(remark + before)
}

// lookUp finds a folded heading, with or without a usage before it or a number after.
func lookUp(folded string) binding {
	known := knownHeadings()
	if found, ok := known[folded]; ok {
		return found
	}
	for i, usage := range slices.Concat(mainUsages, otherUsages) {
		rest, prefixed := strings.CutPrefix(folded, usage)
		found := known[rest]
		switch {
		case !prefixed || fields[found.field].Group != Identity:
		case i < len(mainUsages):
			return found
		case !found.field.isSingle() || usage == "business":
			found.usage = usage
			return found
		}
	}
	stem := strings.TrimRight(folded, "123456789")
	found := known[stem]
	if found.field.isSingle() {
		return binding{}
	}
	found.usage = strings.TrimPrefix(folded[len(stem):], "1")
	return found
}

// headings binds a file's headings, with the user's own choices ahead of the usual names.
type headings struct {
	applicants bool
	chosen     map[string]binding
	codes      [fieldCount]map[string]string
}

func newHeadings(options Options) (*headings, error) {
	h := &headings{applicants: options.Applicants, chosen: map[string]binding{}}
	for _, heading := range slices.Sorted(maps.Keys(options.Map)) {
		name := options.Map[heading]
		found := recognise(name)
		if found.field == kept && name != Keep && name != "" {
			return nil, fmt.Errorf("--map: there is no field %q; the fields are %s and %s", name, fieldNames(h.applicants), Keep)
		}
		found.rank, found.ofCustomer = 0, false
		h.chosen[choiceKey(heading)] = found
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

func (h *headings) bind(heading string) binding {
	found, ok := h.chosen[choiceKey(heading)]
	if !ok {
		found = recognise(heading)
	}
	if !fields[found.field].Group.belongsTo(h.applicants) {
		found = binding{}
	}
	found.namesTaxID = found.field == taxID || taxIDHeading().MatchString(heading)
	found.codes = h.codes[found.field]
	found.heading = strings.Join(strings.Fields(heading), " ")
	return found
}

// bindRow binds a header. Of several columns that could be the ID, only the best is, so that IDs of two kinds never mix.
func (h *headings) bindRow(cells []string) []binding {
	row := make([]binding, len(cells))
	best := map[fieldID]int{}
	for i, cell := range cells {
		if strings.TrimSpace(cell) == "" {
			cell = fmt.Sprintf("column %d", i+1)
		}
		row[i] = h.bind(cell)
		if earlier, seen := best[row[i].field]; !seen || row[i].rank < row[earlier].rank {
			best[row[i].field] = i
		}
	}
	for i, column := range row {
		if column.field.isID() && best[column.field] != i {
			row[i].field = kept
		}
	}
	return row
}

// score says how much a row looks like a header: 0 unless it names an identity column.
func (h *headings) score(cells []string) int {
	recognised, identity := 0, false
	for _, cell := range cells[:min(len(cells), maxColumns)] {
		if field := h.bind(cell).field; field != kept {
			recognised++
			identity = identity || fields[field].Group == Identity
		}
	}
	if !identity {
		return 0
	}
	return recognised
}

// findHeader picks the header among a file's first rows. Where none is recognised it picks the first of the widest.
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
		columns[i] = Column{b.heading, fields[b.field].Name}
	}
	return columns
}

var (
	yeses = strings.Fields("y yes t true 1 x")
	noes  = append(strings.Fields("n no f false 0 alive living cleared lifted removed norecord notreported noneonfile"), "")
)

// codeKey lets the code 07 be the 7 that a spreadsheet makes of it.
func codeKey(code string) string { return strings.TrimLeft(choiceKey(code), "0") }

// decode returns what a cell stands for, in a column of ticks or of the bank's own codes.
func (b *binding) decode(cell string) string {
	if b.codes != nil {
		if means, coded := b.codes[codeKey(cell)]; coded && strings.TrimSpace(cell) != "" {
			return means
		}
	}
	if b.ticked == "" {
		return cell
	}
	answer := fold(strings.TrimSuffix(clean(alert, cell), ".0"))
	switch day, err := normalise.ParseDate(cell, false); {
	case slices.Contains(yeses, answer) || day.Known():
		return b.ticked
	case slices.Contains(noes, answer) || err == nil: // a date of all zeros
		return ""
	}
	return cell // to be read, or reported, as any other remark
}
