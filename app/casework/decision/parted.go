package decision

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/risk"
)

// bearsOnApplicant reports whether a decision about one form holds for this applicant, who has the same name and
// numbers. A thief's form reads like his victim's, so a ruling that parts him from her records must not part her from
// them. What tells the two apart is where each can be reached.
func (applier *Applier) bearsOnApplicant(d *current, ruled *normalise.Identity) bool {
	if !d.Ruling.Parts() || len(d.records) == 0 || d.Inquiry == applier.Inquiry {
		return true
	}
	form, file := &applier.Trace.Applicant.Read, applier.fileOf(d)
	isOnFile := func(value keys.Key) bool {
		return slices.ContainsFunc(file, func(r *group.Reading) bool { return keys.Holds(&r.Read, value) })
	}
	isAtHome := func(id *normalise.Identity) bool {
		return slices.ContainsFunc(file, func(r *group.Reading) bool { return compare.ShareHome(id, &r.Read) })
	}
	// Each of the form's values is the ruled applicant's, or the file's, or both, or neither.
	var ruledContact, filesValue, sharedByAll bool
	for value := range keys.SharedValues(form) {
		if value.Kind == keys.Address {
			continue
		}
		wasRuled, onFile := keys.Holds(ruled, value), isOnFile(value)
		ruledContact = ruledContact || value.Kind.ReachesSomeone() && wasRuled && !onFile
		filesValue = filesValue || onFile && !wasRuled
		sharedByAll = sharedByAll || value.Kind.ReachesSomeone() && wasRuled && onFile
	}
	switch {
	case ruledContact:
		return true
	case filesValue, isAtHome(form) && !isAtHome(ruled):
		return false
	case d.Ruling != answer.RuledImpostor && !applier.claims(ruled, file):
		return true
	case compare.ShareHome(form, ruled) && !isAtHome(ruled):
		return true
	}
	return applier.isSameForm(ruled) && !sharedByAll && !isAtHome(form) && d.Ruling != answer.RuledImpostor
}

// fileOf returns the records of the person whom a decision parts an applicant from, less any that the applicant may
// have opened. The decision need not name them all.
func (applier *Applier) fileOf(d *current) (file []*group.Reading) {
	t := applier.Trace
	for _, r := range d.records {
		file = append(file, group.NewReading(r))
		place, found := t.Place(r.Ref())
		for i := range applier.unruled {
			if person := &applier.unruled[i]; found && person.Holds(place) {
				for _, member := range person.Members {
					file = append(file, t.Records[member.Record])
				}
			}
		}
	}
	return risk.VictimsOwn(file, applier.Matcher.Limits(), d.At)
}

func (applier *Applier) claims(form *normalise.Identity, file []*group.Reading) bool {
	return slices.ContainsFunc(file, func(r *group.Reading) bool {
		c := applier.Trace.Comparer.Identities(form, &r.Read)
		return risk.ClaimsIdentity(&c)
	})
}

// widenToWholeFile parts an impostor from all of his victim's records, and not only from those that were named.
func (applier *Applier) widenToWholeFile(d *current) {
	for _, r := range applier.fileOf(d) {
		if ref := r.Written.Ref(); !slices.Contains(d.Records, ref) {
			d.Records = append(slices.Clip(d.Records), ref)
		}
	}
}
