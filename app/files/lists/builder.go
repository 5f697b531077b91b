package lists

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/watchlist"
	"namesake/matching/words"
)

// builder gathers a list's entries, and an account of what screening cannot use.
type builder struct {
	list List
	// places has the position of each ID, since rows with one ID are one entry.
	places map[string]int
	// things holds the IDs of vessels and the like.
	things map[string]bool
	// unused names the fields that are not screened on, and isUnused has the same names.
	unused   []string
	isUnused map[string]bool
	// failure ends the reading.
	failure error
}

func newBuilder() *builder {
	return &builder{places: map[string]int{}, things: map[string]bool{}, isUnused: map[string]bool{}}
}

// These are the publishers' words for what an entry is. An entry of any other type is screened as both kinds.
var (
	personTypes       = []string{"individual", "person", "p"}
	organisationTypes = []string{"entity", "enterprise", "e", "organization", "company", "publicbody"}
	thingTypes        = []string{"vessel", "ship", "aircraft", "airplane", "cryptowallet", "security", "address"}
)

// draft is an entry that is being read.
type draft struct {
	watchlist.Entry
	person, organisation bool
}

// start begins an entry of a publisher's type, or returns nil for a thing that opens no account.
func (b *builder) start(id, entryType string) *draft {
	entryType = fold(entryType)
	switch {
	case id == "":
		b.failure = errors.New("an entry has no ID, so the file is not as it was published")
		return nil
	case slices.Contains(thingTypes, entryType):
		b.things[id] = true
		return nil
	}
	return &draft{
		Entry:        watchlist.Entry{ID: id},
		person:       slices.Contains(personTypes, entryType),
		organisation: slices.Contains(organisationTypes, entryType),
	}
}

func (d *draft) addName(text string, weak bool) {
	name := watchlist.Name{Text: oneLine(text), Person: d.person, Organisation: d.organisation, Weak: weak}
	if name.Text != "" {
		d.Merge(&watchlist.Entry{Names: []watchlist.Name{name}})
	}
}

// addNameInParts writes a person's name surname first, so that it is known where the surname starts.
func (d *draft) addNameInParts(given, family string, weak bool) {
	if d.person {
		d.addName(words.JoinWith(", ", family, given), weak)
	} else {
		d.addName(words.JoinWith(" ", given, family), weak)
	}
}

// addBirths reads dates day first, as every publisher writes them.
func (d *draft) addBirths(texts ...string) {
	for _, text := range texts {
		d.Merge(&watchlist.Entry{Born: watchlist.ParseBirths(text, true)})
	}
}

func (d *draft) addNumber(label string, values ...string) {
	for _, value := range words.Present(values...) {
		number := watchlist.Number{Label: cmp.Or(oneLine(label), "ID number"), Value: oneLine(value)}
		d.Merge(&watchlist.Entry{Numbers: []watchlist.Number{number}})
	}
}

func (d *draft) addAddress(parts ...string) {
	d.Merge(&watchlist.Entry{Addresses: words.Present(oneLine(words.JoinWith(", ", parts...)))})
}

func (d *draft) addProgrammes(programmes ...string) {
	d.Merge(&watchlist.Entry{Programmes: words.Present(programmes...)})
}

func (d *draft) addRemarks(remarks ...string) {
	d.Remarks = words.JoinWith(" ", d.Remarks, oneLine(strings.Join(remarks, " ")))
}

// oneLine also copies its text, so that an entry does not keep the whole of its row in memory.
func oneLine(text string) string { return strings.Clone(strings.Join(strings.Fields(text), " ")) }

func (b *builder) add(d *draft) {
	if place, seen := b.places[d.ID]; seen {
		b.list.Entries[place].Merge(&d.Entry)
		return
	}
	if len(b.list.Entries) == watchlist.MaxEntries {
		b.failure = watchlist.ErrTooLong
		return
	}
	d.ID = strings.Clone(d.ID)
	b.places[d.ID] = len(b.list.Entries)
	b.list.Entries = append(b.list.Entries, d.Entry)
}

// addRead adds an entry, and notes what else the node held.
func (b *builder) addRead(d *draft, from *node) {
	b.add(d)
	from.unused(b.noteUnused)
}

func (b *builder) noteUnused(name string) {
	if !b.isUnused[name] {
		b.isUnused[name] = true
		b.unused = append(b.unused, name)
	}
}

// setDate takes the latest of the dates that a file states for itself.
func (b *builder) setDate(text string, dayFirst bool) {
	if day, err := normalise.ParseDate(text, dayFirst); err == nil {
		b.list.Date = max(b.list.Date, day.String())
	}
}

func (b *builder) notef(format string, args ...any) {
	b.list.Notices = append(b.list.Notices, fmt.Sprintf(format, args...))
}

func (b *builder) finish() (List, error) {
	switch {
	case b.failure != nil:
		return List{}, b.failure
	case len(b.list.Entries) == 0:
		return List{}, errors.New("the list is empty: it names no person or organization")
	}
	var unhittable, unreadBirths, shortNumbers []string
	for i := range b.list.Entries {
		entry := &b.list.Entries[i]
		if !entry.CanBeHit() {
			unhittable = append(unhittable, entry.ID)
		}
		if slices.ContainsFunc(entry.Born, watchlist.Birth.Unreadable) {
			unreadBirths = append(unreadBirths, entry.ID)
		}
		if slices.ContainsFunc(entry.Numbers, watchlist.Number.Unusable) {
			shortNumbers = append(shortNumbers, entry.ID)
		}
	}
	if len(unhittable) == len(b.list.Entries) {
		return List{}, errors.New("no entry has a name or an ID number, so the file is not as it was published")
	}
	if len(b.things) > 0 {
		b.notef("Vessels, aircraft and other things (%s) open no accounts, and are left out.",
			words.Number(len(b.things)))
	}
	b.noteEntries("There is no name or ID number to screen against in %s.", unhittable)
	b.noteEntries("A birth date cannot be read in %s, so no birth date clears a hit there.", unreadBirths)
	b.noteEntries("An ID number is too short to screen on, or has no digit, in %s.", shortNumbers)
	if len(b.unused) > 0 {
		b.notef("Screening does not use %s.", listSome(b.unused))
	}
	return b.list, nil
}

func (b *builder) noteEntries(format string, ids []string) {
	const shown = 3
	if len(ids) == 0 {
		return
	}
	examples := listSome(ids[:min(len(ids), shown)])
	if len(ids) > shown {
		examples = "such as " + examples
	}
	b.notef(format, fmt.Sprintf("%s (%s)", words.Count(len(ids), "entry"), examples))
}
