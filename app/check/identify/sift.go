package identify

import (
	"cmp"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// A doubtful record is compared with only so many of the applicant's own, beside any whose key led to it.
const mostOwnCompared = 24

// likeness is what stage 1 makes of a comparison.
type likeness uint8

const (
	// unlike records could be neither a match nor a review, nor take anything from one.
	unlike likeness = iota
	// possible records go on to stage 2.
	possible
	// likely records are also worth a second look.
	likely
	// matching records also make a wider look needless.
	matching
)

// likenessOf judges a comparison made in a store of so many records, and returns its odds too.
func (m *Matcher) likenessOf(comparison *compare.Comparison, records int) (likeness, float64) {
	judged, lines := m.scorer.Judge(comparison, records), m.rules.Verdicts
	switch {
	case judged.Limit == score.HalfAName:
		return unlike, judged.Odds
	case m.scorer.Verdict(judged) == answer.Match:
		return matching, judged.Odds
	case score.Of(judged.Odds) >= (lines.Match+lines.Review)/2:
		return likely, judged.Odds
	case m.scorer.ReachesReview(judged):
		return possible, judged.Odds
	case m.rules.Method == rules.Evidence && max(judged.Odds, judged.Fit) >= group.SlightestClaim:
		return possible, judged.Odds
	}
	return unlike, judged.Odds
}

// CouldBeOne reports whether two records, compared in a store of so many, have any odds worth weighing.
func (m *Matcher) CouldBeOne(comparison *compare.Comparison, records int) bool {
	like, _ := m.likenessOf(comparison, records)
	return like != unlike
}

// lead is a record worth a second look: likely the applicant's own, whose keys find their other
// records, or else that of an unrelated person who shares a contact, or of a near copy, whose history may raise a flag.
type lead struct {
	reading *group.Reading
	odds    float64
	own     bool
}

// sift sends on every record of a look that could be the applicant's, whatever the cap, the net and the boosts
// make of it, and returns the leads among them. The fresh ones were not found by an earlier look.
func (s *search) sift(lookups []Lookup, fresh []Found) []lead {
	leads := s.siftByForm(fresh)
	s.noteOwn(leads)
	direct := len(leads)
	for i := range fresh {
		for _, own := range s.own {
			if fresh[i].doubtful {
				leads = s.siftByLead(leads, &fresh[i], own)
			}
		}
	}
	for i := range lookups {
		if l := &lookups[i]; l.Look == SecondLook {
			for _, handle := range l.Handles {
				leads = s.siftByLead(leads, s.found(handle), l.from)
			}
		}
	}
	s.noteOwn(leads[direct:])
	return leads
}

func (s *search) siftByForm(fresh []Found) (leads []lead) {
	for i := range fresh {
		found := &fresh[i]
		if found.Entry == nil {
			continue
		}
		found.Entry.WithForm = s.Comparer.Keep(&s.Applicant.Read, &found.Entry.Read)
		c := &found.Entry.WithForm.Comparison
		like, odds := s.judge(c)
		altered := risk.LooksAltered(c, &s.Applicant.Read, &found.Entry.Read, &s.rules.Flags)
		if like != unlike || altered {
			s.goOn(found)
		}
		if !contradicts(c) {
			found.uncontradictedOdds = odds
		}
		if like == matching {
			s.matched = true
			s.established = s.established || risk.IsEstablished(found.Entry.Written, &s.rules.Flags, s.asOf)
		}
		switch {
		case like >= likely:
			leads = append(leads, lead{found.Entry, odds, true})
		case altered, sharesContact(c) && !compare.Kin(&s.Applicant.Read, &found.Entry.Read):
			leads = append(leads, lead{found.Entry, odds, false})
		default:
			found.doubtful = !anyDiffers(c, compare.BirthDate, compare.FirstName, compare.TaxID)
		}
	}
	return leads
}

// siftByLead sends on a record that could be the same person's as a lead, and adds it to the leads if it is one.
func (s *search) siftByLead(leads []lead, found *Found, from lead) []lead {
	couldLead := found.doubtful && from.own
	if found.Entry == nil || found.judgedWith == from.reading || found.GoesOn && !couldLead {
		return leads
	}
	found.judgedWith = from.reading
	c := s.Comparer.Identities(&from.reading.Read, &found.Entry.Read)
	like, odds := s.judge(&c)
	// A spouse whose tax ID is on the applicant's record explains how it got there.
	if like != unlike || from.own && c[compare.TaxID].Level == compare.Same {
		s.goOn(found)
	}
	if like < likely || !couldLead {
		return leads
	}
	found.doubtful = false
	return append(leads, lead{found.Entry, odds, true})
}

func (s *search) judge(c *compare.Comparison) (likeness, float64) {
	like, odds := s.likenessOf(c, s.Comparer.Census.Records)
	if s.keepsChoices {
		s.choices.sifted = append(s.choices.sifted, sifted{*c, like})
	}
	return like, odds
}

// noteOwn puts some leads in order, and remembers the first that are the applicant's own.
func (s *search) noteOwn(leads []lead) {
	slices.SortFunc(leads, func(a, b lead) int {
		return cmp.Or(cmp.Compare(b.odds, a.odds), a.reading.Compare(b.reading))
	})
	for _, l := range leads {
		if l.own && len(s.own) < mostOwnCompared {
			s.own = append(s.own, l)
		}
	}
}

// follow seeks the leads' keys.
func (s *search) follow(leads []lead) {
	for _, l := range leads {
		s.keys = keys.Filed(s.keys[:0], &l.reading.Read)
		for _, key := range s.keys {
			if l.follows(key.Kind) {
				s.seek(Lookup{Key: key, Look: SecondLook, from: l})
			}
		}
	}
}

func (l lead) follows(kind keys.Kind) bool {
	if !l.own {
		return kind == keys.TaxID || kind == keys.BirthAndInitials
	}
	named := kind == keys.Name || kind == keys.BirthAndName || kind == keys.ZIPAndName || kind == keys.LastFourAndName
	return named || kind.Shared()
}

func sharesContact(c *compare.Comparison) bool {
	for _, field := range compare.Contacts {
		if c[field].Level == compare.Same && !c[field].Crowded {
			return true
		}
	}
	return false
}

// contradicts reports whether something differs that stays with a person when they move.
func contradicts(c *compare.Comparison) bool {
	return anyDiffers(c, compare.TaxID, compare.BirthDate, compare.Company, compare.FirstName, compare.MiddleName,
		compare.LastName, compare.Suffix)
}

func anyDiffers(c *compare.Comparison, fields ...compare.Field) bool {
	return slices.ContainsFunc(fields, func(field compare.Field) bool { return c[field].Level.Differs() })
}
