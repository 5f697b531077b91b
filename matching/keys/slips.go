package keys

import (
	"slices"

	"namesake/matching/normalise"
)

// A year further from the right one than this is a parent's or a child's, unless two digits have changed places.
const farthestYear = 10

// Slipped appends the keys of a wider look, for a form whose own keys found no match. They find a record whose name
// has one mistake and whose birth date has one too, or is missing. Some may repeat the form's own.
func Slipped(into []Key, id *normalise.Identity) []Key {
	f := newFiler(into, id)
	f.addUndatedNames()
	if !id.Born.Known() {
		return f.keys
	}
	var sounds []string
	for i := range id.Names {
		name := &id.Names[i]
		for _, word := range slices.Concat([]string{name.Given}, familyWords(name)) {
			if len(word) > 1 {
				sounds = append(sounds, normalise.Sound(word))
			}
		}
	}
	for _, date := range nearDates(id.Born) {
		code := birthCode(date)
		for _, sound := range sounds {
			f.keys = append(f.keys, Key{Kind: BirthAndName, A: code, B: sound})
		}
	}
	return f.keys
}

// nearDates returns the dates that differ from one in the day alone, the month alone or the year alone.
func nearDates(d normalise.Date) []normalise.Date {
	near := make([]normalise.Date, 0, 31+12+2*farthestYear+2)
	for day := 1; day <= 31; day++ {
		near = append(near, normalise.Date{Year: d.Year, Month: d.Month, Day: day})
	}
	for month := 1; month <= 12; month++ {
		near = append(near, normalise.Date{Year: d.Year, Month: month, Day: d.Day})
	}
	for year := d.Year - farthestYear; year <= d.Year+farthestYear; year++ {
		near = append(near, normalise.Date{Year: year, Month: d.Month, Day: d.Day})
	}
	century, decade, unit := d.Year/100, d.Year/10%10, d.Year%10
	return append(near, normalise.Date{Year: century*100 + unit*10 + decade, Month: d.Month, Day: d.Day})
}

// addUndatedNames pairs each word of a name with either end of the other, so that one mistake leaves a key whole.
func (f *filer) addUndatedNames() {
	for i := range f.id.Names {
		name := &f.id.Names[i]
		for _, family := range familyWords(name) {
			f.addEnds(family, name.Given, 1) // The first name may be only an initial.
			f.addEnds(name.Given, family, 2)
		}
	}
	for i := range f.id.Companies {
		if words := f.id.Companies[i].Words; len(words) > 1 {
			f.addEnds(words[0], words[1], 1)
			f.addEnds(words[1], words[0], 2)
		}
	}
}

// addEnds files the sound of a whole word with so many of the first letters of another, and with its last two.
func (f *filer) addEnds(whole, other string, first int) {
	if len(whole) < 2 || len(other) < first {
		return
	}
	sound := normalise.Sound(whole)
	f.put(Key{Kind: UndatedName, A: sound, B: other[:first]})
	if len(other) > 2 {
		f.put(Key{Kind: UndatedName, A: sound, C: other[len(other)-2:]})
	}
}
