package decision

import (
	"context"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
)

// IsCleared reports whether a decision stands that a record is not a watchlist's entry.
func IsCleared(ctx context.Context, s *store.Store, ref record.Ref, entry string) (bool, error) {
	matter := &Matter{Record: ref, Entry: entry}
	dockets, err := docketsFor(ctx, s, matter)
	if err != nil {
		return false, err
	}
	standing, err := firstOverlapping(ctx, s, dockets, matter, func(d *Decision) bool { return d.holdsAt(ref.Source) })
	return standing != nil, err
}

// clearHits sets aside the entries that the applicant, or a record of theirs, was decided not to be.
// It reports whether there is any. Whose a record is depends on the other decisions, so the trace is ranked first.
func (applier *Applier) clearHits() (added bool) {
	t := applier.Trace
	for _, d := range slices.Backward(applier.Decisions) {
		if d.State != Standing || d.Entry == "" || t.Cleared[d.Entry] != nil {
			continue
		}
		if d.Inquiry != "" || applier.isOwn(d.Record) {
			t.Cleared[d.Entry], added = &d.DecisionSummary, true
		}
	}
	return added
}

// isOwn reports whether a record is the applicant's. A form must also say nothing against that.
func (applier *Applier) isOwn(ref record.Ref) bool {
	t := applier.Trace
	place, found := t.Place(ref)
	if !found || !applier.OfRecord && !applier.isApplicant(&t.Records[place].Read, ref.Source) {
		return false
	}
	for i := range t.People {
		if t.People[i].Holds(place) {
			return t.People[i].Verdict == answer.Match
		}
	}
	return false
}
