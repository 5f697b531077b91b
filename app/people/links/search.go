package links

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"namesake/app/serve/access"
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
	// Risk and Reason are the worst of the person's own history, and of what became of the applications in their name.
	Risk   answer.Risk `json:"risk"`
	Reason string      `json:"reason,omitempty"`
	// Records begin with the one that was found. Someone who has only applied has none.
	Records []record.Ref `json:"records"`
	// Inquiry is the application that was found, or else the latest of the person's Applications in the last year.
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

// Search finds the customers and applicants whom a name, a tax ID, a phone, an email or an address fits, after those of
// some records that the text may name. Those who have it exactly come first.
func (f *Finder) Search(ctx context.Context, text string, named []record.Ref, book *names.Book) (Found, error) {
	if text == "" || len(text) > longestSearch {
		const advice = "search by a name, a tax ID, a phone, an email, an address or a record ID"
		return Found{}, access.Explain(errors.New(advice))
	}
	text = strings.Join(strings.Fields(text), " ")
	as, sought := read(text, book, mostNicknames)
	_, typed := read(text, book, 0)
	readings, unread, err := Under(ctx, f.Store, f.matcher.Bank(), sought)
	if err != nil {
		return Found{}, err
	}
	applications, incomplete, err := f.applicationsUnder(ctx, sought)
	if err != nil {
		return Found{}, err
	}
	entries, err := f.entriesNamed(ctx, named)
	if err != nil {
		return Found{}, err
	}
	if len(entries) > 0 {
		as = "a record ID"
	}
	entries = append(entries, closestFirst(append(entriesOf(readings), applications...), typed, sought)...)
	people, more, err := f.list(ctx, entries)
	if err != nil {
		return Found{}, err
	}
	found := Found{ReadAs: as, People: people, Advice: advice(as, len(people), more || incomplete || unread > 0)}
	if f.matcher.Bank() != "" {
		found.Advice = strings.TrimSpace("Only your bank's customers and applicants were searched. " + found.Advice)
	}
	return found, nil
}

func (f *Finder) entriesNamed(ctx context.Context, named []record.Ref) (entries []entry, _ error) {
	records, err := f.Store.Get(ctx, named)
	for _, r := range records {
		if r != nil && f.matcher.Sees(r.Source) {
			entries = append(entries, entryOf(group.NewReading(r)))
		}
	}
	return entries, err
}

// list describes the person of each of some entries once, and reports whether it had to leave any out.
func (f *Finder) list(ctx context.Context, entries []entry) (_ []Person, more bool, _ error) {
	var people []*person
	foundBy := map[*person]entry{}
	for i, e := range entries {
		p, err := f.personOf(ctx, entries[i:])
		if err != nil {
			return nil, false, err
		}
		if slices.Contains(people, p) {
			continue
		}
		if len(people) == mostFound {
			more = true
			break
		}
		people, foundBy[p] = append(people, p), e
	}
	listed := make([]Person, len(people))
	for i, p := range people {
		if err := f.gatherApplications(ctx, p); err != nil {
			return nil, false, err
		}
		if err := f.weighApplications(ctx, p); err != nil {
			return nil, false, err
		}
		listed[i] = p.describe(foundBy[p])
	}
	return listed, more, nil
}

// closestFirst drops entries that no longer have any of the keys. It puts those that have what was typed first,
// then nicknames, and last those that only sound alike.
func closestFirst(entries []entry, typed, sought []keys.Key) []entry {
	var exact, nicknamed, alike []entry
	for _, e := range entries {
		filed := keys.Filed(nil, &e.Read)
		spelled := func(among []keys.Key) bool {
			return slices.ContainsFunc(filed, func(key keys.Key) bool {
				return key.Kind != keys.NameSound && slices.Contains(among, key)
			})
		}
		switch {
		case spelled(typed):
			exact = append(exact, e)
		case spelled(sought):
			nicknamed = append(nicknamed, e)
		case slices.ContainsFunc(filed, func(key keys.Key) bool { return slices.Contains(sought, key) }):
			alike = append(alike, e)
		}
	}
	return slices.Concat(exact, nicknamed, alike)
}

func advice(as string, people int, more bool) string {
	switch {
	case more && as == asName:
		return "Too many people have a name like this to list them all. Add a birth date after it."
	case more:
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

func (p *person) describe(found entry) Person {
	described := Person{Name: cmp.Or(found.Written.Title(), p.name()), Risk: p.risk, Reason: p.why, Records: p.refs()}
	described.Inquiry, described.Applications = p.applied()
	if found.application != nil {
		described.Inquiry = found.application.Inquiry
	} else {
		others := slices.DeleteFunc(p.refs(), func(ref record.Ref) bool { return ref == found.id.record })
		described.Records = append([]record.Ref{found.id.record}, others...)
	}
	for _, reading := range slices.Concat(p.readings, []*group.Reading{found.Reading}, p.forms) {
		described.Born = cmp.Or(described.Born, reading.Read.Born.String())
		described.TaxID = cmp.Or(described.TaxID, record.MaskTaxID(reading.Read.TaxID.Digits))
		if described.Address == "" && len(reading.Written.Addresses) > 0 {
			described.Address = reading.Written.Addresses[0].String()
		}
	}
	return described
}
