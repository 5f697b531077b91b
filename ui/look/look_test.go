package look

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

// luminance and contrast are as WCAG 2 defines them.
func luminance(c color.Color) float64 {
	linear := func(channel uint32) float64 {
		share := float64(channel) / 0xffff
		if share <= 0.04045 {
			return share / 12.92
		}
		return math.Pow((share+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func contrast(a, b color.Color) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

func TestTextIsLegibleInBothThemes(t *testing.T) {
	// WCAG's level AA asks the first of text, and the second of large text. Faint, which is for hints, meets only that.
	const forText, forHints = 4.5, 3
	backgrounds := map[Colour][]Colour{
		Ink:       {Page, Card, Inset, Marker, AccentWash, RedWash, AmberWash, GreenWash},
		Muted:     {Page, Card, Inset, AccentWash, RedWash, AmberWash, GreenWash},
		Faint:     {Card, Inset, theme.ColorNameInputBackground},
		Accent:    {Page, Card, AccentWash},
		Red:       {Card, RedWash},
		Amber:     {Card, AmberWash},
		Green:     {Card, GreenWash},
		OnSolid:   {Accent, AccentHover, Muted, Red, Amber, Green},
		RailInk:   {Rail, RailActive},
		RailMuted: {Rail},
	}
	for _, mode := range []Mode{Light, Dark} {
		test.NewTempApp(t).Settings().SetTheme(Theme(mode))
		for ink, all := range backgrounds {
			want := forText
			if ink == Faint {
				want = forHints
			}
			for _, background := range all {
				if got := contrast(Of(ink), Of(background)); got < want {
					t.Errorf("in the %s theme, %s on %s has a contrast of %.2f, want %v", mode, ink, background, got, want)
				}
			}
		}
	}
}

func TestOnlyTheSystemModeFollowsTheSystem(t *testing.T) {
	for mode, want := range map[Mode][2]bool{Light: {false, false}, Dark: {true, true}, System: {false, true}} {
		onLight, onDark := Theme(mode).Color(Page, theme.VariantLight), Theme(mode).Color(Page, theme.VariantDark)
		if got := [2]bool{luminance(onLight) < 0.5, luminance(onDark) < 0.5}; got != want {
			t.Errorf("in mode %q, the page is dark on a light and on a dark system: %v, want %v", mode, got, want)
		}
	}
}

func TestAnIconHasANameForEachThemeAndSize(t *testing.T) {
	names := map[string]bool{}
	for _, mode := range []Mode{Light, Dark} {
		test.NewTempApp(t).Settings().SetTheme(Theme(mode))
		red := color.NRGBAModel.Convert(Of(Red)).(color.NRGBA)
		for _, side := range []float32{14, 22} {
			icon := IconWarning.In(Red, side)
			names[icon.Name()] = true
			if !strings.Contains(string(icon.Content()), fmt.Sprintf(`stroke="#%02x%02x%02x"`, red.R, red.G, red.B)) {
				t.Errorf("in the %s theme, the icon is %s", mode, icon.Content())
			}
		}
	}
	if len(names) != 4 {
		t.Errorf("four pictures share the names %v, so Fyne's cache would mix them up", names)
	}
}
