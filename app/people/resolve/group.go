package resolve

import (
	"cmp"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// groupMembers parts the walk's members into people, and returns the counts that bore on that.
func (w *walker) groupMembers() (*Neighborhood, map[Key]Count) {
	slices.SortFunc(w.members, func(a, b *node) int { return a.reading.Compare(b.reading) })
	found, comparer := new(Neighborhood), w.comparer
	counts := w.takeCensus(&comparer.Census, found)
	input := group.Input{Records: make([]*group.Reading, len(w.members)), Constraints: w.constraints()}
	for i, member := range w.members {
		input.Records[i] = member.reading
		found.endBy(w.readUntil(member))
		found.endAt(w.Endings[member.written.Ref()])
	}
	if len(w.members) == 1 {
		found.People = [][]record.Ref{{w.members[0].written.Ref().Clone()}}
		return found, counts
	}
	for _, person := range group.People(&input, &comparer, w.Matcher.Scorer()) {
		refs := make([]record.Ref, len(person.Members))
		for i, member := range person.Members {
			refs[i] = input.Records[member.Record].Written.Ref().Clone()
		}
		slices.SortFunc(refs, record.Ref.Compare)
		found.People = append(found.People, refs)
	}
	return found, counts
}

// takeCensus counts the members' keys, and notes in the neighborhood those that are common.
func (w *walker) takeCensus(census *compare.Census, found *Neighborhood) (counts map[Key]Count) {
	for _, member := range w.members {
		for i, b := range member.blocks {
			if b.countedIn == w.walk || b.common == nil && !w.mayCount(b.key.kind(), len(b.hits)) {
				continue
			}
			b.countedIn = w.walk
			found.Common = append(found.Common, b.key)
			count := w.countBlock(census, member.plain[i], b)
			if count == 0 {
				continue
			}
			if counts == nil {
				counts = map[Key]Count{}
			}
			counts[b.key] = count
		}
	}
	return counts
}

func (w *walker) countBlock(census *compare.Census, plain keys.Key, b *block) Count {
	if b.common == nil {
		holders := make([]*group.Reading, 0, len(b.hits))
		for _, h := range b.hits {
			if h.node != nil {
				holders = append(holders, w.readingOf(h.node))
			}
		}
		return w.countHolders(census, plain, holders)
	}
	if namesakes := int(b.common.count & namesakesMask); namesakes > 0 {
		census.NoteNamesakes(plain, namesakes)
	}
	census.Include(&b.common.census)
	return b.common.count
}

// constraints returns the latest decision on each pair of members, latest first.
func (w *walker) constraints() (constraints []group.Constraint) {
	var pairs []decision.Pair
	for _, member := range w.members {
		pairs = append(pairs, member.ruled...)
	}
	slices.SortFunc(pairs, func(a, b decision.Pair) int {
		return cmp.Or(b.At.Compare(a.At), a.Subject.Compare(b.Subject), a.Other.Compare(b.Other))
	})
	decided := map[[2]int]bool{}
	for _, pair := range pairs {
		subject, hasSubject := w.placeOf(pair.Subject)
		other, hasOther := w.placeOf(pair.Other)
		both := [2]int{min(subject, other), max(subject, other)}
		if !hasSubject || !hasOther || decided[both] {
			continue
		}
		decided[both] = true
		constraints = append(constraints, decision.Constraint(pair.Ruling, subject, other))
	}
	return constraints
}

func (w *walker) placeOf(ref record.Ref) (int, bool) {
	return slices.BinarySearchFunc(w.members, ref, func(n *node, ref record.Ref) int {
		return n.written.Ref().Compare(ref)
	})
}

// readUntil returns the day on which a member expires, or on which its birth date stops being in the future.
func (w *walker) readUntil(member *node) (days [2]normalise.Date) {
	written := member.written
	if written.Expires != "" {
		days[0] = normalise.Expiry(written)
	}
	if !member.reading.Read.Born.Known() && written.BirthDate != "" {
		days[1] = normalise.Of(&written.Identity).Born
	}
	return days
}

func (n *Neighborhood) endBy(days [2]normalise.Date) {
	for _, day := range days {
		if day.Known() {
			n.endAt(day.Time())
		}
	}
}

// endAt takes the zero time for never.
func (n *Neighborhood) endAt(end time.Time) {
	if !end.IsZero() && (n.Until.IsZero() || end.Before(n.Until)) {
		n.Until = end
	}
}
