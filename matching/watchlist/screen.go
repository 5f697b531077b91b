package watchlist

import (
	"cmp"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// roundingError keeps a score that is just on the limit from falling either side of it by chance.
const roundingError = 1e-9

// Screener screens applicants against some lists. It is safe for concurrent use.
type Screener struct {
	Lists  []*List
	Limits rules.Watchlist
	Names  *names.Book
}

// Screen returns the entries that an identity may be, given as it was written and as it was read.
func (s *Screener) Screen(written *record.Identity, read *normalise.Identity) answer.Screening {
	return s.Sweep().Screen(written, read)
}

// Screen is [Screener.Screen].
func (s *Sweep) Screen(written *record.Identity, read *normalise.Identity) answer.Screening {
	screening := answer.Screening{Status: answer.NotScreened}
	if len(s.searchers) == 0 {
		return screening
	}
	screening.Lists = s.editions
	parties := partiesOf(written, read)
	for _, searcher := range s.searchers {
		searcher.forgetIfFull()
		for _, who := range parties {
			for _, hit := range searcher.hits(who) {
				if !slices.ContainsFunc(screening.Hits, func(h answer.Hit) bool { return h.EntryID == hit.EntryID }) {
					screening.Hits = append(screening.Hits, hit)
				}
			}
		}
	}
	slices.SortFunc(screening.Hits, func(a, b answer.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.EntryID, b.EntryID))
	})
	switch {
	case len(screening.Hits) > 0:
		screening.Status = answer.HasHits
	case len(read.Names)+len(read.Companies) > 0:
		screening.Status = answer.NoHit
	}
	return screening
}

// lead is an entry worth reading: the closest of its names if one is close, and the typed words that may
// be the whole of one.
type lead struct {
	name int
	pairing
	quotes []quote
}

func (s *searcher) hits(who *party) []answer.Hit {
	if len(who.bags)+len(who.texts)+len(who.numbers) == 0 {
		return nil
	}
	list, leads := s.list, map[int]lead{}
	for _, number := range who.numbers {
		for entry := range list.numbers.under(keyOf(spelt, number)) {
			leads[entry] = lead{}
		}
	}
	withinReach := s.limits.Hit - s.limits.WeakAlias - roundingError
	if who.born.Known() {
		withinReach -= s.limits.BirthDate
	}
	for _, typed := range who.bags {
		runs := typed.appendRuns(make([]run, 0, usualRuns))
		for _, i := range s.candidates(&typed, runs, who.born) {
			name := indexedName(list.names.at(i))
			// An entry that shares a number is a lead already, and a hit whatever the birth date.
			if _, isLead := leads[name.entry()]; !isLead && list.rulesOut(name.entry(), who.born, s.limits.YearsApart) {
				continue
			}
			p := s.pairUp(typed, runs, name.bag())
			if p.score >= withinReach && p.score > leads[name.entry()].score {
				leads[name.entry()] = lead{name: name.name(), pairing: p}
			}
		}
	}
	for _, typed := range who.texts {
		for entry, quotes := range s.quotesIn(typed) {
			found := leads[entry]
			found.quotes = append(found.quotes, quotes...)
			leads[entry] = found
		}
	}
	var hits []answer.Hit
	for i, lead := range leads {
		entry := s.entry(i)
		if hit, ok := s.judge(who, entry, &lead); ok {
			hit.List, hit.EntryID = list.Describe().Name, list.EntryID(entry)
			hits = append(hits, hit)
		}
	}
	return hits
}

// bestName returns the entry's name that agrees best with a typed one, if any does.
func (l *lead) bestName(entry *Entry) (text string, score float64, fields []answer.Field) {
	if l.score > 0 {
		text, score, fields = entry.Names[l.name].Text, l.score, l.fields()
	}
	for _, q := range l.quotes {
		for _, name := range entry.Names {
			if quoted := q.score(name); quoted > score {
				text, score, fields = name.Text, quoted, q.fields(quoted)
			}
		}
	}
	return text, score, fields
}

// isRare says that a whole name agrees closely, and that too few people have it for a second to be born about then.
func (l *lead) isRare(book *names.Book) bool {
	const closely, rareWord, rareName = 0.9, 11, 18
	return l.score >= closely && l.agreed >= rareName && slices.ContainsFunc(l.pairs, func(p pair) bool {
		return p.weight >= rareWord && !isFamiliar(book, p.typed.text)
	})
}

// judge adds what supports a name, and says whether the entry is a hit.
func (s *searcher) judge(who *party, entry *Entry, closest *lead) (answer.Hit, bool) {
	hit := answer.Hit{Programmes: entry.Programmes, Addresses: entry.Addresses, Remarks: entry.Remarks}
	if len(entry.Names) > 0 {
		hit.Name = entry.Names[0].Text
	}
	for _, birth := range entry.Born {
		hit.Born = append(hit.Born, birth.Text)
	}
	add := func(field answer.Field, support float64) {
		field.Weight = min(support, 1-hit.Score)
		hit.Score += field.Weight
		hit.Fields = append(hit.Fields, field)
	}
	hit.Matched, hit.Score, hit.Fields = closest.bestName(entry)
	named := hit.Score > 0
	if named {
		if alias, ok := who.weakAlias(entry); ok {
			add(sameField("weak_alias", normalise.Fold(alias), alias), s.limits.WeakAlias)
		}
	}
	fit, birth := closestBirth(who.born, entry.Born, s.limits.YearsApart)
	if birth != nil {
		traits := birthFits[fit]
		row := answer.Field{
			Field: "dob", Applicant: who.born.String(), OnFile: birth.Text, Level: traits.level, Similarity: traits.support,
		}
		add(row, traits.support*s.limits.BirthDate)
	}
	cleared := fit == ruledOut || fit == yearsOff && !closest.isRare(s.book)
	byName := named && !cleared && hit.Score >= s.limits.Hit-roundingError
	label, number := who.listedNumber(entry)
	if number != "" {
		listed := label + " " + masked(number)
		add(sameField("id_number", masked(number), listed), 1)
		if !byName {
			hit.Matched = listed
		}
	}
	hit.Name = cmp.Or(hit.Name, hit.Matched)
	return hit, byName || number != ""
}

// sameField returns a row for two values that agree, with no weight yet.
func sameField(field, typed, listed string) answer.Field {
	return answer.Field{Field: field, Applicant: typed, OnFile: listed, Level: same.level, Similarity: same.similarity}
}

// weakAlias finds a weak alias whose every word is in one of the applicant's names.
func (p *party) weakAlias(entry *Entry) (string, bool) {
	for _, name := range entry.Names {
		if !name.Weak {
			continue
		}
		for _, alias := range name.bags() {
			if slices.ContainsFunc(p.bags, func(typed bag) bool {
				return !slices.ContainsFunc(alias.words, func(word string) bool { return !slices.Contains(typed.words, word) })
			}) {
				return name.Text, true
			}
		}
	}
	return "", false
}

func (p *party) listedNumber(entry *Entry) (label, number string) {
	for _, listed := range entry.Numbers {
		for _, spelling := range listed.spellings() {
			if slices.Contains(p.numbers, spelling) {
				return listed.Label, spelling
			}
		}
	}
	return "", ""
}
