package kit

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"golang.org/x/text/unicode/bidi"

	"namesake/ui/look"
)

func linesAt(t *testing.T, text *Text, width float32) []string {
	t.Helper()
	text.Resize(fyne.NewSize(width, HeightFor(text, width)))
	var lines []string
	for _, object := range test.WidgetRenderer(text).Objects() {
		line := object.(*canvas.Text)
		if end := line.Position().Add(line.Size()); end.X > width+1 || end.Y > text.Size().Height+1 {
			t.Errorf("%q ends at %v, outside %v", line.Text, end, text.Size())
		}
		lines = append(lines, line.Text)
	}
	return lines
}

func TestWrappingLosesNothing(t *testing.T) {
	test.NewTempApp(t)
	const words = "Same tax ID and birth date; a.very.long.address@mail.example.com is new."
	for width := float32(30); width < 500; width += 13 {
		got := strings.Join(linesAt(t, Paragraph(words, look.Body), width), "")
		if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(words, " ", "") {
			t.Errorf("at %v the lines read %q", width, got)
		}
	}
}

func TestWhatDoesNotFitEndsInAnEllipsis(t *testing.T) {
	test.NewTempApp(t)
	lines := linesAt(t, NewText(strings.Repeat("Wolfeschlegel", 10_000), look.Body).Lines(2), 120)
	if len(lines) != 2 || !strings.HasSuffix(lines[1], "…") {
		t.Errorf("got %q", lines)
	}
}

func TestControlCharactersAreShownAsSpaces(t *testing.T) {
	test.NewTempApp(t)
	if got := linesAt(t, NewText("Ann\nLee\x1b", look.Body), 200); !slices.Equal(got, []string{"Ann Lee "}) {
		t.Errorf("got %q", got)
	}
}

func TestSeparatorsStayOutOfRightToLeftNames(t *testing.T) {
	test.NewTempApp(t)
	var paragraph bidi.Paragraph
	lines := linesAt(t, NewText("محمد علي · 1981 · דוד לוי · علي", look.Body), 900)
	if _, err := paragraph.SetString(lines[0]); err != nil {
		t.Fatal(err)
	}
	order, err := paragraph.Order()
	if err != nil {
		t.Fatal(err)
	}
	var fromTheRight []string
	for i := range order.NumRuns() {
		if run := order.Run(i); run.Direction() == bidi.RightToLeft {
			fromTheRight = append(fromTheRight, run.String())
		}
	}
	if !slices.Equal(fromTheRight, []string{"محمد علي", "דוד לוי", "علي"}) {
		t.Errorf("got %q", fromTheRight)
	}
}
