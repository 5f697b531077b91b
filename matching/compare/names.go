package compare

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
)

// However common a store makes a name, agreeing on it is never evidence against.
const commonestShare = 0.25

// nameLevels is how the parts of two names agree.
type nameLevels struct {
	first, last      Level
	turnedA, turnedB bool
	middleIsSpent    bool
	// given and family are each side's words that were compared.
	given, family [2]string
}

func (n *nameLevels) similarity() float64 { return n.first.Similarity() + n.last.Similarity() }

// fits reports whether nothing in the two names differs.
func (n *nameLevels) fits() bool {
	return !n.first.Differs() && !n.last.Differs() && n.similarity() > 0
}

// compareNames finds the closest pair of names, and compares all their parts.
func (c *Comparer) compareNames(found *Comparison, as, bs []normalise.Name) {
	var best nameLevels
	a, b := -1, -1
	for i := range as {
		for j := range bs {
			levels := c.eitherOrder(&as[i], &bs[j])
			if isGuess := as[i].Bracketed || bs[j].Bracketed; isGuess && (!levels.first.Agrees() || !levels.last.Agrees()) {
				continue
			}
			if a < 0 || levels.similarity() > best.similarity() {
				best, a, b = levels, i, j
			}
		}
	}
	if a < 0 {
		return
	}
	finding := func(level Level) Finding {
		return Finding{Level: level, A: uint8(a), B: uint8(b), TurnedA: best.turnedA, TurnedB: best.turnedB}
	}
	found[FirstName], found[LastName] = finding(best.first), finding(best.last)
	// Written surname first, the middle word starts the given name, and brothers and sisters share it.
	if (!best.turnedA || !best.turnedB || best.first.Agrees()) && !best.middleIsSpent {
		found[MiddleName] = finding(c.middleNames(&as[a], &bs[b]))
	}
	found[FirstName].Equal = best.first == Initial && best.given[0] == best.given[1]
	found[MiddleName].Equal = found[MiddleName].Level == Initial && slices.Equal(as[a].Middle, bs[b].Middle)
	found[Suffix] = finding(generations(&as[a], &bs[b]))
	found[LastName].OfMan = best.last.Differs() && best.first.Agrees() && c.areMen(best.given)
	found[FirstName].Share, found[LastName].Share = c.nameShares(&best)
}

func (c *Comparer) areMen(given [2]string) bool {
	return c.Names.Sex(given[0]) != names.Female && c.Names.Sex(given[1]) != names.Female &&
		(c.Names.Sex(given[0]) == names.Male || c.Names.Sex(given[1]) == names.Male)
}

// nameShares says how common the agreeing words are: by the tables, unless this store holds more of the full name.
func (c *Comparer) nameShares(n *nameLevels) (first, last float32) {
	if n.first.Agrees() && n.first != Initial {
		first = float32(max(c.Names.GivenShare(n.given[0]), c.Names.GivenShare(n.given[1])))
	}
	if n.last.Agrees() {
		last = float32(max(c.Names.FamilyShare(n.family[0]), c.Names.FamilyShare(n.family[1])))
	}
	if first == 0 || last == 0 {
		return first, last
	}
	counted := c.Census.namesakeShare(keys.OfName(n.given[0], n.family[0]), keys.OfName(n.given[1], n.family[1]))
	last = min(max(last, counted/first), commonestShare)
	return min(max(first, counted/last), commonestShare), last
}

// eitherOrder allows for one side having first and last name the wrong way round.
func (c *Comparer) eitherOrder(a, b *normalise.Name) nameLevels {
	written := c.asWritten(a, b)
	if written.first.Agrees() && written.last.Differs() && c.looksTurned(a) && c.looksTurned(b) {
		turnedA, turnedB := turned(a), turned(b)
		both := c.asWritten(&turnedA, &turnedB)
		both.turnedA, both.turnedB = true, true
		return both
	}
	if written.first.Agrees() && written.last.Agrees() || !crossed(a, b) && !crossed(b, a) {
		return written
	}
	turnedA, turnedB := turned(a), turned(b)
	best, other := c.asWritten(&turnedA, b), c.asWritten(a, &turnedB)
	best.turnedA, other.turnedB = true, true
	likelier := c.plausibility(a)*c.plausibility(&turnedB) - c.plausibility(&turnedA)*c.plausibility(b)
	otherIsCloser := cmp.Or(cmp.Compare(likelier, 0), cmp.Compare(other.similarity(), best.similarity())) > 0
	if other.fits() && !best.fits() || other.fits() == best.fits() && otherIsCloser {
		best = other
	}
	switch {
	case best.fits():
		return best
	case written.first.Agrees() || written.last.Agrees():
		return written
	case best.first.Differs() && c.Names.IsGiven(a.Given) && c.Names.IsGiven(b.Given):
		// Ryan Nye and Robert Ryan are both the right way round.
		return written
	case best.first.Agrees():
		// If the tables mislead, the word in common is a surname and these are relatives.
		best.first = Unknown
	}
	return best
}

func (c *Comparer) looksTurned(n *normalise.Name) bool {
	return len(n.Family) > 0 && (c.Names.IsGiven(n.Family[0]) && !c.Names.IsGiven(n.Given) || opensWithSurname(c.Names, n))
}

// opensWithSurname is true of Zhang Xiao Hong, whose first word is a common surname and nobody's first name.
func opensWithSurname(book *names.Book, n *normalise.Name) bool {
	return !book.IsGiven(n.Given) && book.FamilyShare(n.Given) > book.FamilyShare("")
}

// plausibility is how many people have the name in this order.
func (c *Comparer) plausibility(n *normalise.Name) float64 {
	family := ""
	if len(n.Family) > 0 {
		family = n.Family[0]
	}
	return c.Names.GivenShare(n.Given) * c.Names.FamilyShare(family)
}

// crossed reports whether a's first name looks like b's surname.
func crossed(a, b *normalise.Name) bool {
	isGivenName := func(family string) bool { return withinOneTypo(a.Given, family) }
	return len(a.Given) > 1 && slices.ContainsFunc(b.Family, isGivenName)
}

func turned(n *normalise.Name) normalise.Name {
	other := normalise.Name{Middle: n.Middle, Romanised: n.Romanised}
	if len(n.Family) > 0 {
		other.Given = n.Family[0]
	}
	if n.Given != "" {
		other.Family = []string{n.Given}
	}
	return other
}

func (c *Comparer) asWritten(a, b *normalise.Name) nameLevels {
	first := c.firstNames(a, b)
	levels := nameLevels{first: first.level, given: first.words, middleIsSpent: first.middleIsSpent}
	levels.last, levels.family = familyNames(a, b)
	if levels.last == Different && slices.Contains(c.Names.FamilySpellings(levels.family[0]), levels.family[1]) {
		levels.last = Similar
	}
	// Stephen Joseph is not Stephen Joseph Hale with half of his surname left out.
	word := levels.family[0]
	isMiddleName := slices.Contains(a.Middle, word) || slices.Contains(b.Middle, word)
	if levels.last == PartOfName && isMiddleName && c.Names.IsGiven(word) {
		levels.last = Similar
		if c.areMen(levels.given) { // He has no maiden name.
			levels.last = Different
		}
	}
	return levels
}

// romanisedAlike compares consonants alone, since many scripts write few vowels.
func romanisedAlike(a, b *normalise.Name, one, other string) bool {
	if !a.Romanised && !b.Romanised {
		return false
	}
	one, other = normalise.Sound(one), normalise.Sound(other)
	return one == other || min(len(one), len(other)) > 2 && Typos(one, other) == 1
}

// familyNames compares two surnames, and returns the closest word of each.
func familyNames(a, b *normalise.Name) (Level, [2]string) {
	if len(a.Family) == 0 || len(b.Family) == 0 {
		return Unknown, [2]string{}
	}
	words := [2]string{a.Family[0], b.Family[0]}
	level := Words(strings.Join(a.Family, ""), strings.Join(b.Family, ""))
	if level == Same || level == OneTypo {
		return level, words
	}
	consider := func(as, bs []string) {
		for _, one := range as {
			for _, other := range bs {
				if part := familyParts(one, other); LastName.Outranks(part, level) {
					level, words = part, [2]string{one, other}
				}
			}
		}
	}
	if len(a.Family) > 1 || len(b.Family) > 1 {
		consider(a.Family, b.Family)
	}
	// Half of a double surname, or a maiden name, is often written as a middle name.
	consider(a.Middle, b.Family)
	consider(a.Family, b.Middle)
	one, other := words[0], words[1]
	if level == Different && (romanisedAlike(a, b, one, other) || extends(one, other) || extends(other, one)) {
		level = Similar
	}
	return level, words
}

// spellsSurname reports whether the owner's email address holds the other's surname: aruiz@ for Ana Hale and Ana Ruiz.
func spellsSurname(emails []string, owner, other *normalise.Name) bool {
	const shortestTelling = 4
	for _, email := range emails {
		box, _, _ := strings.Cut(email, "@")
		box = strings.Replace(box, owner.Given, " ", 1)
		isInBox := func(family string) bool { return len(family) >= shortestTelling && strings.Contains(box, family) }
		if slices.ContainsFunc(other.Family, isInBox) && !slices.ContainsFunc(owner.Family, isInBox) {
			return true
		}
	}
	return false
}

func familyParts(a, b string) Level {
	switch {
	case len(a) < 2 || len(b) < 2:
		return Unknown
	case a == b:
		return PartOfName
	case len(a) > 4 && len(b) > 4 && Typos(a, b) == 1:
		return Similar
	}
	return Unknown
}

func generations(one, other *normalise.Name) Level {
	a, b := one.Generation, other.Generation
	// Beside a II or a III, a lone I is the first of the line and not an initial.
	first := func(n *normalise.Name) bool { return n.Generation == "" && slices.Equal(n.Middle, []string{"i"}) }
	switch {
	case a == "" && b == "":
		return Unknown
	case first(one) && b[0] == 'i' && len(other.Middle) == 0, first(other) && a[0] == 'i' && len(one.Middle) == 0:
		return Different
	case a == "" || b == "":
		return OneSide
	case a == b, min(a, b) == "ii" && max(a, b) == "jr":
		return Same
	}
	return Different
}
