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
	first, last     Level
	swapped, turned bool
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
			if levels := c.eitherOrder(&as[i], &bs[j]); a < 0 || levels.similarity() > best.similarity() {
				best, a, b = levels, i, j
			}
		}
	}
	if a < 0 {
		return
	}
	finding := func(level Level) Finding {
		return Finding{Level: level, A: uint8(a), B: uint8(b), Swapped: best.swapped, Turned: best.turned}
	}
	found[FirstName], found[LastName] = finding(best.first), finding(best.last)
	// Written surname first, the middle word starts the given name, and brothers and sisters share it.
	if !best.turned || best.first.Agrees() {
		found[MiddleName] = finding(c.middleNames(&as[a], &bs[b]))
	}
	found[FirstName].Equal = best.first == Initial && best.given[0] == best.given[1]
	found[MiddleName].Equal = found[MiddleName].Level == Initial && slices.Equal(as[a].Middle, bs[b].Middle)
	found[Suffix] = finding(generations(&as[a], &bs[b]))
	found[FirstName].Share, found[LastName].Share = c.nameShares(&best)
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
		both.turned = true
		return both
	}
	if written.first.Agrees() && written.last.Agrees() || !crossed(a, b) && !crossed(b, a) {
		return written
	}
	turnedA, turnedB := turned(a), turned(b)
	best, other := c.asWritten(&turnedA, b), c.asWritten(a, &turnedB)
	best.swapped, other.swapped = true, true
	likelier := c.plausibility(a)*c.plausibility(&turnedB) - c.plausibility(&turnedA)*c.plausibility(b)
	if other.fits() && !best.fits() || other.fits() == best.fits() && cmp.Or(cmp.Compare(likelier, 0), cmp.Compare(other.similarity(), best.similarity())) > 0 {
		best = other
	}
	switch {
	case best.fits():
		return best
	case written.first.Agrees() || written.last.Agrees():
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
	return len(a.Given) > 1 && slices.ContainsFunc(b.Family, func(family string) bool { return Typos(a.Given, family) <= 1 })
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
	levels := nameLevels{first: c.firstNames(a, b), given: [2]string{a.Given, b.Given}}
	levels.last, levels.family = familyNames(a, b)
	// Stephen Joseph is not Stephen Joseph Hale with half of his surname left out.
	if word := levels.family[0]; levels.last == PartOfName && c.Names.IsGiven(word) && (slices.Contains(a.Middle, word) || slices.Contains(b.Middle, word)) {
		levels.last = Similar
	}
	return levels
}

func (c *Comparer) firstNames(a, b *normalise.Name) Level {
	level := c.GivenNames(a.Given, b.Given)
	switch {
	case level == Same || level == Unknown:
		return level
	case runsOn(a, b.Given) > 1 || runsOn(b, a.Given) > 1:
		return Same
	case level.Agrees():
		return level
	case runsOn(a, b.Given) > 0, runsOn(b, a.Given) > 0, goesByMiddleName(a, b) || goesByMiddleName(b, a), romanisedAlike(a, b, a.Given, b.Given):
		return Similar
	}
	return level
}

// runsOn returns the middle name's length, if word is the first and middle name run together: Mary Ann and Maryann.
func runsOn(n *normalise.Name, word string) int {
	if rest, found := strings.CutPrefix(word, n.Given); found && len(n.Middle) > 0 && rest == n.Middle[0] {
		return len(rest)
	}
	return 0
}

func goesByMiddleName(a, b *normalise.Name) bool {
	return len(a.Given) > 1 && slices.Contains(b.Middle, a.Given) && (len(a.Middle) == 0 || a.Middle[0][0] == b.Given[0])
}

// romanisedAlike compares consonants alone, since many scripts write few vowels.
func romanisedAlike(a, b *normalise.Name, one, other string) bool {
	if !a.Romanised && !b.Romanised {
		return false
	}
	one, other = normalise.Sound(one), normalise.Sound(other)
	return one == other || min(len(one), len(other)) > 2 && Typos(one, other) == 1
}

// GivenNames compares two first or middle names.
func (c *Comparer) GivenNames(a, b string) Level {
	if len(a) > len(b) {
		a, b = b, a
	}
	switch {
	case a == "":
		return Unknown
	case len(a) == 1:
		return c.initial(a, b)
	case a == b:
		return Same
	}
	if c.Names.Relation(a, b) != names.Unrelated {
		return Nickname
	}
	level := Words(a, b)
	switch {
	case c.Names.IsGiven(a) && c.Names.IsGiven(b):
		return c.twoKnownNames(a, b, level)
	case level != Different:
		return level
	case len(b) == 2 && a[0] == b[0], shortFor(a, b), c.mistypedVariant(a, b), c.mistypedVariant(b, a):
		return Similar
	}
	return Different
}

// twoKnownNames compares names that each stand by themselves. Jason and Mason are a keystroke
// apart, but likelier twins than a slip.
func (c *Comparer) twoKnownNames(a, b string, spelt Level) Level {
	sexA, sexB := c.Names.Sex(a), c.Names.Sex(b)
	switch {
	case sexA != sexB && sexA != names.Either && sexB != names.Either:
		return OtherSex
	case shortFor(a, b):
		return Similar
	case spelt != Different:
		return LookAlike
	}
	return Different
}

// shortFor reports whether short is made from long as nicknames are: Bridgie from Bridget, Mina from Wilhelmina.
func shortFor(short, long string) bool {
	if len(short) > 2 && (strings.HasPrefix(long, short) || strings.HasSuffix(long, short)) {
		return true
	}
	for _, ending := range [...]string{"ie", "ey", "y", "i"} {
		if stem, found := strings.CutSuffix(short, ending); found && len(stem) > 2 {
			if n := len(stem); stem[n-1] == stem[n-2] {
				stem = stem[:n-1]
			}
			return strings.HasPrefix(long, stem) || len(stem) > 2 && strings.Contains(long, stem)
		}
	}
	return false
}

func (c *Comparer) initial(letter, name string) Level {
	if name[0] == letter[0] {
		return Initial
	}
	// Bob may sign as R, and Robert as B.
	begins := func(other string) bool { return other[0] == letter[0] }
	nicknames := c.Names.Nicknames(name)
	if slices.ContainsFunc(c.Names.Formal(name), begins) || len(nicknames) > 0 && begins(nicknames[0]) {
		return Initial
	}
	return Different
}

// mistypedVariant reports whether typed is no known name, and one keystroke from a variant of name.
func (c *Comparer) mistypedVariant(typed, name string) bool {
	return !c.Names.IsGiven(typed) && slices.ContainsFunc(c.Names.Variants(name), func(variant string) bool {
		return Words(typed, variant) == OneTypo
	})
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
	if level == Different && (romanisedAlike(a, b, words[0], words[1]) || extends(words[0], words[1]) || extends(words[1], words[0])) {
		level = Similar
	}
	return level, words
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

// middleNames lets the closest two words stand, unless each side also has one that the other contradicts:
// written whole, sisters' names share the first of their two surnames.
func (c *Comparer) middleNames(a, b *normalise.Name) Level {
	best, spareA := c.middleWords(a, b)
	if best != Different && spareA && len(a.Middle) > 1 && len(b.Middle) > 1 {
		if _, spareB := c.middleWords(b, a); spareB {
			return Different
		}
	}
	return best
}

// middleWords returns the closest level, and whether one of a's words differs from all of b's.
func (c *Comparer) middleWords(a, b *normalise.Name) (best Level, spare bool) {
	for _, one := range a.Middle {
		differs := true
		for _, other := range b.Middle {
			level := c.GivenNames(one, other)
			switch {
			case level == Initial:
			case level.Agrees() && level != Similar:
				level = Same
			case level == Similar, slices.Contains(b.Family, one), slices.Contains(a.Family, other):
				level = Unknown
			default:
				level = Different
			}
			differs = differs && level == Different
			if MiddleName.Outranks(level, best) {
				best = level
			}
		}
		spare = spare || differs
	}
	return best, spare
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
