package parties

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/ui/look"
)

func TestAViewOpensOnTheWorstPartyAndReachesEach(t *testing.T) {
	all := make([]answer.Answer, record.MostParties)
	for i := range all {
		all[i] = answer.Answer{Name: "Ana Ruiz", Role: record.Owner, Verdict: answer.NoFile, Risk: answer.None}
	}
	all[2].Risk, all[3] = answer.High, answer.Answer{Error: "there is nothing to search by"}
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.System))
	v := NewView()
	test.NewTempWindow(t, v.Content).Resize(fyne.NewSize(480, 520))
	v.Set(new(risk.OfParties(all)))
	if least := v.Content.MinSize(); v.row.Chosen() != 2 || least.Width > 480 || least.Height > 520 {
		t.Errorf("it opens on %d, and needs %v", v.row.Chosen(), least)
	}
	v.Key(fyne.KeyRight)
	if v.row.Chosen() != 3 || !v.unchecked.Visible() {
		t.Error("the right arrow does not show the party that was not checked")
	}
	test.Tap(v.row.cards[0])
	if v.row.Chosen() != 0 || v.unchecked.Visible() {
		t.Error("a click does not show the first party")
	}
	v.Set(&all[0])
	if v.head.Visible() {
		t.Error("one applicant has a row of parties")
	}
}

func TestAnIdentityToConfirmLeadsALowFlag(t *testing.T) {
	whole := risk.OfParties([]answer.Answer{
		{
			Name: "Tom Becker", Role: record.Owner, Verdict: answer.NoFile, Risk: answer.Low, NextStep: "Ask for more.",
			Flags: []answer.Flag{{Code: risk.MissingDetails, Level: answer.Low}},
		},
		{Name: "Ana Reyes", Role: record.Owner, Verdict: answer.Review, Risk: answer.None, NextStep: "Ask for an ID."},
	})
	const want = "For Ana Reyes (owner): Ask for an ID. Also confirm the details of Tom Becker (owner)."
	if whole.NextStep != want || whole.Risk != answer.Low || firstToShow(&whole) != 1 {
		t.Errorf("it opens on %d, with the risk %s and the step %q", firstToShow(&whole), whole.Risk, whole.NextStep)
	}
}
