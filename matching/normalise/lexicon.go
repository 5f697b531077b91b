package normalise

import (
	"cmp"
	"io/fs"
	"strings"
	"sync"

	"namesake/assets"
)

// role is a set of the parts that a word can play. Each is a section of the word tables.
type role uint64

const (
	generation role = 1 << iota
	koreanSurname
	legalForm
	companyWord
	streetType
	streetTypeOrName
	route
	direction
	placeWord
	buildingPart
	boxRoute
	routeBranch
	leadingType
	bareUnit
	spelledNumber
	// fullType has no section: it is the second word on a street type's line.
	fullType
	state
	accountStatus
	closureReason
	alert
	abbreviation

	title
	titleOrName
	credential
	credentialOrName
	particle
	particleOrName
	vietnameseSurname
	alsoKnownAs
	tradingAs
	conjunction
	relation
	capacity
	agent
	familyTrust
	estate
	companyOnlyForm
	companySign
	companySignOrName
	denial
	chargeOff
	repaid
	harmlessReason
	filler
	placeholder
	placeholderOrName
	placeholderMailbox
	placeholderHost
	leadingLegalForm
	companyFiller
	unit
	numberSign
	postBox
	ship
	careOf
	distance
	country
	// opensPhrase and closesPhrase spare most words the search for a phrase around them.
	opensPhrase
	closesPhrase

	// withMeaning are the roles in which a word has a usual spelling.
	withMeaning = generation | koreanSurname | legalForm | companyWord | streetType | streetTypeOrName | route |
		direction | placeWord | buildingPart | boxRoute | state | accountStatus | closureReason | alert | abbreviation |
		routeBranch | leadingType | bareUnit | spelledNumber | fullType
	anyStreetType = streetType | streetTypeOrName
)

var sections = map[string]role{
	"generation": generation, "korean-surname": koreanSurname, "legal-form": legalForm,
	"company-word": companyWord, "street-type": streetType, "street-type-or-name": streetTypeOrName,
	"route": route, "direction": direction, "place-word": placeWord, "building-part": buildingPart,
	"route-branch": routeBranch, "leading-type": leadingType, "bare-unit": bareUnit, "number": spelledNumber,
	"number-sign": numberSign, "ship": ship, "care-of": careOf, "distance": distance,
	"box-route": boxRoute, "state": state, "status": accountStatus, "closure-reason": closureReason,
	"alert": alert, "title": title, "title-or-name": titleOrName, "credential": credential,
	"credential-or-name": credentialOrName, "particle": particle, "particle-or-name": particleOrName,
	"vietnamese-surname": vietnameseSurname, "also-known-as": alsoKnownAs, "placeholder": placeholder,
	"placeholder-or-name": placeholderOrName, "placeholder-mailbox": placeholderMailbox,
	"leading-legal-form": leadingLegalForm, "company-filler": companyFiller, "unit": unit,
	"post-box": postBox, "country": country, "placeholder-host": placeholderHost,
	"trading-as": tradingAs, "conjunction": conjunction, "capacity": capacity, "estate": estate, "denial": denial,
	"charge-off": chargeOff, "repaid": repaid, "relation": relation, "agent": agent, "family-trust": familyTrust,
	"company-only-form": companyOnlyForm, "company-sign": companySign, "company-sign-or-name": companySignOrName,
	"abbreviation": abbreviation, "harmless-reason": harmlessReason, "filler": filler,
}

// term is what the tables say of a word or phrase. A nil term plays no role.
type term struct {
	roles    role
	meanings []meaning
}

type meaning struct {
	role     role
	spelling string
}

func (t *term) is(roles role) bool { return t != nil && t.roles&roles != 0 }

// as returns the usual spelling in one of the roles, or "" where the term plays none of them.
func (t *term) as(roles role) string {
	if t.is(roles) {
		for _, m := range t.meanings {
			if m.role&roles != 0 {
				return m.spelling
			}
		}
	}
	return ""
}

// lexicon holds every table at once, so that a word is looked up only once. Phrases are run together.
type lexicon map[string]*term

var (
	loadLexicon = sync.OnceValue(func() lexicon { return readTables("words/*.txt") })
	// Merely being known changes how a word of a name or street is read, so account history has a lexicon of its own.
	loadHistoryLexicon = sync.OnceValue(func() lexicon {
		return readTables("words/accounts.txt", "words/placeholders.txt", "words/history/*.txt")
	})
)

func readTables(patterns ...string) lexicon {
	terms := make(lexicon, 2048)
	for _, pattern := range patterns {
		files, _ := fs.Glob(assets.Words, pattern) // fails only on a malformed pattern
		for _, file := range files {
			table, _ := assets.Words.ReadFile(file) // embedded, and just listed
			terms.addTable(string(table))
		}
	}
	return terms
}

func (l lexicon) addTable(table string) {
	for heading, line := range assets.Rows(table) {
		section := sections[heading]
		usual, others, _ := strings.Cut(line, " ")
		full, _, _ := strings.Cut(cmp.Or(others, usual), " ")
		for spelling := range strings.FieldsSeq(line) {
			l.add(spelling, section, usual)
			if section&anyStreetType != 0 {
				l.add(spelling, fullType, full)
			}
		}
	}
}

func (l lexicon) add(spelling string, section role, usual string) {
	if first, _, isPhrase := strings.Cut(spelling, "_"); isPhrase {
		l.term(first).roles |= opensPhrase
		l.term(spelling[strings.LastIndexByte(spelling, '_')+1:]).roles |= closesPhrase
		spelling = strings.ReplaceAll(spelling, "_", "")
	}
	t := l.term(spelling)
	t.roles |= section
	if section&withMeaning != 0 {
		t.meanings = append(t.meanings, meaning{section, usual})
	}
}

func (l lexicon) term(spelling string) *term {
	if l[spelling] == nil {
		l[spelling] = &term{}
	}
	return l[spelling]
}

const longestPhrase = 8

// opening finds the longest word or phrase in one of the roles that words start with, and its length.
func (r *reader) opening(words []word, roles role) (*term, int) {
	if len(words) == 0 {
		return nil, 0
	}
	longest := 1
	if words[0].is(opensPhrase) || len(words[0].text) == 1 {
		longest = min(len(words), longestPhrase)
	}
	for n := longest; n > 0; n-- {
		if t := r.phrase(words[:n]); t.is(roles) {
			return t, n
		}
	}
	return nil, 0
}

// closing finds the longest word or phrase in one of the roles that words end with, and its length.
func (r *reader) closing(words []word, roles role) (*term, int) {
	if len(words) == 0 {
		return nil, 0
	}
	longest := 1
	if last := words[len(words)-1]; last.is(closesPhrase) || len(last.text) == 1 {
		longest = min(len(words), longestPhrase)
	}
	for n := longest; n > 0; n-- {
		if t := r.phrase(words[len(words)-n:]); t.is(roles) {
			return t, n
		}
	}
	return nil, 0
}

// phrase looks up words as one phrase, which no comma may divide.
func (r *reader) phrase(words []word) *term {
	switch {
	case len(words) == 1:
		return words[0].term
	case len(words) == 0 || len(words) > longestPhrase || clauseLength(words) < len(words):
		return nil
	}
	var joined [64]byte
	key := joined[:0]
	for i := range words {
		key = append(key, words[i].text...)
	}
	return r.terms[string(key)]
}
