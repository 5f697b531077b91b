// Package look is Namesake's visual language: colours, type, spacing and icons.
package look

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Spacing, in the steps that every layout uses.
const (
	Tight  float32 = 4
	Near   float32 = 8
	Gap    float32 = 12
	Margin float32 = 16
	Wide   float32 = 24
)

// Corner radii.
const (
	ControlRadius float32 = 6
	CardRadius    float32 = 10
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

// In returns the type in another colour.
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
		advance, known := advances[key]
		if !known {
			advance = Type{Size: size, Bold: t.Bold}.Measure(string(r)).Width / size
			advances[key] = advance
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

// advances is used on the window's goroutine alone, as Fyne's fonts are.
var advances = map[glyph]float32{}

// Mode is the user's choice of theme. Anything but Light and Dark follows the system.
type Mode string

// The modes.
const (
	System Mode = ""
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// Theme returns the Fyne theme for a mode.
func Theme(mode Mode) fyne.Theme { return namesakeTheme{theme.DefaultTheme(), mode} }

type namesakeTheme struct {
	fyne.Theme
	mode Mode
}

func (t namesakeTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.mode {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	if own, ok := palette[name]; ok {
		return own.in(variant)
	}
	return t.Theme.Color(name, variant)
}

func (t namesakeTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return Body.Size
	case theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return ControlRadius
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBar:
		return 10
	}
	return t.Theme.Size(name)
}
