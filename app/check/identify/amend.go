package identify

import (
	"slices"

	"namesake/matching/group"
	"namesake/matching/record"
)

// Place returns where a record is among the trace's, and whether it is there.
func (t *Trace) Place(ref record.Ref) (int, bool) {
	place := slices.IndexFunc(t.Records, func(r *group.Reading) bool { return r.Written.Ref() == ref })
	return place, place >= 0
}

// Include adds a record that the search may not have found, and returns its place.
func (t *Trace) Include(r *record.Record) int {
	if place, found := t.Place(r.Ref()); found {
		return place
	}
	t.Records = append(t.Records, group.NewReading(r))
	return len(t.Records) - 1
}
