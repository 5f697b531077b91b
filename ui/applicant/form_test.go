package applicant

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/ui/look"
)

func TestPastedLinesStayApart(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.System))
	for pasted, want := range map[string]string{
		"Orrin Vale\r\nYsolde Crane\r\n": "Orrin Vale; Ysolde Crane",
		"Orrin Vale\n":                   "Orrin Vale",
	} {
		form, clipboard := NewForm(func() {}), test.NewClipboard()
		clipboard.SetContent(pasted)
		form.textBoxes[name].TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
		if got := form.Applicants()[0].Names[0].Full; got != want || clipboard.Content() != pasted {
			t.Errorf("%q is pasted as %q, want %q", pasted, got, want)
		}
	}
}
