package compare

import (
	"slices"
	"strings"

	"namesake/matching/names"
	"namesake/matching/normalise"
)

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
	knownA, knownB := c.Names.IsGiven(a), c.Names.IsGiven(b)
	if knownA && knownB {
		return c.twoKnownNames(a, b)
	}
	switch level := Words(a, b); {
	case level != Different:
		return level
	case len(b) == 2 && a[0] == b[0], shortFor(a, b), knownB && c.mistypedVariant(a, b), knownA && c.mistypedVariant(b, a):
		return Similar
	}
	return Different
}

// twoKnownNames compares names that each stand by themselves. Jason and Mason are a keystroke
// apart, but likelier twins than a slip.
func (c *Comparer) twoKnownNames(a, b string) Level {
	if c.Names.Relation(a, b) != names.Unrelated {
		return Nickname
	}
	sexA, sexB := c.Names.Sex(a), c.Names.Sex(b)
	switch {
	case sexA != sexB && sexA != names.Either && sexB != names.Either:
		return OtherSex
	case shortFor(a, b):
		return Similar
	case Words(a, b) != Different:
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

// mistypedVariant reports whether typed, which is no known name, is one keystroke from a variant of name.
func (c *Comparer) mistypedVariant(typed, name string) bool {
	return slices.ContainsFunc(c.Names.Variants(name), func(variant string) bool {
		return withinOneTypo(typed, variant) && Words(typed, variant) == OneTypo
	})
}

// middleNames lets the closest two words stand, unless each side also has one that the other contradicts:
// written whole, sisters' names share the first of their two surnames.
func (c *Comparer) middleNames(a, b *normalise.Name) Level {
	best, spareA := c.middleWords(a, b)
	if best.Differs() && (isJuniorsInitials(a) || isJuniorsInitials(b)) {
		return Unknown
	}
	if !best.Differs() && spareA && len(a.Middle) > 1 && len(b.Middle) > 1 {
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
			case min(len(one), len(other)) == 1, c.isMostlySurname(one) != c.isMostlySurname(other):
				// A woman may give her middle name on one form, and her maiden name on another.
				level = OtherInitial
			default:
				level = Different
			}
			differs = differs && level.Differs()
			if MiddleName.Outranks(level, best) {
				best = level
			}
		}
		spare = spare || differs
	}
	return best, spare
}

func (c *Comparer) isMostlySurname(word string) bool {
	return c.Names.FamilyShare(word) > c.Names.GivenShare(word)
}
