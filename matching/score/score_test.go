package score_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/matching/score"
)

const (
	storeSize = 10_000_000
	ann       = "name=Ann Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
)

func scorerOf(t *testing.T, name string) *score.Scorer {
	t.Helper()
	set, err := rules.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return score.New(set)
}

func compared(one, other string) *compare.Comparison {
	a, b := normalise.Of(&recordtest.Record(one).Identity), normalise.Of(&recordtest.Record(other).Identity)
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(storeSize)}
	return new(comparer.Identities(&a, &b))
}

func TestTheDocsListEachLimitInOrder(t *testing.T) {
	page, err := os.ReadFile("../../docs/matching.md")
	if err != nil {
		t.Fatal(err)
	}
	rest := strings.ReplaceAll(string(page), "\r\n", "\n")
	for _, rule := range score.LimitRules {
		row := "\n| " + rule.Name + " | " + rule.When + " |"
		_, after, found := strings.Cut(rest, row)
		if !found {
			t.Fatalf("docs/matching.md lacks this row, or has it out of order:%s", row)
		}
		rest = after
	}
}

func TestEachLimitCanHoldAndStopsAMatch(t *testing.T) {
	examples := map[score.Limit][2]string{
		score.PersonAndCompany: {ann, "company=Quillfeather LLC; tax_id=531-27-6408"},
		score.HalfAName:        {ann, "name=Ann Voskuijlen"},
		score.Generations:      {"name=Tom Hale Jr; phone=208-555-0143", "name=Tom Hale Sr; phone=208-555-0143"},
		score.BorrowedID:       {ann, "name=Viktor Brenkovar; dob=1975-11-02; tax_id=531-27-6408"},
		score.Affiliates: {"company=Hale Motor Co; phone=208-555-0143",
			"company=Hale Motor Credit Co; phone=208-555-0143"},
		score.Household:   {ann, "name=Ruth Quillfeather; dob=1981-03-14; tax_id=531-27-6409"},
		score.TooLittle:   {ann, "dob=1981-03-14"},
		score.NameAlone:   {ann, "name=Ann Quillfeather"},
		score.Coincidence: {"name=James Smith; dob=1981-03-14", "name=James Smith; dob=1981-03-14"},
	}
	scorer := scorerOf(t, rules.Default)
	for _, rule := range score.LimitRules {
		if scorer.Verdict(score.Judgment{Odds: 1e12, Limit: rule.Limit}) == answer.Match {
			t.Errorf("%s does not stop a match", rule.Name)
		}
		if rule.Limit == score.FitsAnother { // This takes a third record, so package group tests it.
			continue
		}
		pair := examples[rule.Limit]
		if got := scorer.Judge(compared(pair[0], pair[1]), storeSize).Limit; got != rule.Limit {
			t.Errorf("%s: %q has limit %d, want %d", rule.Name, pair, got, rule.Limit)
		}
	}
	if got := scorer.Judge(compared(ann, ann), storeSize); scorer.Verdict(got) != answer.Match {
		t.Errorf("a record is no match for itself: %+v", got)
	}
}

func TestABreakdownAddsUpToItsJudgment(t *testing.T) {
	c := compared(ann, "name=Annie Quilfeather; dob=1981-03-15; tax_id=531-27-6408")
	for name, total := range map[string]func(odds float64) float64{rules.Default: math.Log2, rules.Classic: score.Of} {
		scorer := scorerOf(t, name)
		breakdown := scorer.Explain(c, storeSize)
		sum := breakdown.Start + breakdown.Relative
		for _, weight := range breakdown.Fields {
			sum += weight
		}
		if want := total(scorer.Judge(c, storeSize).Odds); math.Abs(sum-want) > 1e-9 {
			t.Errorf("under %s rules the parts add up to %g, want %g", name, sum, want)
		}
	}
}

func TestLeewayLiesBetweenTheClosestScores(t *testing.T) {
	scorer, leeway := scorerOf(t, rules.Default).WithLeeway()
	for _, given := range []float64{0.01, 0.1, 0.9999, 0.99999} {
		scorer.Verdict(score.Judgment{Odds: score.Odds(given)})
	}
	for line, want := range map[float64]bool{0.09: false, 0.11: true, 0.999: true, 0.99995: false} {
		if leeway.Allows(line) != want {
			t.Errorf("a match line of %g: allowed is %v", line, !want)
		}
	}
}
