package look

import (
	"math"

	"fyne.io/fyne/v2"
)

// Type is a step of the typographic scale. Its digits are all of one width, so numbers line up.
type Type struct {
	Size   float32
	Bold   bool
	Colour Colour
}

// The typographic scale.
var (
	Display = Type{26, true, Ink}
	Title   = Type{19, true, Ink}
	Heading = Type{15, true, Ink}
	Lead    = Type{14, false, Ink}
	Strong  = Type{13, true, Ink}
	Body    = Type{13, false, Ink}
	Quiet   = Type{13, false, Muted}
	Label   = Type{12, true, Muted}
	Caption = Type{12, false, Muted}
)

// In returns the type in another color.
func (t Type) In(colour Colour) Type {
	t.Colour = colour
	return t
}

// Measure returns the size of one line of text.
func (t Type) Measure(text string) fyne.Size {
	return fyne.MeasureText(text, t.Size, fyne.TextStyle{Bold: t.Bold})
}

// Estimate returns the width of some runes set without kerning, which is seldom less than their true width.
// Measure shapes each new text, which is too slow for finding where a line should break.
func (t Type) Estimate(runes []rune) (width float32) {
	const size = 64
	for _, r := range runes {
		key := glyph{r, t.Bold}
		advance, known := advanceCache[key]
		if !known {
			advance = Type{Size: size, Bold: t.Bold}.Measure(string(r)).Width / size
			advanceCache[key] = advance
		}
		width += advance
	}
	// Fyne shapes text at the next whole size.
	return width * float32(math.Ceil(float64(t.Size)))
}

type glyph struct {
	letter rune
	bold   bool
}

// advanceCache holds each glyph's width. It is used on the window's goroutine alone, as Fyne's fonts are.
var advanceCache = map[glyph]float32{}
