package kit

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/ui/look"
)

func TestThePageIsPaintedOnceAroundItsHoles(t *testing.T) {
	holes := []image.Rectangle{
		image.Rect(20, 5, 30, 12), image.Rect(0, 0, 8, 30), image.Rect(8, 10, 20, 25), image.Rect(22, 14, 25, 16),
	}
	all := append(around(holes, image.Rect(0, 0, 30, 30)), holes...)
	for i := range 30 * 30 {
		point, times := image.Pt(i%30, i/30), 0
		for _, r := range all {
			if point.In(r) {
				times++
			}
		}
		if times != 1 {
			t.Fatalf("%v is covered %d times", point, times)
		}
	}
}

func TestTextIsDrawnOnceItIsScrolledIntoView(t *testing.T) {
	test.NewTempApp(t)
	text := NewText("Records", look.Body)
	scroll := Scroll(Column(0, Sized(0, 500), text))
	page := Page(scroll)
	page.Resize(page.MinSize().Max(fyne.NewSize(200, 100)))
	drawn := func() int {
		test.WidgetRenderer(page.Objects[0].(fyne.Widget)).Objects()
		return len(test.WidgetRenderer(text).Objects())
	}
	before := drawn()
	scroll.ScrollToBottom()
	if after := drawn(); before != 0 || after != 1 {
		t.Errorf("%d lines are drawn out of view, and %d in view", before, after)
	}
}
