package names

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"namesake/assets"
)

// Given yields the listed given names of one sex, commonest first, each with its share of that sex.
func Given(sex Sex) iter.Seq2[string, float64] {
	return tiers(assets.GivenNames, sex)
}

// Family yields the listed surnames, commonest first, each with its share of the population.
func Family() iter.Seq2[string, float64] {
	return tiers(assets.FamilyNames, Either)
}

func readTables() *Book {
	const givenNames, familyNames = 9000, 2500
	b := &Book{
		places:       make(map[string]place, givenNames),
		entries:      make([]entry, 0, givenNames),
		familyShares: make(map[string]float64, familyNames),
	}
	maps.Insert(b.familyShares, Family())
	for _, sex := range []Sex{Female, Male} {
		for name, share := range Given(sex) {
			b.entries[b.enter(name)].shares[sex] = share / 2
		}
	}
	b.readNicknames()
	b.readSpellings()
	b.familySpellings = readFamilySpellings()
	b.kin = make([]atomic.Pointer[kin], len(b.entries))
	return b
}

// anyName heads a row of pet names.
const anyName = "*"

func (b *Book) readNicknames() {
	for under, row := range rows(assets.Nicknames) {
		name, nicknames, _ := strings.Cut(row, ":")
		if name == anyName {
			for pet := range strings.FieldsSeq(nicknames) {
				b.entries[b.enter(pet)].isPet = true
			}
			continue
		}
		formal := b.enter(name)
		b.entries[formal].bear(under.sex)
		for nickname := range strings.FieldsSeq(nicknames) {
			b.addNickname(formal, b.enter(nickname))
		}
	}
}

func (b *Book) readSpellings() {
	var group []place
	for under, row := range rows(assets.NameSpellings) {
		group = group[:0]
		for name := range strings.FieldsSeq(row) {
			group = append(group, b.enter(name))
		}
		for i, at := range group {
			e := &b.entries[at]
			e.bear(under.sex)
			e.spellings = append(append(e.spellings, group[:i]...), group[i+1:]...)
		}
	}
}

func readFamilySpellings() map[string][]string {
	spellings := map[string][]string{}
	for _, row := range assets.Rows(assets.FamilySpellings) {
		group := strings.Fields(row)
		for i, name := range group {
			spellings[name] = slices.Concat(spellings[name], group[:i], group[i+1:])
		}
	}
	return spellings
}

func (e *entry) bear(sex Sex) {
	e.borneBy[Female] = e.borneBy[Female] || sex != Male
	e.borneBy[Male] = e.borneBy[Male] || sex != Female
}

func tiers(table string, sex Sex) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for under, row := range rows(table) {
			if under.sex != sex {
				continue
			}
			for name := range strings.FieldsSeq(row) {
				if !yield(name, under.share) {
					return
				}
			}
		}
	}
}

// heading is a line such as [female 300], which holds for the rows below it. The number is per million.
type heading struct {
	sex   Sex
	share float64
}

func rows(table string) iter.Seq2[heading, string] {
	return func(yield func(heading, string) bool) {
		var under heading
		last := ""
		for written, row := range assets.Rows(table) {
			if written != last {
				under, last = readHeading(written), written
			}
			if !yield(under, row) {
				return
			}
		}
	}
}

func readHeading(written string) heading {
	var read heading
	for word := range strings.FieldsSeq(written) {
		perMillion, err := strconv.Atoi(word)
		switch {
		case err == nil:
			read.share = float64(perMillion) / 1e6
		case word == "female":
			read.sex = Female
		case word == "male":
			read.sex = Male
		}
	}
	return read
}
