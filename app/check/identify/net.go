package identify

import (
	"cmp"
	"slices"

	"namesake/matching/compare"
	"namesake/matching/risk"
)

// takeSharers sends on the other people who share a tax ID or a contact with the form, since they raise flags.
// Of more than the cap, it takes those who would raise the most.
func (s *search) takeSharers(lookups []Lookup) {
	var sharers []*Found
	for i := range lookups {
		l := &lookups[i]
		if l.Look != FirstLook || !l.Key.Kind.Shared() {
			continue
		}
		sharers = sharers[:0]
		for _, handle := range l.Handles {
			if found := s.found(handle); found.Entry != nil && !found.GoesOn {
				sharers = append(sharers, found)
			}
		}
		if len(sharers) > s.rules.Search.Cap {
			s.worstFirst(sharers)
			sharers = sharers[:s.rules.Search.Cap]
		}
		for _, found := range sharers {
			s.goOn(found)
		}
	}
}

// worstFirst puts strangers before relatives, and among them those whose fraud counts for most.
func (s *search) worstFirst(sharers []*Found) {
	concern := make(map[*Found]int, len(sharers))
	for _, found := range sharers {
		if !compare.Kin(&s.Applicant.Read, &found.Entry.Read) {
			concern[found] = 1 + risk.LinkedFraudWeight(found.Entry, &s.rules.Flags, s.asOf)
		}
	}
	slices.SortFunc(sharers, func(a, b *Found) int {
		return cmp.Or(cmp.Compare(concern[b], concern[a]), a.Entry.Compare(b.Entry))
	})
}

// castNet sends on the look-alikes that share the most with the form. They are not the applicant, but an officer
// wants to see them, and a relative's record keeps a thin one from being taken for the applicant's.
func (s *search) castNet() {
	// With no key but a name's, the namesakes are all that there is to show.
	nameOnly := !slices.ContainsFunc(s.Lookups, func(l Lookup) bool {
		return l.Look != WiderLook && !l.Key.Kind.NameAlone() && !l.OverCap
	})
	var ranked []*Found
	for i := range s.Found {
		found := &s.Found[i]
		if found.Entry != nil && !found.GoesOn && (found.Worth >= 1 || nameOnly && found.Worth > 0) {
			ranked = append(ranked, found)
		}
	}
	s.choices.mostNetted = max(s.choices.mostNetted, s.netted+len(ranked))
	if room := s.rules.Search.Net - s.netted; len(ranked) > room {
		slices.SortFunc(ranked, func(a, b *Found) int { return cmp.Compare(b.Worth, a.Worth) })
		// Records that tie at the edge all stay out, or the store's own order would choose among them.
		edge := ranked[room].Worth
		ranked = ranked[:slices.IndexFunc(ranked, func(found *Found) bool { return found.Worth == edge })]
	}
	s.netted += len(ranked)
	for _, found := range ranked {
		s.goOn(found)
	}
}
