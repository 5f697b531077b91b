package names

import (
	"cmp"
	"slices"
)

// Relation is how two given names stand to each other.
type Relation uint8

const (
	// Unrelated names are different names, or unknown ones.
	Unrelated Relation = iota
	// Spelling is one name spelled two ways: Catherine and Kathryn.
	Spelling
	// Nickname is a name and a short form of it, or of a spelling of it: Kathryn and Cathy.
	Nickname
	// SharedName is two nicknames of one name: Bob and Rob.
	SharedName
)

// Relation is symmetric. A name counts as a Spelling of itself.
func (b *Book) Relation(one, other string) Relation {
	if one == other {
		return Spelling
	}
	x, known := b.places[one]
	if !known {
		return Unrelated
	}
	y, known := b.places[other]
	if !known {
		return Unrelated
	}
	if slices.Contains(b.entries[x].spellings, y) {
		return Spelling
	}
	formalX, formalY := b.kinOf(x).formalPlaces, b.kinOf(y).formalPlaces
	switch {
	case slices.Contains(formalX, y) || slices.Contains(formalY, x):
		return Nickname
	case slices.ContainsFunc(formalX, func(at place) bool { return slices.Contains(formalY, at) }):
		return SharedName
	}
	return Unrelated
}

// Variants returns every other name that is related to this one, likeliest first.
func (b *Book) Variants(name string) []string { return b.kinNamed(name).variants }

// Spellings returns the other ways to spell the name.
func (b *Book) Spellings(name string) []string { return b.kinNamed(name).spellings }

// Formal returns the names that this one is short for, commonest first.
func (b *Book) Formal(name string) []string { return b.kinNamed(name).formal }

// Nicknames returns the short forms of the name, likeliest first.
func (b *Book) Nicknames(name string) []string { return b.kinNamed(name).nicknames }

// kin is what follows from the tables for one name.
type kin struct {
	formalPlaces                           []place
	spellings, formal, nicknames, variants []string
	sex                                    Sex
	share                                  float64
}

var noKin kin

func (b *Book) kinNamed(name string) *kin {
	if at, known := b.places[name]; known {
		return b.kinOf(at)
	}
	return &noKin
}

func (b *Book) kinOf(at place) *kin {
	found := b.kin[at].Load()
	if found == nil {
		found = b.gatherKin(at)
		b.kin[at].Store(found)
	}
	return found
}

func (b *Book) gatherKin(at place) *kin {
	spellings := b.entries[at].spellings
	formal := b.reach(at, func(e *entry) []place { return e.formal })
	slices.SortStableFunc(formal, func(x, y place) int { return cmp.Compare(b.entries[y].share(), b.entries[x].share()) })
	nicknames := b.reach(at, shortForms)
	return &kin{
		formalPlaces: formal,
		spellings:    b.named(spellings),
		formal:       b.named(formal),
		nicknames:    b.named(nicknames),
		variants:     b.named(b.rankVariants(at, spellings, formal, nicknames)),
		sex:          b.bearer(at),
		share:        b.shareInUse(at),
	}
}

func shortForms(e *entry) []place { return e.nicknames }

// reach follows one kind of link from every spelling of a name to every spelling of where it leads.
// What the name links to outright comes first.
func (b *Book) reach(from place, links func(*entry) []place) []place {
	found := slices.Clone(links(&b.entries[from]))
	for _, spelling := range b.entries[from].spellings {
		found = append(found, links(&b.entries[spelling])...)
	}
	for _, linked := range found {
		found = append(found, b.entries[linked].spellings...)
	}
	return distinct(found, from)
}

// rankVariants orders a name's relations by roughly how many people go by both.
func (b *Book) rankVariants(at place, spellings, formal, nicknames []place) []place {
	// A search that can afford few variants must reach Robert from Bob before it reaches Bobby.
	const respelt, shortened, shortenedOtherwise = 0.3, 0.5, 0.1
	likelihood := map[place]float64{}
	shareOf := func(at place) float64 { return max(b.entries[at].share(), unlistedGivenShare) }
	for _, name := range spellings {
		likelihood[name] += respelt * (shareOf(name) + shareOf(at)/10)
	}
	for rank, name := range nicknames {
		likelihood[name] += shortened * shareOf(at) / float64(rank+1)
	}
	all := slices.Concat(formal, nicknames, spellings)
	for _, name := range formal {
		likelihood[name] += shortened * shareOf(name)
		for rank, sibling := range b.reach(name, shortForms) {
			likelihood[sibling] += shortenedOtherwise * shareOf(name) / float64(rank+1)
			all = append(all, sibling)
		}
	}
	all = distinct(all, at)
	slices.SortStableFunc(all, func(x, y place) int { return cmp.Compare(likelihood[y], likelihood[x]) })
	return all
}

func (b *Book) bearer(at place) Sex {
	var female, male bool
	for _, name := range append([]place{at}, b.entries[at].formal...) {
		e := &b.entries[name]
		female = female || e.borneBy[Female] || e.shares[Female] > 0
		male = male || e.borneBy[Male] || e.shares[Male] > 0
	}
	switch {
	case female == male:
		return Either
	case female:
		return Female
	}
	return Male
}

// shareInUse counts those who only go by the name too: few are christened Bob, yet Bob is not rare.
func (b *Book) shareInUse(at place) float64 {
	const goByFirstNickname = 0.06
	share := b.entries[at].share()
	for _, formal := range b.entries[at].formal {
		e := &b.entries[formal]
		rank := float64(slices.Index(e.nicknames, at) + 1)
		share += e.share() * goByFirstNickname / rank
	}
	return max(share, unlistedGivenShare)
}

func distinct(places []place, without place) []place {
	seen := map[place]bool{without: true}
	return slices.DeleteFunc(places, func(at place) bool {
		repeat := seen[at]
		seen[at] = true
		return repeat
	})
}

func (b *Book) named(places []place) []string {
	names := make([]string, len(places))
	for i, at := range places {
		names[i] = b.entries[at].name
	}
	return names
}
