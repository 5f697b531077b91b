package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"namesake/matching/record"
)

// A license's barcode is in the AAMVA's format: a header, and then subfiles of values under three-letter IDs.
// Issuers get the header's offsets wrong and scanners change the separators, so the values are found without either.

var (
	// The header has an issuer, a version, perhaps the issuer's own version, a count, and an entry for each subfile.
	barcodeHeader  = pattern(`(?:ANSI ?|AAMVA)\d{6}(\d\d)\d{2,4}((?:[A-Z]{2}\d{8})+)`)
	barcodeOpening = pattern(`^\s*@([\s\pC]*$|[\s\pC]{0,4}(ANSI ?|AAMVA)\d|\s*\pC[\s\pC]*A)`)
	// Some scanners spell out what they cannot type.
	spelledSeparator = pattern(`[<\[{](LF|CR|RS|FS|GS)[>\]}]|\\[NR]|\\X1[CE]|\\U001[CE]|\^[JM^]`)
	subfileType      = pattern(`^(DL|ID|EN) *(D[A-D][A-Z])`)
)

func isBarcode(text string) bool {
	text = strings.ToUpper(text)
	return barcodeHeader().MatchString(text) || barcodeOpening().MatchString(text)
}

type element struct{ id, value string }

// barcode is a header, and the text after it.
type barcode struct {
	version int
	// subfiles gives each subfile's type and the length that the header claims for it.
	subfiles []subfile
	body     string
	// isRepeated says that another header came before this one.
	isRepeated bool

	elements []element
}

type subfile struct {
	kind   string
	length int
}

// isIssuers is true of a subfile whose meaning only its issuer knows.
func (s subfile) isIssuers() bool { return s.kind[0] == 'Z' }

// findBarcode finds the last barcode in a text, since a scan that fails is tried again. With Caps Lock on, a scanner
// types small letters.
func findBarcode(text string) (_ *barcode, found bool) {
	text = spelledSeparator().ReplaceAllString(strings.ToUpper(text), "\n")
	headers := barcodeHeader().FindAllStringSubmatchIndex(text, -1)
	if headers == nil {
		return nil, false
	}
	at := headers[len(headers)-1]
	b := &barcode{body: text[at[1]:], isRepeated: len(headers) > 1}
	b.version, _ = strconv.Atoi(text[at[2]:at[3]])
	for entry := range slices.Chunk([]byte(text[at[4]:at[5]]), len("DL00410278")) {
		length, _ := strconv.Atoi(string(entry[len("DL0041"):]))
		b.subfiles = append(b.subfiles, subfile{string(entry[:2]), length})
	}
	return b, true
}

// holders returns the subfile that is about the card's holder.
func (b *barcode) holders() subfile {
	return b.subfiles[max(0, slices.IndexFunc(b.subfiles, func(s subfile) bool { return !s.isIssuers() }))]
}

func readBarcode(text string) (Result, error) {
	b, found := findBarcode(text)
	if !found {
		return Result{}, ErrCutShort
	}
	if len(b.body) > mostBarcodeBytes {
		return Result{}, ErrTooLong
	}
	var r Result
	if err := b.divide(&r); err != nil {
		return Result{}, err
	}
	d := document{
		kind: license, issuer: b.value("DAJ", "DAO"), number: b.value("DAQ"), names: b.names(), addresses: b.addresses(),
		born: dateIn(b.value("DBB"), dateLayouts...), expires: dateIn(b.value("DBA"), dateLayouts...),
	}
	// Every version requires these.
	if len(d.names) == 0 || d.number == "" || !b.has("DBB") || !b.has("DBA") || !b.has("DAK") && !b.has("DAP") {
		return Result{}, ErrCutShort
	}
	if b.holders().kind == "ID" {
		d.kind = stateID
	}
	if ssn := record.Digits(b.value("DBK")); len(ssn) == len("531276408") && strings.Trim(ssn, "0") != "" {
		d.taxID = ssn[:3] + "-" + ssn[3:5] + "-" + ssn[5:]
	}
	r.take(&d)
	for _, mark := range [...]element{{"DDE", "last"}, {"DDF", "first"}, {"DDG", "middle"}} {
		if b.value(mark.id) == "T" {
			r.doubt("The card had no room for the whole %s name. Ask for the rest of it.", mark.value)
		}
	}
	if b.isRepeated {
		r.doubt("There was more than one scan, and only the last was read.")
	}
	return r, nil
}

// dateLayouts are those of the US, and of Canada and version 1. No date fits both, since no month is 19 or 20.
var dateLayouts = []string{"01022006", "20060102", "01/02/2006", "01-02-2006", "2006-01-02"}

// divide finds the elements of the holder's subfile.
func (b *barcode) divide(r *Result) error {
	const fewestLines, slack = 5, 10
	own, isFollowed := b.body, false
	for _, s := range b.subfiles {
		// An issuer's subfile repeats its type, and so do its IDs.
		if at := strings.Index(own, s.kind+s.kind); s.isIssuers() && at > 0 {
			own, isFollowed = own[:at], true
		}
	}
	lines := strings.FieldsFunc(own, unicode.IsControl)
	if len(lines) >= fewestLines {
		b.elements = elementsOfLines(lines)
	} else {
		b.elements = elementsRunTogether(withoutType(strings.Join(lines, "")), b.version)
		r.doubt("The scanner sent nothing between the values, so they may be divided wrongly. " +
			"Compare each with the card.")
	}
	missing := b.holders().length - len("DL")
	for _, e := range b.elements {
		missing -= len(e.id) + len(e.value) + len("\n")
	}
	if isFollowed || missing <= 0 || len(b.elements) == 0 {
		return nil
	}
	isEnded := strings.TrimRightFunc(own, unicode.IsControl) != own
	if !isEnded && slices.Contains(usedIDs, b.elements[len(b.elements)-1].id) {
		return ErrCutShort
	}
	if missing > slack {
		r.doubt("The scan is shorter than the card says, so something may be missing. Compare it with the card.")
	}
	return nil
}

func withoutType(line string) string {
	return subfileType().ReplaceAllString(strings.TrimLeft(line, " "), "$2")
}

func elementsOfLines(lines []string) (elements []element) {
	for _, line := range lines {
		if line = withoutType(line); len(line) >= idLength {
			elements = append(elements, element{line[:idLength], line[idLength:]})
		}
	}
	return elements
}

// usedIDs are those whose values reach the form, and could be read wrongly if their ends were lost.
var usedIDs = strings.Fields("DAA DAB DAC DAD DAE DAG DAH DAI DAJ DAK DAL DAM DAN DAO DAP DAQ DBA DBB DBG DBK DBN " +
	"DBO DBP DBS DCS DCT DCU")

func (b *barcode) has(id string) bool {
	return slices.ContainsFunc(b.elements, func(e element) bool { return e.id == id })
}

// value returns the first that says something, under the first of some IDs that has one.
func (b *barcode) value(ids ...string) string {
	for _, id := range ids {
		for _, e := range b.elements {
			if e.id == id && !saysNothing(trimmed(e.value)) {
				return trimmed(e.value)
			}
		}
	}
	return ""
}

// trimmed is a value without its padding, or whatever a scanner put in place of a separator.
func trimmed(value string) string { return singleSpaced(strings.Trim(value, " ,;|~")) }

func saysNothing(value string) bool {
	return slices.Contains([]string{"", "NONE", "UNAVL", "UNAVAIL"}, value)
}

// names returns the holder's name, and then any alias.
func (b *barcode) names() []record.Name {
	name := record.Name{
		First: b.value("DAC"), Middle: b.value("DAD"), Last: b.value("DCS", "DAB"), Suffix: b.value("DCU", "DAE"),
	}
	if given := b.value("DCT"); name.First == "" {
		first, middle, _ := strings.Cut(singleSpaced(strings.ReplaceAll(given, ",", " ")), " ")
		name.First = first
		if name.Middle == "" && !saysNothing(middle) {
			name.Middle = middle
		}
	}
	if name.Last == "" {
		name = wholeName(b.value("DAA"))
	}
	if name == (record.Name{}) {
		return nil
	}
	name.Middle = singleSpaced(strings.ReplaceAll(name.Middle, ",", " "))
	if alias := b.alias(name); alias != name {
		return []record.Name{name, alias}
	}
	return []record.Name{name}
}

// alias returns a name with whatever parts of it the card also knows otherwise.
func (b *barcode) alias(name record.Name) record.Name {
	last, first := b.value("DBO", "DBN"), b.value("DBG", "DBP")
	if b.version <= 1 {
		// DBN was then a whole name, and DBG something else.
		if whole := wholeName(b.value("DBN")); whole != (record.Name{}) {
			return whole
		}
		first = b.value("DBP")
	}
	if first != "" && first != name.First {
		name.Full, name.First, name.Middle = "", first, ""
	}
	if last != "" && last != name.Last {
		name.Full, name.Last = "", last
	}
	return name
}

// wholeName reads LAST,FIRST,MIDDLE,SUFFIX. Some issuers divide it otherwise, and some not at all.
func wholeName(whole string) record.Name {
	parts := strings.Split(strings.NewReplacer("$", ",", "@", ",").Replace(whole), ",")
	if len(parts) == 1 {
		return record.Name{Full: whole}
	}
	part := func(i int) string {
		if i >= len(parts) || saysNothing(trimmed(parts[i])) {
			return ""
		}
		return trimmed(parts[i])
	}
	return record.Name{Last: part(0), First: part(1), Middle: part(2), Suffix: part(3)}
}

// addresses returns the home address, which only version 1 has apart, and then the mailing one.
func (b *barcode) addresses() (addresses []record.Address) {
	for _, ids := range [...][5]string{{"DAL", "DAM", "DAN", "DAO", "DAP"}, {"DAG", "DAH", "DAI", "DAJ", "DAK"}} {
		address := record.Address{
			Line: strings.Trim(b.value(ids[0])+", "+b.value(ids[1]), ", "),
			City: b.value(ids[2]), State: b.value(ids[3]), ZIP: unpaddedZIP(b.value(ids[4])),
		}
		if address.Line+address.City != "" && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

var paddedZIP = pattern(`^(\d{5})[- ]?(\d{4})?0*$`)

func unpaddedZIP(zip string) string {
	parts := paddedZIP().FindStringSubmatch(zip)
	switch {
	case parts == nil:
		return zip
	case strings.Trim(parts[2], "0") == "":
		return parts[1]
	}
	return parts[1] + "-" + parts[2]
}
