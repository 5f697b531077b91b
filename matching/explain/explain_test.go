package explain_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/explain"
	"namesake/matching/group"
	"namesake/matching/names"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/matching/score"
)

const numbers = "; dob=1981-03-14; tax_id=531-27-6408"

// closest explains the person who fits a form best.
func closest(t *testing.T, form string, records ...string) answer.Candidate {
	t.Helper()
	const storeSize = 100_000
	set, err := rules.Builtin(rules.Default)
	if err != nil {
		t.Fatal(err)
	}
	input := group.Input{Applicant: group.NewReading(recordtest.Record(form))}
	for _, line := range records {
		input.Records = append(input.Records, group.NewReading(recordtest.Record(line)))
	}
	scorer := score.New(set)
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(storeSize)}
	return explain.Candidate(&input, &group.People(&input, &comparer, scorer)[0], scorer, storeSize, today)
}

var today = time.Date(2027, time.January, 4, 0, 0, 0, 0, time.UTC)

func TestAReasonSaysWhatAgreesAndWhatSettledIt(t *testing.T) {
	for onFile, want := range map[string]string{
		"name=Robert J Hale" + numbers: "Same tax ID, birth date and name.",
		"name=Bob Hale" + numbers:      "Same tax ID, birth date and last name; Robert and Bob are forms of one name.",
		"name=Hale Robert" + numbers:   "Same tax ID, birth date and name; first and last name swapped.",
		"company=Hale LLC" + numbers:   "Same tax ID and birth date; one is a person and the other a company.",
	} {
		if got := closest(t, "name=Robert J Hale"+numbers, onFile).Reason.String(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", onFile, got, want)
		}
	}
}

func TestRowsShowTheValuesThatWereCompared(t *testing.T) {
	candidate := closest(t,
		"name=Robert Hale; phone=208-555-0143"+numbers,
		"name=HALE ROBERT; phone=none; phone=305-555-0112; phone=(208) 555 0143"+numbers)
	rows := map[string]string{}
	for _, row := range candidate.Fields {
		rows[row.Field] = row.Applicant + " | " + row.OnFile
	}
	for field, want := range map[string]string{
		"first_name": "Robert | ROBERT",
		"last_name":  "Hale | HALE",
		"phone":      "208-555-0143 | (208) 555 0143",
		"tax_id":     "***-**-6408 | ***-**-6408",
	} {
		if rows[field] != want {
			t.Errorf("%s shows %q, want %q", field, rows[field], want)
		}
	}
	if whole, err := json.Marshal(candidate); err != nil || strings.Contains(string(whole), "531-27") {
		t.Errorf("the tax ID is not masked in %s (%v)", whole, err)
	}
}

func TestTheFirstNameRowShowsFirstNamesWhicheverSideIsTurned(t *testing.T) {
	for forms, want := range map[[2]string]string{
		{"Hale Robert", "Bob Hale"}: "Robert | Bob",
		{"Robert Hale", "Hale Bob"}: "Robert | Bob",
		{"Robert", "Robert Hale"}:   "Robert | Robert",
	} {
		rows := map[string]string{}
		for _, row := range closest(t, "name="+forms[0]+numbers, "name="+forms[1]+numbers).Fields {
			rows[row.Field] = row.Applicant + " | " + row.OnFile
		}
		if rows["first_name"] != want {
			t.Errorf("%q shows %q, want %q", forms, rows["first_name"], want)
		}
	}
}

func TestTheWeightsAddUpToTheScore(t *testing.T) {
	candidate := closest(t, "name=Robert Hale; dob=1981-03-14", "name=Bob Hale; dob=1981-03-15")
	bits := 0.0
	for _, row := range candidate.Fields {
		bits += row.Weight
	}
	for _, row := range candidate.Adjustments {
		bits += row.Weight
	}
	if want := math.Log2(score.Odds(candidate.Score)); math.Abs(bits-want) > 0.02 {
		t.Errorf("the weights add up to %.3f bits, and the score is %.3f", bits, want)
	}
}

func TestAPersonGoesByTheSpellingThatMostRecordsHave(t *testing.T) {
	mistyped, short, full := "name=Robert Hael"+numbers, "name=Bob Hale"+numbers, "name=Robert J Hale"+numbers
	if got := closest(t, mistyped, mistyped, short, full).Name; got != "Robert J Hale" {
		t.Errorf("the candidate is called %q", got)
	}
}

func weightOf(c answer.Candidate, field string) float64 {
	return c.Fields[slices.IndexFunc(c.Fields, func(f answer.Field) bool { return f.Field == field })].Weight
}

func TestEachFieldIsWeighedAgainstAStranger(t *testing.T) {
	twin := func(surname string) answer.Candidate {
		const home = "; dob=1981-03-14; address=12 Elm St, Dayton, OH 45406"
		return closest(t, "name=Robert "+surname+home, "name=Daniel "+surname+home)
	}
	rare, common := twin("Quillfeather"), twin("Smith")
	if rare.Rival != "a twin" || weightOf(rare, "dob") < 10 {
		t.Errorf("a birth date that %s shares is worth %v", rare.Rival, weightOf(rare, "dob"))
	}
	if one, other := weightOf(rare, "last_name"), weightOf(common, "last_name"); other < 3 || one < other+3 {
		t.Errorf("Quillfeather is worth %v and Smith %v", one, other)
	}
	ledger := answer.LedgerOf(&rare)
	if last := ledger.Entries[len(ledger.Entries)-1]; last.Title != "Could be a relative" || last.Weight >= 0 {
		t.Errorf("the last row is %+v", last)
	}
}

func TestARelationFitsTheAges(t *testing.T) {
	const home = "; address=12 Elm St, Dayton, OH 45406; email=ruiz@example.com; phone=208-555-0143"
	for dates, want := range map[[2]string]string{
		{"2009-06-01", "1984-02-20"}: "a parent",
		{"2009-06-01", "2004-02-20"}: "a relative",
		{"2004-02-20", "2009-06-01"}: "a relative",
		{"1981-06-01", "1984-02-20"}: "a spouse",
	} {
		got := closest(t, "name=Mateo Ruiz; dob="+dates[0]+home, "name=Rosa Ruiz; dob="+dates[1]+home)
		if got.Rival != want || !strings.Contains(got.Reason.String(), want) {
			t.Errorf("born %v, she is %q: %s", dates, got.Rival, got.Reason)
		}
	}
}
