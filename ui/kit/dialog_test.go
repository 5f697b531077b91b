package kit

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestALongDialogFitsItsContentOrScrollsByKeyboard(t *testing.T) {
	test.NewTempApp(t)
	window := test.NewTempWindow(t, Layers())
	window.Resize(fyne.NewSize(1280, 720))
	window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) { OverlayKey(event.Name) })
	for height, scrolls := range map[float32]bool{100: false, 2000: true} {
		content := Sized(0, height)
		LongDialog("Referrals", DialogWidth, content)
		window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
		if scrolled := topScroll().Offset.Y > 0; scrolled != scrolls || content.Size().Height != height {
			t.Errorf("content %v high is drawn %v high, and scrolled is %t", height, content.Size().Height, scrolled)
		}
		window.Canvas().Overlays().Top().Hide()
	}
}
