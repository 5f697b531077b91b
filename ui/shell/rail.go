package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"namesake/assets"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Icon is the product's icon.
var Icon = fyne.NewStaticResource("namesake.png", assets.Icon)

func (s *Shell) newRail(theme *kit.Control) *fyne.Container {
	const width, logoSide = 76, 38
	logo := kit.Sized(logoSide, logoSide, canvas.NewImageFromResource(Icon))
	items := []fyne.CanvasObject{kit.Pad(0, look.Near+2, kit.Centre(logo))}
	for i, screen := range s.screens {
		button := railButton(func() (string, look.Icon, bool) {
			return screen.Title, screen.Icon, s.front == i
		}, func() { s.show(i) })
		s.Session.OnStatus(func() { kit.Show(button, s.offers(i)) })
		items = append(items, button)
	}
	items = append(items, kit.Grow(1), theme)
	return kit.Sized(width, 0, kit.Fill(look.Rail, 0), kit.Pad(look.Near-1, look.Near, kit.Column(look.Tight, items...)))
}

func railButton(state func() (label string, icon look.Icon, active bool), pressed func()) *kit.Control {
	const height, side = 58, 22
	return kit.NewControl(kit.Sized(0, height), func(c *kit.Control, p *kit.Pen) {
		label, icon, active := state()
		style := look.Caption.In(look.RailMuted)
		if active || c.Hovered {
			style = style.In(look.RailInk)
		}
		if active {
			p.Box(0, 0, p.Width, p.Height, look.CardRadius, look.RailActive)
		}
		if c.Focused {
			p.Outline(look.CardRadius, 2, look.RailInk)
		}
		p.Icon((p.Width-side)/2, 9, side, icon, style.Colour)
		p.Text((p.Width-style.Measure(label).Width)/2, 35, label, style)
	}, pressed)
}

// themeButton steps through the modes.
func themeButton(mode look.Mode, changed func(look.Mode)) *kit.Control {
	state := func() (label string, icon look.Icon, next look.Mode) {
		switch mode {
		case look.Dark:
			return "Dark", look.IconMoon, look.Light
		case look.Light:
			return "Light", look.IconSun, look.System
		}
		return "System", look.IconMonitor, look.Dark
	}
	return railButton(func() (string, look.Icon, bool) {
		label, icon, _ := state()
		return label, icon, false
	}, func() {
		_, _, mode = state()
		fyne.CurrentApp().Settings().SetTheme(look.Theme(mode))
		changed(mode)
	})
}
