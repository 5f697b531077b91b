package result

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

func manyCandidates() *answer.Answer {
	c := answer.Candidate{
		Verdict: answer.Review, Name: "Ana Ruiz", Unit: answer.Bits, Score: 0.5,
		Fields:  []answer.Field{{Field: "dob", Level: "one_typo", Applicant: "1981-03-14", OnFile: "1981-03-15", Weight: 5}},
		Records: []answer.Record{{Record: record.Record{Account: record.Account{Opened: "2020-02-03"}}}},
	}
	a := &answer.Answer{Verdict: answer.Review, Risk: answer.Low, Flags: []answer.Flag{{Level: answer.Low, Say: "Hello."}}}
	for range 2 * choicesShown {
		a.Candidates = append(a.Candidates, c)
	}
	c.Verdict = answer.Different
	a.Candidates = append(a.Candidates, c)
	return a
}

func shownView(t *testing.T, a *answer.Answer) *View {
	t.Helper()
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.System))
	v := NewView()
	test.NewTempWindow(t, v.Content).Resize(fyne.NewSize(480, 420))
	v.Set(a, kit.Button(kit.Secondary, "Refer", "Ctrl+R", nil), kit.Button(kit.Secondary, "Print", "Ctrl+P", nil))
	return v
}

func TestAViewFitsANarrowPlaceWithEverythingOpen(t *testing.T) {
	v := shownView(t, manyCandidates())
	v.Key(ArithmeticKey)
	v.Key(OthersKey)
	if least := v.Content.MinSize(); least.Width > 480 || least.Height > 420 || !v.others.more.Visible() {
		t.Errorf("the view needs %v", least)
	}
}

func TestTheArrowsReachEveryCandidateAndNoOtherPerson(t *testing.T) {
	a := manyCandidates()
	v := shownView(t, a)
	for range a.Candidates {
		v.Key(fyne.KeyDown)
	}
	if v.chooser.chosen != len(a.Candidates)-2 || v.others.more.Visible() || v.chooser.arithmetic.more.Visible() {
		t.Errorf("candidate %d is chosen, or a fold has opened", v.chooser.chosen)
	}
	a.Verdict, a.Candidates = answer.NoFile, a.Candidates[len(a.Candidates)-1:]
	v.Set(a)
	v.Key(fyne.KeyDown)
	v.Key(ArithmeticKey)
	if v.chooser != nil || v.others.more.Visible() {
		t.Error("someone who is not the applicant is shown")
	}
}
