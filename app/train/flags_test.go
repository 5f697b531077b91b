// Package train_test holds the lessons and the demo to the flags that a check can raise.
package train_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/train/demo"
	"namesake/app/train/lesson"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// These flags are older than the rule that each has an example in the demo. Add none to them.
var withoutExample = []string{
	risk.Deceased, risk.FraudAlert, risk.Freeze, risk.InvalidTaxID, risk.FraudClosure, risk.UnpaidClosure,
	risk.MultipleBirthDates, risk.CrowdedContact, risk.Guessing, risk.Velocity, risk.WatchlistHit,
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// riskCodes reads the codes from their source, so that a new one is in this test as soon as it is declared.
func riskCodes(t *testing.T) (codes []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "../../matching/risk/flags.go", nil, 0)
	must(t, err)
	for node := range ast.Preorder(file) {
		if spec, isValue := node.(*ast.ValueSpec); isValue && len(spec.Values) == 1 {
			if text, isLiteral := spec.Values[0].(*ast.BasicLit); isLiteral && text.Kind == token.STRING {
				codes = append(codes, strings.Trim(text.Value, `"`))
			}
		}
	}
	if !slices.Contains(codes, risk.Impostor) {
		t.Fatalf("the codes are no longer in that file, which has %v", codes)
	}
	return codes
}

func wantEveryFlag(t *testing.T, raised []string, exempt ...string) {
	t.Helper()
	for _, code := range slices.Concat(riskCodes(t), fraud.Codes, []string{risk.Velocity, risk.WatchlistHit}) {
		if !slices.Contains(raised, code) && !slices.Contains(exempt, code) {
			t.Errorf("nothing raises %s", code)
		}
	}
}

func TestEveryFlagIsRaisedInALesson(t *testing.T) {
	lessons, err := lesson.All()
	must(t, err)
	var raised []string
	for _, l := range lessons {
		setup, err := l.Open()
		must(t, err)
		for _, scene := range append([]lesson.Scene{l.Start}, l.Tries...) {
			setup.Apply(&scene)
			runs, err := setup.Play(t.Context())
			must(t, err)
			// A flag is taught only where the lesson speaks of it.
			for _, flag := range runs[0].Trace.Answer.Flags {
				speaksOfIt := func(claim string) bool { return strings.HasPrefix(claim, "flag "+flag.Code) }
				if slices.ContainsFunc(scene.Claims, speaksOfIt) {
					raised = append(raised, flag.Code)
				}
			}
		}
	}
	// Guessing is raised on a user of a service, and never on an applicant.
	wantEveryFlag(t, raised, risk.Guessing)
}

func TestEveryFlagIsRaisedByAnExampleInTheDemo(t *testing.T) {
	desk := app.OpenMemory()
	defer func() { must(t, desk.Close()) }()
	must(t, demo.Fill(t.Context(), desk, time.Now()))
	var raised []string
	for _, e := range demo.Examples() {
		answers, err := desk.Check(t.Context(), []record.Applicant{e.Applicant}, check.Options{Practice: true})
		must(t, err)
		raised = append(raised, answers[0].FlagCodes()...)
	}
	wantEveryFlag(t, raised, withoutExample...)
}
