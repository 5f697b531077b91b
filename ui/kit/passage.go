package kit

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/ui/look"
)

// Passage is Paragraph for a text that keeps its own lines, and is shown whole however long they are.
func Passage(text string, style look.Type) *fyne.Container {
	passage := Column(0)
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) == "" {
			passage.Objects = append(passage.Objects, Sized(0, look.Near))
			continue
		}
		for part := range slices.Chunk([]rune(line), mostRunes) {
			passage.Objects = append(passage.Objects, Paragraph(string(part), style))
		}
	}
	return passage
}
