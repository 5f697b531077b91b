package group

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/matching/score"
)

const (
	ann      = "name=Ann Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	stranger = "name=Viktor Brenkovar; dob=1955-11-02; tax_id=402-61-7735"
)

func peopleOf(t *testing.T, form string, records []string, constraints ...Constraint) []Person {
	t.Helper()
	set, err := rules.Builtin(rules.Default)
	if err != nil {
		t.Fatal(err)
	}
	input := Input{Applicant: NewReading(recordtest.Record(form)), Constraints: constraints}
	for _, line := range records {
		input.Records = append(input.Records, NewReading(recordtest.Record(line)))
	}
	return People(&input, &compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(100_000)}, score.New(set))
}

// summary writes each person as a verdict and the places of their records: "match [0 2], different [1]".
func summary(people []Person) string {
	var parts []string
	for _, person := range people {
		var places []int
		for _, member := range person.Members {
			places = append(places, member.Record)
		}
		slices.Sort(places)
		parts = append(parts, fmt.Sprint(person.Verdict, " ", places))
	}
	return strings.Join(parts, ", ")
}

func TestAThinRecordJoinsThroughAFullerOne(t *testing.T) {
	const contacts = "; phone=208-555-0143; email=annq@example.org"
	const thin = "name=Ann Quillfeather" + contacts
	if alone := peopleOf(t, ann, []string{thin}); alone[0].Verdict == answer.Match {
		t.Error("a name alone is a match")
	}
	got := summary(peopleOf(t, ann, []string{thin, stranger, ann + contacts}))
	if want := "match [0 2], different [1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFormThatFitsTwoPeopleMatchesNeither(t *testing.T) {
	const form = "name=Tom Quillfeather; phone=208-555-0143; address=9 Fenn Rd, Boise, ID 83702"
	father, son := form+"; dob=1950-06-01; tax_id=402-61-7735", form+"; dob=1981-03-14; tax_id=531-27-6408"
	if got := summary(peopleOf(t, form, []string{son})); got != "match [0]" {
		t.Fatalf("the son alone: %s", got)
	}
	people := peopleOf(t, form, []string{father, son})
	if len(people) != 2 {
		t.Fatalf("father and son: %s", summary(people))
	}
	for _, person := range people {
		if person.Verdict != answer.Review || person.Limit != score.FitsAnother {
			t.Errorf("verdict %s under limit %d, want a review because another fits", person.Verdict, person.Limit)
		}
	}
}

func TestAConstraintOutranksTheRules(t *testing.T) {
	for want, constraint := range map[string]Constraint{
		"match [0 1]":                  {A: Applicant, B: 1, Same: true},
		"different [0], different [1]": {A: Applicant, B: 0},
	} {
		people := peopleOf(t, ann, []string{ann, stranger}, constraint)
		if got := summary(people); got != want || !people[0].Decided {
			t.Errorf("%+v gives %s (decided: %v), want %s", constraint, got, people[0].Decided, want)
		}
	}
	unsure := Constraint{A: Applicant, B: 0, Unsure: true}
	if got := summary(peopleOf(t, ann, []string{stranger}, unsure)); got != "review [0]" {
		t.Errorf("an unsure decision gives %s", got)
	}
}

func TestFoldingKeepsEveryRecordWithItsPerson(t *testing.T) {
	records := slices.Repeat([]string{ann, stranger}, mostGroupedWhole)
	var own, others []int
	for place := 0; place < len(records); place += 2 {
		own = append(own, place)
		others = append(others, place+1)
	}
	want := fmt.Sprintf("match %v, different %v", own, others)
	if got := summary(peopleOf(t, ann, records)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
