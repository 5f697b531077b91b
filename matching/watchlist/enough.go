package watchlist

import (
	"slices"
	"strings"

	"namesake/matching/normalise"
)

// isEnough is false of names that share too little for any score to mean much, such as one word however rare.
func (p *pairing) isEnough() bool {
	switch {
	case len(p.pairs) == 0:
		return false
	case p.typed.doubtful && !slices.ContainsFunc(p.pairs, pair.isExact):
		return false // many a person's name sounds like some company's: Mike Ryan and Mokran
	case p.typed.organisation:
		return p.isEnoughForOrganisation()
	}
	words, initials := 0, 0
	for _, pair := range p.pairs {
		if pair.shorter() == 1 {
			initials++
		} else {
			words += pair.words()
		}
	}
	return words > 1 || words == 1 && initials > 0 || p.highestSpare() == joining && p.pairs[0].standsAlone()
}

// isEnoughForOrganisation asks more of a spelling the fewer words there are to bear it out.
func (p *pairing) isEnoughForOrganisation() bool {
	var count [distinctive + 1]int
	for _, pair := range p.pairs {
		count[p.classOfPair(pair)] += pair.words()
	}
	key := slices.MaxFunc(p.pairs, func(a, b pair) int { return int(p.classOfPair(a)) - int(p.classOfPair(b)) })
	telling, spare := count[ordinary]+count[distinctive], p.highestSpare()
	switch {
	case count[distinctive] > 1, telling > 2:
		return true
	case count[distinctive] == 0:
		// Many companies are made of the same everyday words, so nothing may be spare or doubtful.
		return spare == joining && !slices.ContainsFunc(p.pairs, p.isOtherWord)
	case telling > 1:
		return key.isPlausible()
	case len(p.pairs) > 1:
		return spare == joining && key.isPlausible() || spare == kind && key.standsAlone()
	case spare == kind:
		// Vostrel Group may be the listed Vostrel, but a one-word name is found in too many longer listed ones.
		isName := key.typed.size == 1 && key.shorter() >= longWord
		return isName && key.standsAlone() && p.listed.highestSpare(p.listedPaired) == joining
	}
	return spare == joining && key.standsAlone()
}

func (p *pairing) classOfPair(pair pair) class {
	return min(p.typed.classAt(pair.typed), p.listed.classAt(pair.listed))
}

// isOtherWord is true of Star beside the everyday word Stars, and false of a slip that makes no word, such as Stras.
func (p *pairing) isOtherWord(pair pair) bool {
	switch {
	case pair.isExact():
		return false
	case len(p.pairs) == 1:
		return true
	}
	isSlip := pair.likeness != sameStem && pair.shorter() >= longWord && p.typed.classAt(pair.typed) == distinctive
	return !isSlip && pair.likeness != sameMeaning
}

func (p pair) isExact() bool { return p.similarity == 1 }

// words is how many words agree: Abd al Rahman and Abdelrahman are one.
func (p pair) words() int { return min(p.typed.size, p.listed.size) }

func (p pair) shorter() int { return min(len(p.typed.text), len(p.listed.text)) }

// isPlausible says that one everyday word is enough to bear a pair out. It is false of Siga and Sigma.
func (p pair) isPlausible() bool {
	switch {
	case p.standsAlone():
		return true
	case p.shorter() >= longWord:
		return p.likeness != sameStem
	}
	return p.shorter() == longWord-1 && soundGap(p.typed.text, p.listed.text) <= closeGap
}

// standsAlone says that a pair needs no other word to bear it out. It is true of Hezbollah and Hizballah.
// It is false of Intel and Inhotel, or Graco and Granco: a short word is a slip away from many another.
func (p pair) standsAlone() bool {
	const longEnough = 7
	switch p.likeness {
	case same, spacedApart, article:
		return true
	case spelling:
		return p.shorter() > longWord
	case sameStem:
		return false
	case oneTypo:
		return p.shorter() >= longEnough || isTransposed(p.typed.text, p.listed.text)
	}
	typed, listed := normalise.Sound(p.typed.text), normalise.Sound(p.listed.text)
	return p.shorter() >= longEnough && len(listed) >= longWord && strings.HasPrefix(typed, listed[:1])
}

// isTransposed says that two words which are a typo apart have the same letters. That is seldom chance.
func isTransposed(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// highestSpare is the class of the most telling word that has no partner.
func (p *pairing) highestSpare() class {
	return max(p.typed.highestSpare(p.typedPaired), p.listed.highestSpare(p.listedPaired))
}

func (b *bag) highestSpare(paired uint32) class {
	highest := joining
	for i := range b.words {
		if paired>>i&1 == 0 && !b.isAcronym(i) {
			highest = max(highest, b.classAt(run{from: i, size: 1}))
		}
	}
	return highest
}
