package keys

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

// Parts of a surname beyond these add keys and find nothing more.
const mostFamilyWords = 3

// Filed appends the keys under which an identity is filed, each once.
func Filed(into []Key, id *normalise.Identity) []Key {
	f := newFiler(into, id)
	f.addSelective()
	for _, holder := range id.JointHolders() {
		theirs := newFiler(f.keys, new(id.AsHolder(holder)))
		theirs.first = f.first
		theirs.addName(&holder)
		f.keys = theirs.keys
	}
	// A record with a birth date is found by that, however its name is mistyped.
	if !id.Born.Known() {
		f.addUndatedNames()
	}
	return f.keys
}

// addSelective adds the keys that every look seeks.
func (f *filer) addSelective() {
	id := f.id
	for key := range SharedValues(id) {
		f.put(key)
	}
	f.add(BirthAndLastFour, f.born, f.lastFour)
	for i := range id.Addresses {
		f.add(BirthAndZIP, f.born, id.Addresses[i].ZIP)
	}
	for i := range id.Names {
		f.addName(&id.Names[i])
	}
	for i := range id.Companies {
		f.addCompany(id.Companies[i].Words)
	}
}

// OfName returns the key of a full name, which is the same with the two words swapped.
func OfName(given, family string) Key {
	return Key{Kind: Name, A: min(given, family), B: max(given, family)}
}

// OfCompany returns the key of a company's name.
func OfCompany(words []string) Key { return Key{Kind: Name, C: strings.Join(words, "")} }

// filer collects the keys of one identity.
type filer struct {
	id   *normalise.Identity
	keys []Key
	// first is where this identity's keys begin.
	first          int
	born, lastFour string
}

func newFiler(into []Key, id *normalise.Identity) filer {
	return filer{id: id, keys: into, first: len(into), born: birthCode(id.Born), lastFour: lastDigits(id.TaxID.Digits, 4)}
}

// birthCode is the year without its century, which may be a guess, then month and day in
// numerical order, so that swapping them changes nothing.
func birthCode(d normalise.Date) string {
	if d.Year == 0 {
		return ""
	}
	code := make([]byte, 0, 6)
	for _, part := range [...]int{d.Year % 100, min(d.Month, d.Day), max(d.Month, d.Day)} {
		code = append(code, byte('0'+part/10), byte('0'+part%10))
	}
	return string(code)
}

func (f *filer) put(key Key) {
	if !slices.Contains(f.keys[f.first:], key) {
		f.keys = append(f.keys, key)
	}
}

// add files a pair, if both halves are known.
func (f *filer) add(kind Kind, a, b string) {
	if a != "" && b != "" {
		f.put(Key{Kind: kind, A: a, B: b})
	}
}

func (f *filer) addName(name *normalise.Name) {
	givenSound := f.addWord(name.Given)
	for _, family := range familyWords(name) {
		f.addFamily(name.Given, givenSound, family)
	}
	// J. Edgar Hoover goes by Edgar.
	if len(name.Given) == 1 && len(name.Middle) > 0 && len(name.Middle[0]) > 1 && len(name.Family) > 0 {
		f.put(OfName(name.Middle[0], name.Family[0]))
	}
}

func familyWords(name *normalise.Name) []string {
	return name.Family[:min(len(name.Family), mostFamilyWords)]
}

// addWord pairs a word of a name with birth date and ZIP code, and returns its sound. The keys
// do not say whether it was a first or a last name, so swapping those changes nothing.
func (f *filer) addWord(word string) string {
	if len(word) < 2 {
		return ""
	}
	sound := normalise.Sound(word)
	f.add(BirthAndName, f.born, sound)
	for i := range f.id.Addresses {
		f.add(ZIPAndName, f.id.Addresses[i].ZIP, sound)
	}
	return sound
}

func (f *filer) addFamily(given, givenSound, family string) {
	sound := f.addWord(family)
	f.add(LastFourAndName, f.lastFour, sound)
	f.addStreets(sound)
	if given != "" && f.born != "" {
		f.put(Key{BirthAndInitials, f.born, given[:1], family[:min(len(family), 2)]})
	}
	if givenSound != "" && sound != "" {
		f.put(OfName(given, family))
		f.add(NameSound, min(givenSound, sound), max(givenSound, sound))
	}
}

// addStreets finds a record whose city and ZIP code are missing or wrong.
func (f *filer) addStreets(nameSound string) {
	for i := range f.id.Addresses {
		if a := &f.id.Addresses[i]; a.Number != "" && a.Street != "" && nameSound != "" {
			f.put(Key{StreetAndName, a.Number, normalise.Sound(a.Street), nameSound})
		}
	}
}

func (f *filer) addCompany(words []string) {
	if len(words) == 0 {
		return
	}
	f.put(OfCompany(words))
	lead := f.addWord(words[0])
	f.addStreets(lead)
	if len(words) > 1 {
		lead += " " + f.addWord(words[1])
	}
	if lead != "" {
		f.put(Key{Kind: NameSound, C: lead})
	}
}
