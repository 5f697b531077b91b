package decision

import (
	"context"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// current is a decision as it bears on the records that are on file today.
type current struct {
	// Decision names each record as it is named today.
	Decision
	// twins are the subject's other records, where it was merged from several that are apart again.
	twins []record.Ref
	// records are those of both sides that are on file.
	records []*record.Record
	// outdated says that one of them is about someone else now. A new address or phone changes nothing.
	outdated bool
	// moot says that its two sides have become one record. It counts again if they part.
	moot bool
}

// current reads the decision's records, unless it has never moved and cannot lapse.
func (f *filed) current(ctx context.Context, s *store.Store) (*current, error) {
	now := &current{Decision: f.Decision}
	if len(f.Moves) == 0 && !f.canLapse() {
		return now, nil
	}
	onFile, err := f.Moves.read(ctx, s, f.refs())
	if err != nil {
		return nil, err
	}
	var subjects []record.Ref
	now.Records = nil
	for i, ref := range f.refs() {
		fits := func(r *record.Record) bool { return f.isAbout(i, r) }
		records := f.Moves.find(onFile, ref, fits)
		refs := f.Moves.refsOf(ref, records)
		if i == 0 && f.Inquiry == "" {
			subjects = refs
			now.Record, now.twins = refs[0], refs[1:]
		} else if !now.addOthers(refs, subjects) {
			continue
		}
		now.records = append(now.records, records...)
		now.outdated = now.outdated || len(records) > 0 && !fits(records[0])
	}
	if len(now.Records) == 0 && len(f.Records) > 0 {
		now.Records, now.moot = []record.Ref{now.Record}, true
	}
	now.outdated = now.outdated && f.canLapse() && !now.moot
	return now, nil
}

// named is the decision as it is shown, with its records as they are named today.
func (f *filed) named(ctx context.Context, s *store.Store) (Decision, error) {
	if len(f.Moves) == 0 {
		return f.Decision, nil
	}
	now, err := f.current(ctx, s)
	if err != nil {
		return Decision{}, err
	}
	return now.Decision, nil
}

// addOthers adds to the other side those of some records that are not the subject, and reports whether any is not.
func (c *current) addOthers(refs, subjects []record.Ref) bool {
	refs = slices.DeleteFunc(refs, func(ref record.Ref) bool { return slices.Contains(subjects, ref) })
	for _, ref := range refs {
		if !slices.Contains(c.Records, ref) {
			c.Records = append(c.Records, ref)
		}
	}
	return len(refs) > 0
}

// perSubject returns the decision once for each record of its subject, or not at all if it is moot.
func (c *current) perSubject() []Decision {
	if c.moot {
		return nil
	}
	all := []Decision{c.Decision}
	for _, twin := range c.twins {
		d := c.Decision
		d.Record = twin
		all = append(all, d)
	}
	return all
}

// refsOf names the records that were found for a reference, or else the last that took its place.
func (m *Moves) refsOf(ref record.Ref, found []*record.Record) (refs []record.Ref) {
	for _, r := range found {
		refs = append(refs, r.Ref())
	}
	if len(refs) > 0 {
		return refs
	}
	for _, move := range *m {
		if move.From == ref {
			ref = move.To
		}
	}
	return []record.Ref{ref}
}

// isAbout reports whether a record is about the person whom one of the decision's records was about.
// A dispute outlives the correction that it asks for, so there any search key in common will do.
func (f *filed) isAbout(place int, r *record.Record) bool {
	then, now := normalise.Of(&f.Identities[place]), normalise.Of(&r.Identity)
	if f.Ruling != answer.RuledDisputed {
		return new(compare.WithoutContacts(then)).Equal(new(compare.WithoutContacts(now)))
	}
	had := keys.Filed(nil, &then)
	return slices.ContainsFunc(keys.Filed(nil, &now), func(key keys.Key) bool { return slices.Contains(had, key) })
}
