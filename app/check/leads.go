package check

import (
	"cmp"
	"slices"

	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
)

const (
	// furtherLooks is how many links are followed from the records that the form itself finds.
	furtherLooks = 2
	// Only so many records are looked into at a time, so that a crowd cannot make a check slow.
	mostFollowed = 24
)

// lead is a record worth a second look: likely the applicant's own, whose keys find their other
// records, or else that of an unrelated person who shares a contact, whose history may raise a flag.
type lead struct {
	entry *group.Entry
	odds  float64
	own   bool
}

// leads picks the leads among newly read records, which may be like the form or like another lead.
func (s *search) leads(entries []*group.Entry) []lead {
	var leads []lead
	var doubtful []*group.Entry
	for _, entry := range entries {
		switch c, odds := s.judge(s.Applicant, entry); {
		case s.likelyOwn(odds):
			leads = append(leads, lead{entry, odds, true})
		case sharesContact(&c) && !compare.Related(&s.Applicant.Read, &entry.Read):
			leads = append(leads, lead{entry, odds, false})
		case !c[compare.BirthDate].Level.Differs() && !c[compare.FirstName].Level.Differs() && !c[compare.TaxID].Level.Differs():
			doubtful = append(doubtful, entry)
		}
	}
	leads = s.follow(leads)
	var linked []lead
	for _, entry := range doubtful {
		for _, own := range s.own {
			if _, odds := s.judge(own, entry); s.likelyOwn(odds) {
				linked = append(linked, lead{entry, odds, true})
				break
			}
		}
	}
	return append(leads, s.follow(linked)...)
}

func (s *search) judge(a, b *group.Entry) (compare.Comparison, float64) {
	c := s.Comparer.Identities(&a.Read, &b.Read)
	odds := s.scorer.Judge(&c, s.Comparer.Census.Records).Odds
	s.choices.sifted = append(s.choices.sifted, sifted{c, s.likelyOwn(odds)})
	return c, odds
}

// follow keeps the best leads, and remembers those that are the applicant's own.
func (s *search) follow(leads []lead) []lead {
	if len(leads) > mostFollowed {
		slices.SortFunc(leads, func(a, b lead) int {
			return cmp.Or(cmp.Compare(b.odds, a.odds), byRef(a.entry, b.entry))
		})
		leads, s.choices.leadsCut = leads[:mostFollowed], true
	}
	for _, l := range leads {
		if l.own {
			s.own = append(s.own, l.entry)
		}
	}
	return leads
}

// freshKeys returns the leads' keys that are worth seeking and have not been sought.
func (s *search) freshKeys(leads []lead) []keys.Key {
	fresh := s.sought[:0]
	for _, l := range leads {
		s.filed = keys.Filed(s.filed[:0], &l.entry.Read)
		for _, key := range s.filed {
			if l.follows(key.Kind) && !slices.Contains(fresh, key) && !slices.ContainsFunc(s.Lookups, func(done Lookup) bool { return done.Key == key }) {
				fresh = append(fresh, key)
			}
		}
	}
	return fresh
}

func (l lead) follows(kind keys.Kind) bool {
	if !l.own {
		return kind == keys.TaxID || kind == keys.BirthAndInitials
	}
	return kind.Shared() || kind == keys.Name || kind == keys.BirthAndName || kind == keys.ZIPAndName || kind == keys.LastFourAndName
}

func sharesContact(c *compare.Comparison) bool {
	return slices.ContainsFunc([]compare.Field{compare.Phone, compare.Email, compare.Address}, func(field compare.Field) bool {
		return c[field].Level == compare.Same && !c[field].Crowded
	})
}

// byRef orders records alike in every store.
func byRef(a, b *group.Entry) int {
	return cmp.Or(cmp.Compare(a.Written.Source, b.Written.Source), cmp.Compare(a.Written.ID, b.Written.ID))
}
