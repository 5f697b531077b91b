package kit

import (
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestATextBoxIsFilledBeforeItIsDrawn(t *testing.T) {
	test.NewTempApp(t)
	textBox := NewTextBox("")
	textBox.Replace("Zoë")
	textBox.TypedRune('!')
	if textBox.Text != "Zoë!" {
		t.Errorf("got %q", textBox.Text)
	}
}
