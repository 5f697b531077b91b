package demo

import (
	"strings"

	"github.com/mozillazg/go-unidecode"

	"namesake/assets"
	"namesake/matching/names"
)

// naming draws names as often as people bear them, with a long tail of invented rare ones.
type naming struct {
	words  map[string][]string
	given  [names.Male + 1]urn[string]
	family urn[string]
	// written and traditions are by a name's key.
	written    map[string]string
	traditions map[string]string
}

var sexWords = [...]string{names.Female: "female", names.Male: "male"}

func newNaming() *naming {
	n := &naming{words: wordLists(assets.DemoPeople), written: map[string]string{}, traditions: map[string]string{}}
	for _, name := range n.words["written"] {
		n.written[nameKey(name)] = name
	}
	for heading, list := range n.words {
		if tradition, found := strings.CutSuffix(heading, " family"); found {
			for _, name := range list {
				n.traditions[name] = tradition
			}
		}
	}
	for name, share := range names.Family() {
		n.family.add(n.proper(name), share)
	}
	for _, sex := range []names.Sex{names.Female, names.Male} {
		for name, share := range names.Given(sex) {
			n.given[sex].add(n.proper(name), share)
		}
	}
	return n
}

func (n *naming) familyName(d dice) string {
	const rarest = 500_000
	if d.chance(n.family.total) {
		return n.family.draw(d)
	}
	return n.invent(d.skewed(len(n.family.values), rarest), "family endings")
}

// partnerName is the surname of someone who marries into a family, often from the same tradition.
func (n *naming) partnerName(d dice, family string) string {
	if tradition := n.traditions[nameKey(family)]; tradition != "" && d.chance(0.7) {
		return n.proper(pickEarly(d, n.words[tradition+" family"]))
	}
	return n.familyName(d)
}

func (n *naming) givenName(d dice, sex names.Sex, family string) string {
	const rarest = 30_000
	if tradition := n.traditions[nameKey(family)]; tradition != "" && d.chance(0.55) {
		return n.proper(pickEarly(d, n.words[tradition+" "+sexWords[sex]]))
	}
	if listed := &n.given[sex]; d.chance(listed.total) {
		return listed.draw(d)
	}
	return n.invent(d.skewed(len(n.given[sex].values), rarest), sexWords[sex]+" endings")
}

// invent returns the same name whenever it is given the same rank, so that rare names recur too.
func (n *naming) invent(rank int, endings string) string {
	d := newDice(uint64(rank), uint64(len(endings)))
	return n.proper(pick(d, n.words["onsets"]...) + pick(d, n.words["vowels"]...) +
		pick(d, n.words["codas"]...) + pick(d, n.words[endings]...))
}

// familiar returns what someone goes by, or their name where it has no short form.
func (n *naming) familiar(d dice, given string) string {
	nicknames := names.Builtin().Nicknames(nameKey(given))
	roll := d.Float64()
	switch {
	case roll < 0.02:
		return pick(d, n.words["pet names"]...)
	case roll < 0.08 && len(given) > 5:
		return plain(given)[:d.between(3, 4)] + pick(d, "", "", "y", "ie")
	case len(nicknames) == 0:
		return given
	case roll < 0.5:
		return n.proper(nicknames[0])
	}
	return n.proper(pickEarly(d, nicknames))
}

// respelt returns the name as someone who only heard it might write it.
func (n *naming) respelt(d dice, given string) string {
	if spellings := names.Builtin().Spellings(nameKey(given)); len(spellings) > 0 {
		return n.proper(pickEarly(d, spellings))
	}
	return given
}

func (n *naming) proper(key string) string {
	if written, found := n.written[key]; found {
		return written
	}
	if rest, found := strings.CutPrefix(key, "mc"); found {
		return "Mc" + n.proper(rest)
	}
	return strings.ToUpper(key[:1]) + key[1:]
}

// nameKey is a name as the tables list it.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(plain(name)))
}

func plain(text string) string { return unidecode.Unidecode(text) }
