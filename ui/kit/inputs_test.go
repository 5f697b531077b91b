package kit

import (
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestAnEntryIsFilledBeforeItIsDrawn(t *testing.T) {
	test.NewTempApp(t)
	entry := NewTextBox("")
	entry.Replace("Zoë")
	entry.TypedRune('!')
	if entry.Text != "Zoë!" {
		t.Errorf("got %q", entry.Text)
	}
}
