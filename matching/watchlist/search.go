package watchlist

import (
	"math"
	"math/bits"
	"slices"

	"namesake/matching/names"
	"namesake/matching/normalise"
)

// What a listed name has in common with the applicant is a set of bits: the places of typed words, and these.
const (
	bornBit    = 1 << 31
	splitBit   = 1 << 30
	initialBit = 1 << 29
)

// find is a listed name's position above the bits that it has in common with a typed run, so sorting gathers a name's.
type find uint64

// wordBit stands in a find for the places of its run, so that a word's finds hold wherever it is typed.
const wordBit = 1

func (f find) name() int { return int(f >> 32) }

// trail is the finds of one run that have yet to be read, in order, and the places of that run.
type trail struct {
	finds  []find
	places uint32
}

// wordUse is all that the finds of a single word depend on.
type wordUse struct {
	word                string
	organisation, alone bool
}

// candidates returns the listed names that have two things in common with a typed one, or its only word.
func (s *searcher) candidates(typed *bag, runs []run, born normalise.Date) []int {
	trails := make([]trail, 0, 16)
	follow := func(finds []find, places uint32) {
		if len(finds) > 0 {
			trails = append(trails, trail{finds, places})
		}
	}
	telling := typed.tellingWords()
	alone := typed.needsOnlyOneWord()
	for _, r := range runs {
		if len(r.text) == 1 && len(typed.words) > 1 && !typed.organisation {
			continue
		}
		if r.size == 1 && typed.classAt(r) <= kind && telling > 0 {
			continue // thousands of names have Group or Of
		}
		follow(s.findsOf(r, typed, alone), r.places())
	}
	if born.Known() && len(trails) > 0 { // A birth date is never enough by itself.
		follow(s.list.appendFinds(nil, keyOf(birthday, born.String()), bornBit, typed.organisation), 0)
	}

	var found []int
	for len(trails) > 0 {
		var name int
		var places uint32
		name, places, trails = nextName(trails)
		if bits.OnesCount32(places) > 1 || alone && places != bornBit {
			found = append(found, name)
		}
	}
	return found
}

// nextName reads the first name that any trail leads to, and returns the trails that go on from there.
func nextName(trails []trail) (name int, places uint32, rest []trail) {
	name = trails[0].finds[0].name()
	for _, t := range trails[1:] {
		name = min(name, t.finds[0].name())
	}
	rest = trails[:0]
	for _, t := range trails {
		for ; len(t.finds) > 0 && t.finds[0].name() == name; t.finds = t.finds[1:] {
			common := uint32(t.finds[0])
			places |= common&^wordBit | (common&wordBit)*t.places
		}
		if len(t.finds) > 0 {
			rest = append(rest, t)
		}
	}
	return name, places, rest
}

// findsOf returns the finds of a run, in order. Those of single words are remembered, since people share them.
func (s *searcher) findsOf(r run, typed *bag, alone bool) []find {
	if r.size > 1 {
		return s.lookUp(r, typed, alone)
	}
	use := wordUse{r.text, typed.organisation, alone}
	finds, known := s.finds[use]
	if !known {
		finds = s.lookUp(r, typed, alone)
		s.finds[use] = finds
		s.findCount += len(finds)
	}
	return finds
}

func (s *searcher) lookUp(r run, typed *bag, alone bool) (finds []find) {
	for _, word := range s.list.wordsLike(r, typed, alone, s.book) {
		finds = s.list.appendFinds(finds, keyOf(spelt, word), wordBit, typed.organisation)
		// A listed initial may agree too, though it is not looked up.
		finds = s.list.appendFinds(finds, keyOf(afterInitial, word), initialBit, typed.organisation)
	}
	// The applicant's one word is two on the list, which is two things in common.
	finds = s.list.appendFinds(finds, soundKey(joined, r.text), wordBit|splitBit, typed.organisation)
	slices.Sort(finds)
	return slices.Compact(finds)
}

// appendFinds appends the names of one kind that are under a key.
func (l *List) appendFinds(finds []find, key, common uint32, organisation bool) []find {
	for name := range l.holders.under(key) {
		if indexedName(l.names.at(name)).organisation() == organisation {
			finds = append(finds, find(name)<<32|find(common))
		}
	}
	return finds
}

// needsOnlyOneWord is true of a name that has less to show, since an initial or a kind of body is not looked up.
func (b *bag) needsOnlyOneWord() bool {
	switch {
	case len(b.words) == 1:
		return true
	case b.organisation:
		return b.tellingWords() <= 1
	}
	return len(b.words[0]) == 1 || len(b.words[len(b.words)-1]) == 1
}

// tellingWords counts the words that say more than what kind of body is named.
func (b *bag) tellingWords() (count int) {
	for i := range b.words {
		if b.classAt(run{from: i, size: 1}) > kind {
			count++
		}
	}
	return count
}

// wordsLike returns the list's words that a typed run may stand for. With alone, one word makes a candidate.
func (l *List) wordsLike(r run, typed *bag, alone bool, book *names.Book) []string {
	var near []int
	keys := make([]uint32, 0, 32)
	switch {
	case r.size > 1 && !addsUp(r, typed, math.MaxInt):
		keys = append(keys, keyOf(spelt, r.text)) // It can stand for no other spelling.
	case r.size == 1 && typed.organisation:
		keys = append(appendNearKeys(keys, r.text), kindredKeys(r.text)...)
	default:
		keys = appendNearKeys(keys, r.text)
	}
	for _, key := range keys {
		for word := range l.near.under(key) {
			near = append(near, word)
		}
	}
	slices.Sort(near)
	var words []string
	for _, i := range slices.Compact(near) {
		word := string(l.words.at(i))
		// Comparing costs more than looking up, and few names have two chance words, so most are left to the scoring.
		if r.size == 1 && (!alone || compareWords(book, r.text, word, typed.organisation) != unlike) ||
			r.size > 1 && compareRuns(r, run{word, 0, 1}, typed, &bag{words: []string{word}}) != unlike {
			words = append(words, word)
		}
	}
	if r.size == 1 {
		words = append(words, book.Variants(r.text)...)
	}
	return words
}
