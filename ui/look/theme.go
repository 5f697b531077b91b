// Package look is Namesake's visual language: colors, type, spacing and icons.
package look

import (
	"image/color"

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
