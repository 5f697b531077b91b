package links

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

const (
	longestSearch = 300
	mostFound     = 100
	mostNicknames = 8
)

// Person is someone whom a search found.
type Person struct {
	Name    string `json:"name"`
	Born    string `json:"dob,omitempty"`
	TaxID   string `json:"tax_id,omitempty"`
	Address string `json:"address,omitempty"`
	// Risk and Reason are the worst of the person's own history.
	Risk   answer.Risk `json:"risk"`
	Reason string      `json:"reason,omitempty"`
	// Records begin with the one that was found. Someone who has only applied has none.
	Records []record.Ref `json:"records"`
	// Inquiry is the latest of the Applications that were found for the person, if any.
	Inquiry      string `json:"inquiry_id,omitempty"`
	Applications int    `json:"applications,omitempty"`
}

// Found is the result of a search.
type Found struct {
	// ReadAs says what the text was taken for, such as "a phone".
	ReadAs string   `json:"read_as"`
	People []Person `json:"people"`
	// Advice says why there may be more people than these, and what to add.
	Advice string `json:"advice,omitempty"`
}

const (
	numericDate = `\d{1,4}[-/.]\d\d?[-/.]\d{1,4}`
	spelledDate = `(?:\d\d? \pL{3,9}|\pL{3,9}\.? \d\d?),? \d{4}`
)

var (
	onlyDigits   = regexp.MustCompile(`(?i)^[+(). \d\p{Pd}]+((x|ext\.?) ?\d+)?$`)
	likeAddress  = regexp.MustCompile(`(?i)^(\d+\S*\s+\S|p\.? ?o\.? box)`)
	trailingDate = regexp.MustCompile(`(?i)^(.*?\pL.*?)[, ]+(` + numericDate + `|` + spelledDate + `)$`)
)

// read guesses what some text is, and returns the keys to look under.
func read(text string, book *names.Book, nicknames int) (as string, sought []keys.Key) {
	keysOf := func(written record.Identity, kinds ...keys.Kind) []keys.Key {
		all := keys.Sought(nil, new(normalise.Of(&written)), book, nicknames)
		return slices.DeleteFunc(all, func(key keys.Key) bool { return !slices.Contains(kinds, key.Kind) })
	}
	document := keysOf(record.Identity{Documents: []string{text}}, keys.Document)
	company := keysOf(record.Identity{Companies: []string{text}}, keys.Name, keys.NameSound)
	switch dated := trailingDate.FindStringSubmatch(text); {
	case strings.Contains(text, "@"):
		return "an email", keysOf(record.Identity{Emails: []string{text}}, keys.Email)
	case record.IsTaxID(text):
		return "a tax ID", append(document, keysOf(record.Identity{TaxID: text}, keys.TaxID)...)
	case onlyDigits.MatchString(text):
		return asNumber, append(document, keysOf(record.Identity{Phones: []string{text}}, keys.Phone)...)
	case likeAddress.MatchString(text):
		address := record.Identity{Addresses: []record.Address{{Line: text}}}
		return asAddress, append(company, keysOf(address, keys.Address)...)
	case dated != nil:
		nameAndBirth := record.Identity{Names: []record.Name{{Full: dated[1]}}, BirthDate: dated[2]}
		return "a name and a birth date", keysOf(nameAndBirth, keys.BirthAndName)
	case strings.ContainsAny(text, "0123456789"):
		return "an ID number", append(document, company...)
	}
	name := record.Identity{Names: []record.Name{{Full: text}}}
	return asName, append(company, keysOf(name, keys.Name, keys.NameSound)...)
}

const asName, asAddress, asNumber = "a name", "an address", "a phone or an ID number"

// Search finds the people whom a name, a tax ID, a phone, an email or an address fits, after those of some
// records that the text may name. Those who have it exactly come first.
func (f *Finder) Search(ctx context.Context, text string, named []record.Ref, book *names.Book) (Found, error) {
	if text == "" || len(text) > longestSearch {
		return Found{}, errors.New("search by a name, a tax ID, a phone, an email, an address or a record ID")
	}
	text = strings.Join(strings.Fields(text), " ")
	as, sought := read(text, book, mostNicknames)
	_, typed := read(text, book, 0)
	readings, unread, err := Under(ctx, f.Store, sought)
	if err != nil {
		return Found{}, err
	}
	records, err := f.Store.Get(ctx, named)
	if err != nil {
		return Found{}, err
	}
	records = slices.DeleteFunc(records, func(r *record.Record) bool { return r == nil })
	if len(records) > 0 {
		as = "a record ID"
	}
	found := Found{ReadAs: as, People: []Person{}}
	records = append(records, closestFirst(readings, typed, sought)...)
	for i, r := range records {
		if f.people[r.Ref()] != nil {
			continue
		}
		if len(found.People) == mostFound {
			unread++
			break
		}
		p, err := f.personOf(ctx, records[i:])
		if err != nil {
			return Found{}, err
		}
		found.People = append(found.People, p.describe(r))
	}
	found.Advice = advice(as, len(found.People), unread)
	return found, nil
}

// closestFirst drops records that no longer have any of the keys. It puts those that have what was typed first,
// then nicknames, and last those that only sound alike.
func closestFirst(readings []*group.Reading, typed, sought []keys.Key) []*record.Record {
	var exact, nicknamed, alike []*record.Record
	for _, reading := range readings {
		filed := keys.Filed(nil, &reading.Read)
		spelled := func(among []keys.Key) bool {
			return slices.ContainsFunc(filed, func(key keys.Key) bool {
				return key.Kind != keys.NameSound && slices.Contains(among, key)
			})
		}
		switch {
		case spelled(typed):
			exact = append(exact, reading.Written)
		case spelled(sought):
			nicknamed = append(nicknamed, reading.Written)
		case slices.ContainsFunc(filed, func(key keys.Key) bool { return slices.Contains(sought, key) }):
			alike = append(alike, reading.Written)
		}
	}
	return slices.Concat(exact, nicknamed, alike)
}

func advice(as string, people, unread int) string {
	switch {
	case unread > 0 && as == asName:
		return "Too many people have a name like this to list them all. Add a birth date after it."
	case unread > 0:
		return "Too many people share this to list them all."
	case people == 0 && as == asAddress:
		return "An address needs its city or ZIP code."
	case people == 0 && as == asNumber:
		return "A tax ID needs all nine digits, and a phone its area code."
	case people == 0 && as == asName:
		return "A person needs a first and a last name."
	}
	return ""
}

func (p *person) describe(found *record.Record) Person {
	others := slices.DeleteFunc(p.refs(), func(ref record.Ref) bool { return ref == found.Ref() })
	described := Person{
		Name: cmp.Or(found.Title(), p.name()), Risk: p.risk, Reason: p.why,
		Records: append([]record.Ref{found.Ref()}, others...),
	}
	for _, reading := range p.readings {
		described.Born = cmp.Or(described.Born, reading.Read.Born.String())
		described.TaxID = cmp.Or(described.TaxID, record.MaskTaxID(reading.Read.TaxID.Digits))
		if described.Address == "" && len(reading.Written.Addresses) > 0 {
			described.Address = reading.Written.Addresses[0].String()
		}
	}
	return described
}
