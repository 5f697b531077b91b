package identify

import (
	"slices"

	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Place returns where a record is among the trace's, and whether it is there.
func (t *Trace) Place(ref record.Ref) (int, bool) {
	place := slices.IndexFunc(t.Records, func(r *group.Reading) bool { return r.Written.Ref() == ref })
	return place, place >= 0
}

// RecordsOfPerson returns the records of the person who has a record, once the trace is ranked.
func (t *Trace) RecordsOfPerson(ref record.Ref) (records []*record.Record) {
	place, found := t.Place(ref)
	for i := range t.People {
		if person := &t.People[i]; found && person.Holds(place) {
			for _, member := range person.Members {
				records = append(records, t.Records[member.Record].Written)
			}
		}
	}
	return records
}

// Include adds a record that the search may not have found, and returns its place.
func (t *Trace) Include(r *record.Record) int {
	if place, found := t.Place(r.Ref()); found {
		return place
	}
	t.Records = append(t.Records, t.Read(r))
	return len(t.Records) - 1
}

// Read returns a record as this check reads it.
func (t *Trace) Read(r *record.Record) *group.Reading {
	reading := group.NewReading(r)
	t.fitToApplicant(reading)
	return reading
}

// fitToApplicant makes a joint account the record of whichever holder the applicant is. It is one person's in any one
// check, and so can't join its holders to each other.
func (t *Trace) fitToApplicant(r *group.Reading) {
	r.Read.ForgetUnborn(t.asOf)
	form, holders := &t.Applicant.Read, r.Read.JointHolders()
	isNamed := func(id *normalise.Identity) bool {
		c := t.Comparer.Identities(form, id)
		return c[compare.FirstName].Level.Agrees() && c[compare.LastName].Level.Agrees()
	}
	if len(holders) == 0 || isNamed(&r.Read) {
		return
	}
	for _, holder := range holders {
		theirs := r.Read.AsHolder(holder)
		if !isNamed(&theirs) {
			continue
		}
		// Banks don't always put first the holder whose birth date and number they keep.
		if compare.BirthDates(form.Born, r.Read.Born) == compare.Same {
			theirs.Born = r.Read.Born
		}
		if compare.TaxIDs(form.TaxID, r.Read.TaxID) == compare.Same {
			theirs.TaxID = r.Read.TaxID
		}
		r.Read = theirs
		return
	}
}
