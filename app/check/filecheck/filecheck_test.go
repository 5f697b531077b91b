package filecheck

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"namesake/matching/answer"
)

func TestOnlyACompleteAnswerIsAllClear(t *testing.T) {
	gap := []answer.Gap{{Code: answer.NoWatchlist}}
	for _, c := range []struct {
		given answer.Answer
		want  Standing
	}{
		{answer.Answer{Verdict: answer.NoFile, Risk: answer.None}, Clear},
		{answer.Answer{Verdict: answer.NoFile, Risk: answer.None, Gaps: gap}, FollowUp},
		{answer.Answer{Verdict: answer.Review, Risk: answer.Low}, FollowUp},
		{answer.Answer{Verdict: answer.TooBroad, Risk: answer.Unknown}, FollowUp},
		{answer.Answer{Verdict: answer.Match, Risk: answer.Low}, Low},
		{answer.Answer{Verdict: answer.Match, Risk: answer.High, Gaps: gap}, High},
		{answer.Answer{Error: "the row has no name"}, NotChecked},
		{answer.Answer{Risk: answer.None, Parties: []answer.Answer{{}, {Error: "the row has no name"}}}, NotChecked},
	} {
		if got := StandingOf(&c.given); got != c.want {
			t.Errorf("%+v is %s, want %s", c.given, got, c.want)
		}
	}
}

type auditor struct{}

func (auditor) AuditExport(context.Context, string, string) error { return nil }

func TestAFailurePartwayLeavesTheEarlierFile(t *testing.T) {
	failure := errors.New("the store went away")
	for _, name := range []string{"answers.xlsx", "answers.csv"} {
		folder := t.TempDir()
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Save(t.Context(), auditor{}, path, "in.csv", func(yield func(*Checked, error) bool) {
			if yield(&Checked{Parties: []Party{{Line: 2, Number: 1}}}, nil) {
				yield(nil, failure)
			}
		})
		text, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if !errors.Is(err, failure) || string(text) != "earlier" || len(files) != 1 {
			t.Errorf("%s: got %v, and %d files, of which it holds %q", name, err, len(files), text)
		}
	}
}
