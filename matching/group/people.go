// Package group works out which records belong to one person, and which person is the applicant.
//
// The applicant and each record start as a group of one, and the two groups likeliest to be one
// person join, again and again. Groups are compared whole, so a thin record is carried by its
// better-filled neighbors. A join is weighed against every third group that could claim either
// side, so a record that fits two people joins neither, and cannot chain them.
package group

import (
	"cmp"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/score"
)

// Person is some records that belong together, judged against the applicant.
type Person struct {
	// Members are closest first.
	Members []Member
	// Evidence compares the applicant's own form with the members.
	Evidence Evidence
	// Undisputed is the odds with the help of the applicant's matched records,
	// before asking whether someone else fits as well.
	Undisputed float64
	score.Judgment
	Verdict answer.Verdict
	// Decided says that a Constraint, not the odds, settled the verdict.
	Decided bool
}

// Holds reports whether the record at a place is the person's.
func (p *Person) Holds(place int) bool {
	return slices.ContainsFunc(p.Members, func(m Member) bool { return m.Record == place })
}

// Member is a record of a person.
type Member struct {
	// Record is the record's place among those that were grouped.
	Record int
	// Score is the chance that the record belongs with the rest.
	Score float64
}

// Evidence is a comparison with a person: for each field, with the closest of their records.
type Evidence struct {
	compare.Comparison
	Record [compare.Fields]int
}

// Applicant stands for the applicant in a Constraint.
const Applicant = -1

// Constraint says that two records, by their places, are or are not one person's. It outranks the rules.
type Constraint struct {
	A, B int
	Same bool
	// Unsure, with the applicant as A, leaves B's person for review whatever the odds. Between records it changes nothing.
	Unsure bool
	// Impostor says that the two are not one person's, and that A has taken B's identity.
	Impostor bool
}

// Input is an applicant and the records that a search found.
type Input struct {
	// Applicant is nil where records are only grouped among themselves.
	Applicant   *Reading
	Records     []*Reading
	Constraints []Constraint
}

var blankForm normalise.Identity

func (input *Input) form() *normalise.Identity {
	if input.Applicant == nil {
		return &blankForm
	}
	return &input.Applicant.Read
}

// Reading is a record, or an applicant's form, as it was written and as it reads.
type Reading struct {
	Written *record.Record
	Read    normalise.Identity
	// WithForm may hold a comparison of the applicant's form with Read.
	WithForm compare.Kept
}

// ComparedWith compares a form with the reading.
func (r *Reading) ComparedWith(form *normalise.Identity, comparer *compare.Comparer) compare.Comparison {
	return comparer.Again(form, &r.Read, &r.WithForm)
}

// Compare orders readings alike in every store.
func (r *Reading) Compare(other *Reading) int { return r.Written.Ref().Compare(other.Written.Ref()) }

// NewReading reads a record.
func NewReading(written *record.Record) *Reading {
	return &Reading{Written: written, Read: normalise.Of(&written.Identity)}
}

// People groups an input's records, best first. At most one person is a match.
// With no applicant, all that is told of a person is their Members.
func People(input *Input, comparer *compare.Comparer, scorer *score.Scorer) []Person {
	var people []Person
	if len(input.Records) > mostGroupedWhole {
		people = foldedPeople(input, comparer, scorer)
	} else {
		people = groupWhole(input, comparer, scorer)
	}
	slices.SortStableFunc(people, func(a, b Person) int {
		return cmp.Or(cmp.Compare(rank(b.Verdict), rank(a.Verdict)), cmp.Compare(b.Odds, a.Odds))
	})
	return people
}

// groupWhole weighs every record against every other.
func groupWhole(input *Input, comparer *compare.Comparer, scorer *score.Scorer) []Person {
	p := newPool(input, comparer, scorer)
	defer pools.Put(p)
	p.joinDecided()
	switch {
	case weighsEvidence(p.scorer):
		p.joinLikeliest()
	case p.form == nil:
		p.joinMatchingPairs()
	default:
		p.joinOneByOne()
	}
	count := 0
	for _, g := range p.groups {
		if g != nil && g != p.form {
			count++
		}
	}
	people := make([]Person, 0, count)
	for _, g := range p.groups {
		if g != nil && g != p.form {
			person := p.person(g)
			if !person.Decided && p.doubted(g) {
				person.Verdict, person.Decided = answer.Review, true
			}
			people = append(people, person)
		}
	}
	return people
}

func (p *pool) doubted(g *group) bool {
	return slices.ContainsFunc(p.constraints, func(constraint Constraint) bool {
		return constraint.Unsure && constraint.A == Applicant && g.holds(constraint.B+1)
	})
}

func rank(v answer.Verdict) int {
	return slices.Index([]answer.Verdict{answer.Different, answer.Review, answer.Match}, v)
}

// person judges a group against the applicant.
func (p *pool) person(g *group) Person {
	if p.form == nil {
		return Person{Members: p.closestFirst(g)}
	}
	records := g
	if g == p.own() {
		records = p.newGroup(slices.DeleteFunc(slices.Clone(g.members), func(m member) bool { return m.node == applicant }))
	}
	person := Person{Members: p.closestFirst(records)}
	if !weighsEvidence(p.scorer) {
		records = p.newGroup([]member{{node: person.Members[0].Record + 1}})
	}
	person.Evidence = p.evidence(p.form, records)
	switch {
	case g == p.own():
		person.Undisputed = max(p.judge(&person.Evidence.Comparison).Odds, p.joined.undisputed)
		person.Odds = person.Undisputed / p.joined.dispute
		person.Verdict, person.Decided = answer.Match, p.joined.decided
		return person
	case weighsEvidence(p.scorer):
		person.Judgment = p.link(p.own(), g)
		person.Undisputed = person.Odds
		if p.scorer.Verdict(person.Judgment) != answer.Different {
			b := proposal{p.own(), g, person.Judgment}
			person.Judgment = b.disputed(p.dispute(b, p.union(b.a, b.b)))
		}
	default:
		person.Judgment = p.direct[records.lowest]
		person.Undisputed = person.Odds
	}
	person.Verdict = p.scorer.Verdict(person.Judgment)
	if p.keptApart(p.own(), g) {
		person.Verdict, person.Decided = answer.Different, true
	}
	return person
}

func (p *pool) closestFirst(g *group) []Member {
	slices.SortStableFunc(g.members, func(a, b member) int {
		return cmp.Or(cmp.Compare(p.direct[b.node].Odds, p.direct[a.node].Odds), cmp.Compare(a.node, b.node))
	})
	members := make([]Member, len(g.members))
	for i, m := range g.members {
		members[i] = Member{Record: m.node - 1, Score: m.score}
	}
	return members
}
