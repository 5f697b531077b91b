package links

import (
	"context"
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/check"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/risk"
)

const (
	// Each value has its own share of the list, so that a call center's callers leave room for whoever gave a tax ID.
	mostLinkedByValue = 25
	mostLinked        = 100
	mostLinkingValues = 50
)

// Linked is someone else's application, and the kinds of value that it shares with a subject.
type Linked struct {
	*recall.Application
	Shares []keys.Kind
}

// Linked returns other people's applications that gave a number, a phone or an email of a subject's form or records,
// oldest first. Where there are too many it takes the latest, and reports that there are more.
func (f *Finder) Linked(ctx context.Context, examined *check.Examination) (linked []Linked, more bool, _ error) {
	subject := f.claimSubject(examined)
	values := linkingValues(subject.formsAndRecords())
	more = len(values) > mostLinkingValues
	values = values[:min(len(values), mostLinkingValues)]
	listed := map[string]bool{}
	for _, value := range values {
		entries, incomplete, err := f.applicationsUnder(ctx, []keys.Key{value})
		if err != nil {
			return nil, false, err
		}
		more = more || incomplete
		full := min(len(linked)+mostLinkedByValue, mostLinked)
		for _, e := range entries {
			isOwn, err := f.isSubjects(ctx, e, subject, &examined.Trace.Comparer)
			if err != nil {
				return nil, false, err
			}
			if isOwn || listed[e.application.Inquiry] {
				continue
			}
			if len(linked) == full {
				more = true
				break
			}
			listed[e.application.Inquiry] = true
			linked = append(linked, Linked{e.application, kindsHeld(e, values)})
		}
	}
	slices.SortFunc(linked, func(a, b Linked) int { return latestFirst(b.Application, a.Application) })
	return linked, more, nil
}

// linkingValues leaves out addresses, which neighbors and later tenants share.
func linkingValues(readings []*group.Reading) (values []keys.Key) {
	seen := map[keys.Key]bool{}
	for _, reading := range readings {
		for value := range keys.SharedValues(&reading.Read) {
			if value.Kind != keys.Address && !seen[value] {
				values, seen[value] = append(values, value), true
			}
		}
	}
	return values
}

// isSubjects spares a check for an application that is plainly someone else's.
func (f *Finder) isSubjects(ctx context.Context, e entry, subject *person, comparer *compare.Comparer) (bool, error) {
	isThisOne := func(a *recall.Application) bool { return a.Inquiry == e.application.Inquiry }
	c := comparer.Identities(&subject.forms[0].Read, &e.Read)
	if risk.NamesAnother(&c) && !slices.ContainsFunc(subject.alike, isThisOne) {
		return false, nil
	}
	p, err := f.personOf(ctx, []entry{e})
	return p == subject, err
}

func kindsHeld(e entry, values []keys.Key) (kinds []keys.Kind) {
	for _, value := range values {
		if keys.Holds(&e.Read, value) && !slices.Contains(kinds, value.Kind) {
			kinds = append(kinds, value.Kind)
		}
	}
	return kinds
}
