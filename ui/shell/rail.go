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

const railWidth = 76

func (s *Shell) newRail() *fyne.Container {
	const logoSide = 38
	logo := kit.Pad(0, look.Near+2, kit.Centre(kit.Sized(logoSide, logoSide, canvas.NewImageFromResource(Icon))))
	buttons := kit.Column(2)
	for i, screen := range s.screens {
		button := railButton(screen.Title, screen.Icon, func() bool { return s.front == i }, func() { s.show(i) })
		s.Session.OnStatus(func() { kit.Show(button, s.offers(i)) })
		buttons.Add(button)
	}
	never := func() bool { return false }
	buttons.Add(kit.Grow(1))
	buttons.Add(railButton("Help", look.IconHelp, never, s.toggleHelp))
	buttons.Add(railButton("Menu", look.IconMenu, never, s.toggleMenu))
	// In a low window, the logo gives its room to the buttons.
	items := kit.Adapt(kit.Column(look.Tight, logo, kit.Grow(1, buttons)), func(room fyne.Size) {
		kit.Show(logo, room.Height >= logo.MinSize().Height+look.Tight+buttons.MinSize().Height)
	})
	return kit.Sized(railWidth, 0, kit.Fill(look.Rail, 0), kit.Pad(look.Tight, look.Near, items))
}

func railButton(label string, icon look.Icon, active func() bool, pressed func()) *kit.Control {
	const height, side = 50, 22
	return kit.NewControl(kit.Sized(0, height), func(c *kit.Control, p *kit.Pen) {
		style := look.Caption.In(look.RailMuted)
		if active() || c.Hovered {
			style = style.In(look.RailInk)
		}
		if active() {
			p.Box(0, 0, p.Width, p.Height, look.CardRadius, look.RailActive)
		}
		if c.Focused {
			p.Outline(look.CardRadius, 2, look.RailInk)
		}
		p.Icon((p.Width-side)/2, 6, side, icon, style.Colour)
		p.Text((p.Width-style.Measure(label).Width)/2, 30, label, style)
	}, pressed)
}
