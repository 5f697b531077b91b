package watchlist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/names"
)

// What a word without a partner costs, as a part of its weight.
const (
	essential     = 1.0
	companyWord   = 0.7
	firstOfTwo    = 0.6 // a first name beside a paired middle name, or a first surname beside a paired second
	secondSurname = 0.3
	middleName    = 0.12
)

// Unrelated names often share up to so many bits. Beyond that, each halvingBits halves what their differences cost.
const (
	personByChance       = 20.0
	organisationByChance = 14.0
	halvingBits          = 6
	leastDoubt           = 0.15
)

// Even a short list's words are taken to be as rare as they would be among this many names.
const fewestNames = 20_000

// pair is words of a typed name and of a listed one that stand for each other.
type pair struct {
	typed, listed run
	likeness
	weight float64
}

// pairing lines up a typed name with a listed one.
type pairing struct {
	typed, listed bag
	pairs         []pair
	// typedPaired and listedPaired have a bit for each word that has a partner.
	typedPaired, listedPaired uint32
	// whole is the weight of all that should have agreed, and score the part of it that did.
	whole, score float64
	// agreed is the weight of what did agree.
	agreed float64
}

// weigher compares words, and weighs them by their rarity on a list and among the population.
// It caches its results: hundreds of names may hold the same Muhammad.
type weigher struct {
	list     *List
	book     *names.Book
	compared map[wordPair]likeness
	weighed  map[string]float64
}

type wordPair struct {
	typed, listed string
	organisation  bool
}

func newWeigher(list *List, book *names.Book) weigher {
	return weigher{list, book, map[wordPair]likeness{}, map[string]float64{}}
}

func (w weigher) compare(words wordPair) likeness {
	found, known := w.compared[words]
	if !known {
		found = compareWords(w.book, words.typed, words.listed, words.organisation)
		w.compared[words] = found
	}
	return found
}

// bits is how much it says that two names share a word.
func (w weigher) bits(word string, organisation bool) float64 {
	if organisation {
		return min(w.rarity(word), mostBits[classOf(word)])
	}
	return w.rarity(word)
}

func (w weigher) rarity(word string) float64 {
	if len(word) == 1 {
		return 1
	}
	bits, known := w.weighed[word]
	if !known {
		holders := w.list.everyHolder.rows(keyOf(spelt, word)).len()
		share := float64(holders) / float64(max(w.list.names.len(), fewestNames))
		bits = -math.Log2(max(share, w.book.GivenShare(word), w.book.FamilyShare(word)))
		w.weighed[word] = bits
	}
	if len(word) == 2 { // mostly a particle
		return bits / 2
	}
	return bits
}

func (w weigher) runBits(r run, b *bag) (sum float64) {
	for _, word := range b.words[r.from : r.from+r.size] {
		sum += w.bits(word, b.organisation)
	}
	return sum
}

// possiblePairs returns every two runs that are alike, the closest first.
func (w weigher) possiblePairs(typed bag, typedRuns []run, listed bag) []pair {
	var possible []pair
	for _, l := range listed.appendRuns(make([]run, 0, usualRuns)) {
		for _, t := range typedRuns {
			var found likeness
			if t.size == 1 && l.size == 1 {
				found = w.compare(wordPair{t.text, l.text, typed.organisation})
			} else {
				found = compareRuns(t, l, &typed, &listed)
			}
			if found == nickname && (t.from >= typed.family || l.from >= listed.family) {
				continue // the surname Kim is not short for Kimberly
			}
			if found != unlike {
				possible = append(possible, pair{typed: t, listed: l, likeness: found})
			}
		}
	}
	slices.SortStableFunc(possible, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), distance(a, &typed, &listed)-distance(b, &typed, &listed))
	})
	return possible
}

// pairUp gives each word at most one partner, and scores the result.
func (w weigher) pairUp(typed bag, typedRuns []run, listed bag) pairing {
	possible := w.possiblePairs(typed, typedRuns, listed)
	p := pairing{typed: typed, listed: listed, pairs: possible[:0]}
	typedSurname, listedSurname := false, false
	for _, next := range possible {
		if p.typedPaired&next.typed.places() != 0 || p.listedPaired&next.listed.places() != 0 {
			continue
		}
		next.weight = w.pairBits(next, &typed, &listed)
		p.typedPaired |= next.typed.places()
		p.listedPaired |= next.listed.places()
		typedSurname = typedSurname || isSurname(next.typed, &typed, next.listed, &listed)
		listedSurname = listedSurname || isSurname(next.listed, &listed, next.typed, &typed)
		p.pairs = append(p.pairs, next)
		p.whole += next.weight
		p.agreed += next.weight * next.similarity
	}
	typedSpare := w.spareCost(&typed, p.typedPaired, typedSurname)
	listedSpare := w.spareCost(&listed, p.listedPaired, listedSurname)
	// Spare words on both sides contradict each other, as Luis and Antonio do, so the lighter count twice.
	lost := p.whole - p.agreed + typedSpare + listedSpare + min(typedSpare, listedSpare)
	p.whole = p.agreed + lost*p.doubt()
	if p.isEnough() {
		p.score = p.agreed / p.whole
	}
	return p
}

// doubt is the part of their weight that differences cost. It falls once two names share more than chance would give.
func (p *pairing) doubt() float64 {
	byChance := personByChance
	if p.typed.organisation {
		byChance = organisationByChance
	}
	return max(leastDoubt, math.Exp2(-max(0, p.agreed-byChance)/halvingBits))
}

// isSurname is true of a last middle name that is the other side's surname: a name written whole
// does not show that Quirozaga in Jose Quirozaga Beltrano starts a double surname.
func isSurname(r run, b *bag, partner run, other *bag) bool {
	return r.from > 0 && r.from+r.size == b.family && partner.from >= other.family && len(r.text) > 1
}

// distance prefers, of two equal pairs, a surname with a surname and a first name with a first name.
func distance(p pair, typed, listed *bag) int {
	if (p.typed.from >= typed.family) != (p.listed.from >= listed.family) {
		return 2
	}
	return min(1, max(p.typed.from-p.listed.from, p.listed.from-p.typed.from))
}

// pairBits weighs a pair by its commoner side, since a typo does not make a word rare.
// An initial stands for its whole word.
func (w weigher) pairBits(p pair, typed, listed *bag) float64 {
	t, l := w.runBits(p.typed, typed), w.runBits(p.listed, listed)
	isMiddle := func(r run, b *bag) bool { return len(r.text) == 1 && r.from > 0 && r.from < b.family }
	if p.likeness == initial && !isMiddle(p.typed, typed) && !isMiddle(p.listed, listed) {
		return max(t, l)
	}
	return min(t, l)
}

// spareCost weighs the words of a name that found no partner.
func (w weigher) spareCost(b *bag, paired uint32, surnameInMiddle bool) (cost float64) {
	givenPaired, familyPaired := paired&(1<<b.family-1) != 0, paired>>b.family != 0
	for i, word := range b.words {
		part := essential
		switch {
		case paired>>i&1 == 1, b.isAcronym(i):
			continue
		case b.organisation:
			part = companyWord
		case i > 0 && i < b.family, len(b.words) > 2 && (isHonorific(word) || isPatronymic(word)):
			part = middleName
		case i > b.family && familyPaired, i >= b.family && surnameInMiddle:
			part = secondSurname
		case i == 0 && givenPaired, i == b.family && familyPaired:
			part = firstOfTwo
		}
		cost += part * w.bits(word, b.organisation)
	}
	return cost
}

// fields returns a row for each pair in the typed order, then for each word without a partner.
func (p *pairing) fields() []answer.Field {
	field := "name"
	if p.typed.organisation {
		field = "company"
	}
	spaced := func(r run, b *bag) string { return strings.Join(b.words[r.from:r.from+r.size], " ") }
	slices.SortFunc(p.pairs, func(a, b pair) int { return a.typed.from - b.typed.from })
	var fields []answer.Field
	for _, pair := range p.pairs {
		fields = append(fields, answer.Field{
			Field: field, Applicant: spaced(pair.typed, &p.typed), OnFile: spaced(pair.listed, &p.listed),
			Level: pair.level, Similarity: pair.similarity, Weight: pair.weight * pair.similarity / p.whole,
		})
	}
	for i, word := range p.typed.words {
		if p.typedPaired>>i&1 == 0 {
			fields = append(fields, answer.Field{Field: field, Applicant: word, Level: "one_side"})
		}
	}
	for i, word := range p.listed.words {
		if p.listedPaired>>i&1 == 0 {
			fields = append(fields, answer.Field{Field: field, OnFile: word, Level: "one_side"})
		}
	}
	return fields
}
