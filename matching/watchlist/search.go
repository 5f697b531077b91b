package watchlist

import (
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

// candidates returns the listed names that have two things in common with a typed one, or its only word.
func (l *List) candidates(typed *bag, runs []run, born normalise.Date, book *names.Book) []int {
	// Each find is a name's position above the places that led to it, so sorting gathers a name's finds.
	finds := make([]uint64, 0, 256)
	note := func(key, places uint32) {
		for name := range l.holders.under(key) {
			finds = append(finds, uint64(name)<<32|uint64(places))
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
		for _, word := range l.wordsLike(r, typed, alone, book) {
			note(keyOf(spelt, word), r.places())
			// A listed initial may agree too, though it is not looked up.
			note(keyOf(afterInitial, word), initialBit)
		}
		// The applicant's one word is two on the list, which is two things in common.
		note(keyOf(joined, normalise.Sound(r.text)), r.places()|splitBit)
	}
	if born.Known() {
		note(keyOf(birthday, born.String()), bornBit)
	}
	slices.Sort(finds)

	var found []int
	for i := 0; i < len(finds); {
		name, places := int(finds[i]>>32), uint32(0)
		for ; i < len(finds) && int(finds[i]>>32) == name; i++ {
			places |= uint32(finds[i])
		}
		enough := bits.OnesCount32(places) > 1 || alone && places != bornBit
		if enough && indexedName(l.names.at(name)).organisation() == typed.organisation {
			found = append(found, name)
		}
	}
	return found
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
	keys := nearKeys(r.text)
	if typed.organisation && r.size == 1 {
		keys = append(keys, kindredKeys(r.text)...)
	}
	for _, key := range keys {
		near = slices.AppendSeq(near, l.near.under(key))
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
