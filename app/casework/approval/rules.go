package approval

import (
	"context"
	"fmt"
	"time"

	"namesake/app/logs/caller"
	"namesake/matching/marks"
	"namesake/matching/rules"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

const testSpace = "rules-test/"

// Rules is what the approver of a rule set sees.
type Rules struct {
	Changes []rules.Change `json:"changes"`
	// Test is nil for rules that have not been tested beside those in use.
	Test *Test `json:"test,omitempty"`
	// Warning is set where the rules are untested, or make more wrong matches or more errors in all.
	Warning string `json:"warning,omitempty"`
}

// Test is how a rule set and the one in use did on the same known answers.
type Test struct {
	By       string      `json:"by"`
	At       time.Time   `json:"at"`
	Proposed marks.Tally `json:"proposed"`
	InUse    marks.Tally `json:"in_use"`
}

// String says who tested the rules, and on how much.
func (t *Test) String() string {
	applicants := words.Count(t.Proposed.Applicants, "applicant")
	return fmt.Sprintf("Tested by %s on %s, with %s whose records are known.", t.By, words.Day(t.At), applicants)
}

// RulesDraft returns the proposal to replace one rule set with another, while the store's rules have some version.
func RulesDraft(s *store.Store, next, inUse *rules.Set, version store.Version) Draft {
	says := fmt.Sprintf("Put the %s rules (%s) to use, in place of the %s rules (%s).",
		next.Name, next.Fingerprint(), inUse.Name, inUse.Fingerprint())
	change := Change{NewRules: next.TOML(), OldRules: inUse.TOML()}
	return Draft{
		Proposal: Proposal{Kind: UseRules, Says: says}, Change: change,
		Basis: BasisOf(s, version, change.NewRules, change.OldRules),
	}
}

// A test is found by the whole text of both sets, so it never vouches for any other.
func testName(s *store.Store, next, inUse string) string {
	return testSpace + s.IDOf("rules test", next, inUse).String()
}

// KeepTest keeps, for an approver to see, what the product has just counted for a rule set and for the one in use.
func KeepTest(ctx context.Context, s *store.Store, next, inUse *rules.Set, ofNext, ofInUse marks.Tally) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	test := stored.RulesTest{
		By: who.User, At: stored.TimeOf(time.Now()), Proposed: stored.Marks(ofNext), InUse: stored.Marks(ofInUse),
	}
	_, err = s.Swap(ctx, testName(s, next.TOML(), inUse.TOML()), store.AnyVersion, stored.Encode(&test))
	return err
}

func describeRules(ctx context.Context, s *store.Store, next, inUse string) (*Rules, error) {
	changes, err := rules.Changes(inUse, next)
	if err != nil {
		return nil, err
	}
	kept, version, err := store.Read[stored.RulesTest](ctx, s, testName(s, next, inUse))
	if err != nil {
		return nil, err
	}
	if version == store.Absent {
		return &Rules{Changes: changes, Warning: "These rules are untested: nobody has counted their errors here."}, nil
	}
	test := &Test{By: kept.By, At: kept.At.Read(), Proposed: marks.Tally(kept.Proposed), InUse: marks.Tally(kept.InUse)}
	return &Rules{Changes: changes, Test: test, Warning: test.warning()}, nil
}

func (t *Test) warning() string {
	const worse = "These rules make more %s than those in use: %s against %s."
	switch next, inUse := t.Proposed, t.InUse; {
	case next.Wrong > inUse.Wrong:
		return fmt.Sprintf(worse, "wrong matches", words.Number(next.Wrong), words.Number(inUse.Wrong))
	case next.Errors() > inUse.Errors():
		return fmt.Sprintf(worse, "errors", words.Number(next.Errors()), words.Number(inUse.Errors()))
	}
	return ""
}

// oldTests returns the removal of each test that no proposal made in its time can still be showing.
func oldTests(ctx context.Context, s *store.Store) (removals []store.Swap, _ error) {
	for value, err := range s.Values(ctx, testSpace) {
		if err != nil {
			return nil, err
		}
		var test stored.RulesTest
		if err := stored.Decode(value.Body, &test); err != nil {
			return nil, err
		}
		if time.Since(test.At.Read()) > 3*Life {
			removals = append(removals, store.Swap{Name: value.Name, Old: value.Version})
		}
	}
	return removals, nil
}
