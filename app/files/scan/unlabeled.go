package scan

import (
	"slices"
	"strings"

	"namesake/app/files/intake"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

const postalCode = `\d{5}(?:[- ]?\d{4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d`

var (
	emailShape  = pattern(`^[^\s@]+@[^\s@]+\.\pL+$`)
	phoneShape  = pattern(`^(\+\d[\d ().-]{7,}|(1[ .-]?)?\(?\d{3}\)?[ .-]*\d{3}[ .-]?\d{4})$`)
	taxIDShape  = pattern(`^([\dXx*]{3}[- ][\dXx*]{2}[- ]\d{4}|\d\d-\d{7}|\d{9})$`)
	streetShape = pattern(`(?i)^(\d+[\w/-]* +.*\pL|(p\.? ?o\.?|post office) box|(rr|hc|psc|unit) \d+,? box)`)
	unitShape   = pattern(`(?i)^(#|(apt|apartment|unit|suite|ste|floor|fl|room|bldg|lot)\b)`)
	postalShape = pattern(`^(` + postalCode + `)$`)
	nameShape   = pattern(`^\pL[\pL\pM.,'’&-]*( [\pL&][\pL\pM.,'’&-]*){0,6}$`)
	courtesy    = pattern(`(?i)^(hi,|(hello|(many )?thanks|thank you|(best |kind )?regards|sincerely)(,| |$))`)
	// lastLine is a city, a state and a ZIP code, after whatever else.
	lastLine = pattern(`^(?:(.*), *)?(\pL[^,\d]*?),? +([A-Za-z]{2})\.?,? +(` + postalCode + `)` +
		`(?:,? +(?i:USA?|United States))?$`)
	endsInZIP = pattern(`\pL\.?,? +(` + postalCode + `)$`)
)

func isName(text string) bool { return nameShape().MatchString(text) && !courtesy().MatchString(text) }

func isAddressLine(field string) bool { return field == "address" || field == "address_2" }

// placer puts cells under the form's fields.
type placer struct {
	values []record.Column
	// last is the field of the latest value, and lastLine its line.
	last     string
	lastLine int
	// guessed are the nouns of the fields that were filled by a value's shape, and could be wrong.
	guessed []string
}

// place returns the values that have a field, by their labels or else by their shapes, and the cells that have none.
func (r *Result) place(cells []cell) (values []record.Column, left []cell) {
	var p placer
	labeled := map[string]bool{}
	labels := make([]string, len(cells))
	for i, c := range cells {
		if strings.TrimSpace(c.value) != "" {
			labels[i], labeled[fieldUnder(c.label)] = c.label, true
		}
	}
	columns := intake.ApplicantColumns(labels)
	for i, c := range cells {
		c.value = singleSpaced(c.value)
		switch field := fieldUnder(c.label); {
		case c.value == "":
		case field != "" && columns[i].Field != intake.Keep:
			p.add(c.label, c)
		case c.label != "" || !p.placeByShape(c, labeled):
			left, p.last = append(left, c), ""
		}
	}
	// Any few words have the shape of a name.
	if len(p.values) == 1 && slices.Contains(p.guessed, "name") {
		return nil, cells
	}
	if len(p.guessed) > 0 {
		r.doubt("The text has no label for the %s. Confirm what was filled in.", words.List(p.guessed))
	}
	return p.values, left
}

func (p *placer) add(label string, c cell) {
	p.values = append(p.values, record.Column{Name: label, Value: c.value})
	p.last, p.lastLine = fieldUnder(label), c.line
}

func (p *placer) has(field string) bool {
	return slices.ContainsFunc(p.values, func(value record.Column) bool { return fieldUnder(value.Name) == field })
}

// placeByShape guesses at no field that some label has.
func (p *placer) placeByShape(c cell, labeled map[string]bool) (placed bool) {
	guess := func(field, noun string) bool {
		if labeled[field] || p.has(field) {
			return false
		}
		p.add(field, c)
		p.guessed = append(p.guessed, noun)
		return true
	}
	latest := len(p.values) - 1
	switch text := c.value; {
	case emailShape().MatchString(text):
		p.add("email", c)
	case phoneShape().MatchString(text):
		p.add("phone", c)
	case isAddressLine(p.last) && c.line <= p.lastLine+1 && continuesAddress(p.values[latest].Value, text):
		p.values[latest].Value += ", " + text
		p.lastLine = c.line
	case taxIDShape().MatchString(text):
		return guess("tax_id", "tax ID")
	case isDate(text):
		return guess("dob", "birth date")
	case !labeled["address"] && !p.has("address") && (streetShape().MatchString(text) || lastLine().MatchString(text)):
		p.add("address", c)
	case !isName(text) || labeled["name"] || labeled["last_name"] || labeled["company"]:
		return false
	case p.last == "name" && p.lastLine == c.line && isPartOfName(p.values[latest].Value, text):
		p.values[latest].Value += " " + text
	case isCompany(text):
		return !p.has("name") && guess("company", "name")
	default:
		return !p.has("company") && guess("name", "name")
	}
	return true
}

// isPartOfName is true of the next cell of a row that has a name in parts, and not of a second whole name.
func isPartOfName(name, text string) bool {
	return !strings.Contains(name, " ") || !strings.Contains(text, " ")
}

// continuesAddress reports whether a text can be the next part of an address, which ends with its ZIP code.
func continuesAddress(address, text string) bool {
	if endsInZIP().MatchString(address) && strings.Contains(address, ",") {
		return slices.Contains([]string{"us", "usa", "united states"}, strings.ToLower(text))
	}
	return isName(text) || unitShape().MatchString(text) || postalShape().MatchString(text) ||
		endsInZIP().MatchString(text) || streetShape().MatchString(text) && !isDate(text)
}

// isDate wants a date to be written as one, since many numbers could be read as one.
func isDate(text string) bool {
	day, err := normalise.ParseBirthDate(text, false)
	return err == nil && day.Known() && record.Digits(text) != text
}

func isCompany(text string) bool {
	read := normalise.Of(&record.Identity{Names: []record.Name{{Full: text}}})
	return len(read.Companies) > 0 && len(read.Names) == 0
}

// divideAddress moves the end of a whole address to the boxes that the form has for it.
func divideAddress(address *record.Address) {
	parts := lastLine().FindStringSubmatch(address.Line)
	if parts != nil && address.City+address.State+address.ZIP == "" && !unitShape().MatchString(parts[2]) {
		*address = record.Address{Line: parts[1], City: parts[2], State: parts[3], ZIP: parts[4]}
	}
}
