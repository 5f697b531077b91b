package protection

import (
	"slices"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/score"
)

// consumer tells whose a protection is, among the people of one check.
type consumer struct {
	trace   *identify.Trace
	scorer  *score.Scorer
	records []record.Ref
	forms   []normalise.Identity
}

func consumerOf(k *Kept, t *identify.Trace, scorer *score.Scorer) *consumer {
	c := &consumer{trace: t, scorer: scorer, records: k.Records}
	for i := range k.Identities {
		c.forms = append(c.forms, normalise.Of(&k.Identities[i]))
	}
	return c
}

// is reports whether one person's records, or a form, are the consumer's. A reference alone settles nothing, since a
// bank may give its ID to someone else, and a joint account is a spouse's too.
func (c *consumer) is(readings []*group.Reading) bool {
	var seen likeness
	wasTheirs, matches := false, false
	for _, r := range readings {
		wasTheirs = wasTheirs || slices.Contains(c.records, r.Written.Ref())
		for i := range c.forms {
			compared := c.trace.Comparer.Identities(&r.Read, &c.forms[i])
			seen.add(&compared)
			matches = matches || c.scorer.Verdict(c.scorer.Judge(&compared, c.trace.Comparer.Census.Records)) == answer.Match
		}
	}
	return seen.couldBeOnePerson() && (wasTheirs || matches && seen.isTied())
}

// likeness says of each field whether any pair of values was compared, and whether any agreed.
type likeness struct{ compared, agrees [compare.Fields]bool }

func (l *likeness) add(c *compare.Comparison) {
	for field := range compare.Fields {
		l.compared[field] = l.compared[field] || c[field].Level != compare.Unknown
		l.agrees[field] = l.agrees[field] || c[field].Level.Agrees()
	}
}

// isTied is false for a name and an address, which fit a father as well as his son.
func (l *likeness) isTied() bool {
	return l.agrees[compare.BirthDate] || l.agrees[compare.TaxID] || l.agrees[compare.Document]
}

// couldBeOnePerson lets one of the first name, birth date and tax ID differ, if both of the others agree.
// A twin, a father and a spouse each differ in one that the rest cannot make up for.
func (l *likeness) couldBeOnePerson() bool {
	agreeing, differing := 0, 0
	for _, field := range []compare.Field{compare.FirstName, compare.BirthDate, compare.TaxID} {
		if l.agrees[field] {
			agreeing++
		} else if l.compared[field] {
			differing++
		}
	}
	return agreeing >= 2 || differing == 0 && (l.agrees[compare.LastName] || l.isTied())
}

func readingsOf(t *identify.Trace, person *group.Person) []*group.Reading {
	readings := make([]*group.Reading, len(person.Members))
	for i, member := range person.Members {
		readings[i] = t.Records[member.Record]
	}
	return readings
}

func refsOf(readings []*group.Reading) []record.Ref {
	refs := make([]record.Ref, len(readings))
	for i, r := range readings {
		refs[i] = r.Written.Ref()
	}
	return refs
}
