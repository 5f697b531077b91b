package result

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"namesake/matching/answer"
	"namesake/matching/compare"
)

func TestOnlyASlipIsHighlighted(t *testing.T) {
	test.NewTempApp(t)
	for level, want := range map[compare.Level]bool{
		compare.OneTypo: true, compare.SameCity: false, compare.OtherSex: false, compare.GenerationApart: false,
	} {
		typed, _ := comparedValues(answer.Field{Applicant: "Dana", OnFile: "Dane", Level: level.String()})
		typed.Resize(fyne.NewSize(200, 20))
		drawn := test.WidgetRenderer(typed.(fyne.Widget)).Objects()
		highlighted := slices.ContainsFunc(drawn, func(object fyne.CanvasObject) bool {
			_, isMark := object.(*canvas.Rectangle)
			return isMark
		})
		if highlighted != want {
			t.Errorf("at %s, highlighted is %t", level, highlighted)
		}
	}
}
