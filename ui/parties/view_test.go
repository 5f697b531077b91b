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
