package compare

import (
	"slices"
	"strings"

	"namesake/matching/names"
	"namesake/matching/normalise"
)

// firstName is how two people's first names agree, and which word of each says so.
type firstName struct {
	level Level
	words [2]string
	// middleIsSpent says that a middle name went into it, or is no middle name, and so must not be compared again.
	middleIsSpent bool
}

// waysOfGoing are the ways in which someone's everyday name, on the first side, comes of their whole name on the
// second. The first that fits, either way round, stands. To teach Namesake another, add it here.
var waysOfGoing = [...]func(c *Comparer, used, whole *normalise.Name) (_ firstName, fits bool){
	(*Comparer).goesByInitials,
	(*Comparer).goesByMiddleName,
	(*Comparer).goesByRunOnName,
	(*Comparer).goesByAnotherScript,
	(*Comparer).goesByPetName,
}

func (c *Comparer) firstNames(a, b *normalise.Name) firstName {
	found := firstName{level: c.GivenNames(a.Given, b.Given), words: [2]string{a.Given, b.Given}}
	switch {
	case c.namesHusband(a) != c.namesHusband(b) && found.level != Unknown:
		// Mrs Daniel Weiss is not Daniel Weiss, and her own first name is not given.
		if found.level.Agrees() {
			return firstName{level: OtherSex, words: found.words}
		}
		return firstName{words: found.words, middleIsSpent: true}
	case found.level == Same || found.level == Unknown:
		return found
	case runsOn(a, b.Given) > 1 || runsOn(b, a.Given) > 1:
		return firstName{level: Same, words: found.words}
	case found.level.Agrees() && found.level != Similar:
		return found
	}
	for _, way := range waysOfGoing {
		one, fits := way(c, a, b)
		other, fitsOtherWay := way(c, b, a)
		if fitsOtherWay && (!fits || FirstName.Outranks(other.level, one.level)) {
			one, fits = firstName{other.level, [2]string{other.words[1], other.words[0]}, other.middleIsSpent}, true
		}
		if fits && (found.level != Similar || FirstName.Outranks(one.level, Similar)) {
			return one
		}
	}
	return found
}

func (c *Comparer) namesHusband(n *normalise.Name) bool {
	return n.Mrs && c.Names.Sex(n.Given) == names.Male
}

// goesByInitials knows JD for Jeffrey Darrin.
func (c *Comparer) goesByInitials(used, whole *normalise.Name) (firstName, bool) {
	fits := len(used.Given) == 2 && len(used.Middle) == 0 && len(whole.Middle) > 0 && len(whole.Given) > 0 &&
		used.Given == whole.Given[:1]+whole.Middle[0][:1]
	return firstName{level: Nickname, words: [2]string{used.Given, whole.Given}}, fits
}

// goesByMiddleName knows Chuck for Edward Charles, and Charles E too. Charles W is someone else.
func (c *Comparer) goesByMiddleName(used, whole *normalise.Name) (firstName, bool) {
	if len(used.Given) < 2 || len(used.Middle) > 0 && !c.GivenNames(used.Middle[0], whole.Given).Agrees() {
		return firstName{}, false
	}
	for _, middle := range whole.Middle {
		level := c.GivenNames(used.Given, middle)
		if level == Same || level == Nickname || level == OneTypo || level == Similar && shortFor(used.Given, middle) {
			return firstName{ByMiddleName, [2]string{used.Given, middle}, true}, true
		}
	}
	return firstName{}, false
}

// goesByRunOnName knows Jo-Jo for Joseph, whose two halves are one nickname, and Maryj for Mary J.
func (c *Comparer) goesByRunOnName(used, whole *normalise.Name) (firstName, bool) {
	if runsOn(used, whole.Given) > 0 {
		return firstName{level: Similar, words: [2]string{used.Given, whole.Given}}, true
	}
	if len(used.Middle) != 1 || len(used.Middle[0]) < 2 || len(whole.Given) < 2 {
		return firstName{}, false
	}
	// The words are joined again only if they fit, since that copy outlives the call.
	level := c.GivenNames(used.Given+used.Middle[0], whole.Given)
	if level != Nickname && level != OneTypo {
		return firstName{}, false
	}
	return firstName{level, [2]string{used.Given + used.Middle[0], whole.Given}, true}, true
}

// runsOn returns the middle name's length, if word is the first and middle name run together: Mary Ann and Maryann.
func runsOn(n *normalise.Name, word string) int {
	if rest, found := strings.CutPrefix(word, n.Given); found && len(n.Middle) > 0 && rest == n.Middle[0] {
		return len(rest)
	}
	return 0
}

func (c *Comparer) goesByAnotherScript(used, whole *normalise.Name) (firstName, bool) {
	fits := romanisedAlike(used, whole, used.Given, whole.Given)
	return firstName{level: Similar, words: [2]string{used.Given, whole.Given}}, fits
}

// goesByPetName knows Buddy, Blue Moon and B. J., which could be anyone's. A twin would have a name of their own.
func (c *Comparer) goesByPetName(used, whole *normalise.Name) (firstName, bool) {
	found := firstName{level: PetName, words: [2]string{used.Given, whole.Given}}
	if isJuniorsInitials(used) {
		found.middleIsSpent = true
		return found, true
	}
	found.middleIsSpent = len(used.Middle) == 1 && len(used.Middle[0]) > 1 && c.Names.MayBePet(used.Middle[0])
	return found, len(used.Given) > 1 && len(whole.Given) > 1 && c.Names.MayBePet(used.Given)
}

// isJuniorsInitials is true of T. J., whose J as often stands for Junior as for a middle name.
func isJuniorsInitials(n *normalise.Name) bool {
	return len(n.Given) == 1 && slices.Equal(n.Middle, []string{"j"})
}
