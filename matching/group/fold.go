package group

import (
	"cmp"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/score"
)

// Grouping takes time as the cube of the number of records that match each other, and a customer may have thousands.
// So in a large input a record that surely goes with another, and adds nothing to it, just follows it.
const (
	// An input of up to this many records is grouped whole, in a few milliseconds at worst.
	mostGroupedWhole = 48
	// At most this many records are grouped, in about a second at worst. Each of the rest is judged alone.
	mostGrouped = 500
	// A record follows another that it matches at these odds, or with the same tax ID, or in every value.
	sureOdds = 1000
)

// folding is a large input, cut down to the records that need grouping.
type folding struct {
	*Input
	comparer *compare.Comparer
	scorer   *score.Scorer
	records  []foldedRecord
	// leaders are the places of the records that others may follow.
	leaders []int
}

type foldedRecord struct {
	// withForm compares the applicant's form with the record.
	withForm compare.Comparison
	judged   score.Judgment
	sketch   sketch
	// constraints are those in which it is B, without its place. One that is A in any never follows.
	constraints []Constraint
	decidesOn   bool
	// leader is the place of the record that it surely goes with, or its own, and sure is the chance that it does.
	leader int
	sure   float64
	// follows says that it is not grouped, and goes wherever its leader does.
	follows bool
	// seconded says that a leader has another record grouped beside it, so its values count as given twice.
	seconded bool
}

// foldedPeople is People for a large input.
func foldedPeople(input *Input, comparer *compare.Comparer, scorer *score.Scorer) []Person {
	f := newFolding(input, comparer, scorer)
	closestFirst := f.closestFirst()
	for _, place := range closestFirst {
		f.findLeader(place)
	}
	f.keepLinks()
	grouped := slices.DeleteFunc(closestFirst, func(place int) bool { return f.records[place].follows })
	var alone []int
	if len(grouped) > mostGrouped {
		grouped, alone = grouped[:mostGrouped], grouped[mostGrouped:]
	}
	slices.Sort(grouped)
	people := f.people(grouped)
	for _, place := range alone {
		people = append(people, f.personAlone(place))
	}
	f.addFollowers(people)
	return people
}

func newFolding(input *Input, comparer *compare.Comparer, scorer *score.Scorer) *folding {
	f := &folding{Input: input, comparer: comparer, scorer: scorer, records: make([]foldedRecord, len(input.Records))}
	for place, reading := range input.Records {
		r := &f.records[place]
		r.withForm = reading.ComparedWith(input.form(), comparer)
		r.judged = scorer.Judge(&r.withForm, comparer.Census.Records)
		r.sketch = input.sketchOf(&reading.Read, &comparer.Census)
		r.leader = place
	}
	for _, constraint := range input.Constraints {
		if constraint.A != Applicant {
			f.records[constraint.A].decidesOn = true
		}
		r := &f.records[constraint.B]
		r.constraints = append(r.constraints, Constraint{A: constraint.A, Same: constraint.Same, Unsure: constraint.Unsure})
	}
	return f
}

// closestFirst returns the places of the records, with those that a person has decided on before all others.
func (f *folding) closestFirst() []int {
	places := make([]int, len(f.records))
	for place := range places {
		places[place] = place
	}
	undecided := func(r *foldedRecord) int {
		if r.decidesOn || len(r.constraints) > 0 {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(places, func(a, b int) int {
		one, other := &f.records[a], &f.records[b]
		return cmp.Or(cmp.Compare(undecided(one), undecided(other)), cmp.Compare(other.judged.Odds, one.judged.Odds))
	})
	return places
}

func (f *folding) findLeader(place int) {
	r := &f.records[place]
	for _, leader := range f.leaders {
		sure, goesWith := f.goesWith(place, leader)
		if goesWith {
			r.leader, r.sure = leader, sure
			r.follows = f.records[leader].seconded
			f.records[leader].seconded = true
			return
		}
	}
	if len(f.leaders) < mostGrouped {
		f.leaders = append(f.leaders, place)
	}
}

// goesWith reports whether a record is surely the same person's as a leader, and tells nothing more of the form.
func (f *folding) goesWith(place, leader int) (sure float64, _ bool) {
	r, lead := &f.records[place], &f.records[leader]
	if r.decidesOn || !r.sketch.meet(&lead.sketch) || !slices.Equal(r.constraints, lead.constraints) {
		return 0, false
	}
	for field := range compare.Fields {
		if level := r.withForm[field].Level; !level.Differs() && field.Outranks(level, lead.withForm[field].Level) {
			return 0, false
		}
	}
	one, other := &f.Records[leader].Read, &f.Records[place].Read
	c := f.comparer.Identities(one, other)
	judged := f.scorer.Judge(&c, f.comparer.Census.Records)
	if f.scorer.Verdict(judged) != answer.Match {
		return 0, false
	}
	if !weighsEvidence(f.scorer) && f.Applicant != nil {
		// A weighted sum judges each record by itself.
		bothMatch := f.scorer.Verdict(r.judged) == answer.Match && f.scorer.Verdict(lead.judged) == answer.Match
		return score.Of(r.judged.Odds), bothMatch
	}
	oneTaxID := c[compare.TaxID].Level == compare.Same && !c[compare.TaxID].Crowded
	return score.Of(judged.Odds), judged.Odds >= sureOdds || oneTaxID || one.Equal(other)
}

// keepLinks has a follower grouped after all if it alone ties its leader to someone else's records, as by an old phone.
func (f *folding) keepLinks() {
	const several = -1
	type link struct {
		value  keys.Key
		leader int
	}
	leaderOf, grouped := map[keys.Key]int{}, map[link]bool{}
	for place := range f.records {
		r := &f.records[place]
		for value := range keys.SharedValues(&f.Records[place].Read) {
			if leader, seen := leaderOf[value]; seen && leader != r.leader {
				leaderOf[value] = several
			} else {
				leaderOf[value] = r.leader
			}
			if !r.follows {
				grouped[link{value, r.leader}] = true
			}
		}
	}
	for place := range f.records {
		r := &f.records[place]
		for value := range keys.SharedValues(&f.Records[place].Read) {
			if leaderOf[value] == several && !grouped[link{value, r.leader}] && !f.comparer.Census.Crowded(value) {
				r.follows = false
				grouped[link{value, r.leader}] = true
			}
		}
	}
}

// people groups the records at some places, which are in order.
func (f *folding) people(places []int) []Person {
	smaller := Input{Applicant: f.Applicant, Records: make([]*Reading, len(places))}
	for i, place := range places {
		smaller.Records[i] = f.Records[place]
	}
	for _, constraint := range f.Constraints {
		a, hasA := Applicant, true
		if constraint.A != Applicant {
			a, hasA = slices.BinarySearch(places, constraint.A)
		}
		if b, hasB := slices.BinarySearch(places, constraint.B); hasA && hasB {
			constraint.A, constraint.B = a, b
			smaller.Constraints = append(smaller.Constraints, constraint)
		}
	}
	people := groupWhole(&smaller, f.comparer, f.scorer)
	for i := range people {
		person := &people[i]
		for j := range person.Members {
			person.Members[j].Record = places[person.Members[j].Record]
		}
		for field, record := range person.Evidence.Record {
			person.Evidence.Record[field] = places[record]
		}
	}
	return people
}

// personAlone judges a record that there was no room to group. Since someone else may fit as well, it is never a match.
func (f *folding) personAlone(place int) Person {
	r := &f.records[place]
	person := Person{Members: []Member{{Record: place, Score: 1}}, Undisputed: r.judged.Odds, Judgment: r.judged}
	person.Evidence.Comparison = r.withForm
	for field := range person.Evidence.Record {
		person.Evidence.Record[field] = place
	}
	if person.Limit == score.NoLimit {
		person.Limit = score.FitsAnother
	}
	person.Verdict = f.scorer.Verdict(person.Judgment)
	return person
}

func (f *folding) addFollowers(people []Person) {
	type membership struct {
		person int
		score  float64
	}
	members := map[int]membership{}
	for i := range people {
		for _, member := range people[i].Members {
			members[member.Record] = membership{i, member.Score}
		}
	}
	for place := range f.records {
		if r := &f.records[place]; r.follows {
			leader := members[r.leader]
			person := &people[leader.person]
			person.Members = append(person.Members, Member{Record: place, Score: min(r.sure, leader.score)})
		}
	}
	for i := range people {
		slices.SortStableFunc(people[i].Members, func(a, b Member) int {
			return cmp.Compare(f.records[b.Record].judged.Odds, f.records[a.Record].judged.Odds)
		})
	}
}
