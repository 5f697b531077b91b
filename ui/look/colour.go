package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Colour names a color by its job. Its value depends on whether the window is light or dark.
type Colour = fyne.ThemeColorName

// The colors. A "wash" is the pale background on which its namesake is legible.
const (
	Clear Colour = ""

	Page Colour = "page"
	// Card is the window's own color: see kit.Page.
	Card   Colour = theme.ColorNameBackground
	Inset  Colour = "inset"
	Line   Colour = theme.ColorNameSeparator
	Border Colour = theme.ColorNameInputBorder

	Ink   Colour = theme.ColorNameForeground
	Muted Colour = "muted"
	Faint Colour = theme.ColorNamePlaceHolder

	Accent      Colour = theme.ColorNamePrimary
	AccentHover Colour = "accentHover"
	AccentWash  Colour = "accentWash"
	// OnSolid is for text on Accent or on any tone's Ink.
	OnSolid Colour = theme.ColorNameForegroundOnPrimary

	Red       Colour = theme.ColorNameError
	RedWash   Colour = "redWash"
	Amber     Colour = theme.ColorNameWarning
	AmberWash Colour = "amberWash"
	Green     Colour = theme.ColorNameSuccess
	GreenWash Colour = "greenWash"
	// Against is a weight against a match; Accent is one in favor.
	Against Colour = "against"
	// Marker highlights characters that differ.
	Marker Colour = "marker"
	// Veil dims what is out of date.
	Veil Colour = "veil"

	Rail       Colour = "rail"
	RailActive Colour = "railActive"
	RailInk    Colour = "railInk"
	RailMuted  Colour = "railMuted"
)

// shades are written 0xRRGGBBAA.
type shades struct{ light, dark uint32 }

var palette = map[Colour]shades{
	Page:   {0xf1f3f8ff, 0x0d121eff},
	Card:   {0xffffffff, 0x171e2eff},
	Inset:  {0xf1f3f8ff, 0x222b3fff},
	Line:   {0xe0e4edff, 0x283249ff},
	Border: {0xcfd7eaff, 0x3a4662ff},

	Ink:   {0x141c30ff, 0xe9edf6ff},
	Muted: {0x525d75ff, 0xa3aec6ff},
	Faint: {0x7d879dff, 0x74809bff},

	Accent:      {0x2c53d6ff, 0x86a4ffff},
	AccentHover: {0x2243b5ff, 0xa3baffff},
	AccentWash:  {0xe9eefdff, 0x212e55ff},
	OnSolid:     {0xffffffff, 0x0d121eff},

	Red:       {0xbb2230ff, 0xff8b90ff},
	RedWash:   {0xfdededff, 0x391e29ff},
	Amber:     {0x945700ff, 0xf3bb5fff},
	AmberWash: {0xfff4dcff, 0x352c1dff},
	Green:     {0x11714bff, 0x62d3a0ff},
	GreenWash: {0xe4f6edff, 0x15322fff},
	Against:   {0xe08a1eff, 0xe9a23bff},
	Marker:    {0xffe29aff, 0x6a5019ff},
	Veil:      {0xf1f3f8a8, 0x0d121ea8},

	Rail:       {0x121b33ff, 0x080c16ff},
	RailActive: {0x28365eff, 0x212e55ff},
	RailInk:    {0xffffffff, 0xffffffff},
	RailMuted:  {0x9ca9c9ff, 0x8f9cbaff},

	theme.ColorNameButton:              {0xf1f3f8ff, 0x222b3fff},
	theme.ColorNameDisabled:            {0x9aa3b6ff, 0x626d87ff},
	theme.ColorNameDisabledButton:      {0xf1f3f8ff, 0x1c2436ff},
	theme.ColorNameFocus:               {0x2c53d638, 0x86a4ff48},
	theme.ColorNameHeaderBackground:    {0xf1f3f8ff, 0x222b3fff},
	theme.ColorNameHover:               {0x141c300c, 0xffffff10},
	theme.ColorNameHyperlink:           {0x2c53d6ff, 0x86a4ffff},
	theme.ColorNameInputBackground:     {0xf5f7fbff, 0x101624ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x222b3fff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x171e2eff},
	theme.ColorNameScrollBar:           {0x141c3050, 0xffffff48},
	theme.ColorNameScrollBarBackground: {0x00000000, 0x00000000},
	theme.ColorNameSelection:           {0x2c53d618, 0x86a4ff2c},
	theme.ColorNameShadow:              {0x141c3022, 0x00000060},
}

func (s shades) in(variant fyne.ThemeVariant) color.NRGBA {
	rgba := s.light
	if variant == theme.VariantDark {
		rgba = s.dark
	}
	return color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
}

// Of returns a color's value just now. A widget asks again on every refresh, which follows a change of theme.
func Of(colour Colour) color.Color {
	if colour == Clear {
		return color.Transparent
	}
	return theme.Color(colour)
}

// Tone is a meaning, as a color for text and shapes and a background to match.
type Tone struct{ Ink, Wash Colour }

// The tones. Red, amber and green speak of risk and trouble, never of identity.
var (
	Neutral = Tone{Muted, Inset}
	Info    = Tone{Accent, AccentWash}
	Solid   = Tone{OnSolid, Accent}
	Good    = Tone{Green, GreenWash}
	Caution = Tone{Amber, AmberWash}
	Danger  = Tone{Red, RedWash}
)
