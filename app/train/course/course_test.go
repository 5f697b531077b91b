package course

import (
	"slices"
	"strings"
	"testing"

	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
)

// stepWords are what a next step says when it calls for each kind of choice. The first that it has is its kind.
var stepWords = []struct{ does, says string }{
	{"hold", "hold the application"},
	{"refer", "refer to an investigator"},
	{"check again", "correct the form"},
	{"ask", "ask "},
	{"ask", "confirm "},
	{"go on", "continue with the application"},
	{"go on", "as for any new customer"},
}

func calledFor(a *answer.Answer) string {
	for _, step := range stepWords {
		if strings.Contains(strings.ToLower(a.NextStep), step.says) {
			return step.does
		}
	}
	return ""
}

// follows reports whether a choice takes the answer's next step, and says only what a flag allows.
func follows(choice *Choice, a *answer.Answer) bool {
	_, spoken, speaks := strings.Cut(strings.TrimSuffix(choice.Text, "”"), "“")
	allowed := slices.ContainsFunc(a.Flags, func(f answer.Flag) bool { return strings.HasPrefix(f.Say, spoken) })
	return choice.Does == calledFor(a) && (allowed || !speaks)
}

// wording is all that the banner tells the officer.
func wording(a *answer.Answer) string {
	said := []string{a.NextStep}
	for _, flag := range a.Flags {
		said = append(said, flag.Reason.String(), flag.Ask, flag.Say)
	}
	return strings.Join(said, "\n")
}

func questions(t *testing.T) []Question {
	t.Helper()
	all, err := Questions()
	if err != nil || len(all) < 10 {
		t.Fatalf("%d questions, %v", len(all), err)
	}
	return all
}

func TestTheRightChoiceIsWhatTheAnswerSays(t *testing.T) {
	for _, q := range questions(t) {
		t.Run(q.Topic, func(t *testing.T) {
			whole, err := q.Answer(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			withheld, err := api.Shown(&access.Grant{Role: access.Officer}, whole)
			if err != nil {
				t.Fatal(err)
			}
			for _, a := range []*answer.Answer{whole, withheld.(*answer.Answer)} {
				agrees(t, &q, a)
			}
		})
	}
}

func agrees(t *testing.T, q *Question, a *answer.Answer) {
	t.Helper()
	if q.Quote == "" || !strings.Contains(wording(a), q.Quote) {
		t.Errorf("the answer does not say %q, but:\n%s", q.Quote, wording(a))
	}
	if codes := a.FlagCodes(); !slices.Equal(codes, q.Flags) {
		t.Errorf("the question is about the flags %v, and the answer has %v", q.Flags, codes)
	}
	var right int
	for _, choice := range q.Choices {
		if choice.Right {
			right++
		}
		if choice.Right != follows(&choice, a) || choice.Why == "" {
			t.Errorf("%+v disagrees with the answer:\n%s", choice, wording(a))
		}
	}
	if right != 1 {
		t.Errorf("%d choices are right", right)
	}
}

func TestARoundCountsFirstChoicesAndKeepsTheMissed(t *testing.T) {
	choices := []Choice{{Right: true}, {}}
	r := Round{Questions: []Question{{Topic: "one", Choices: choices}, {Topic: "two", Choices: choices}}}
	if r.Turn(1) || r.Turn(-1) || r.Choose(2) || r.Choose(-1) {
		t.Error("a question was left unanswered, or answered with a choice that it does not have")
	}
	if !r.Choose(1) || r.Choose(0) || !r.Turn(1) || !r.Choose(0) || !r.Turn(-1) || r.Choose(0) {
		t.Error("each question should take one choice, and no second")
	}
	r.Turn(2)
	if missed := r.Missed(); !r.Over() || r.Choose(0) || len(missed) != 1 || missed[0].Topic != "one" {
		t.Errorf("the round is at %d, and missed %v", r.At, missed)
	}
}
