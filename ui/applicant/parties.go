package applicant

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// AddParty shows empty boxes for one more party, such as a joint holder or an owner.
func (f *Form) AddParty() {
	f.add()
	f.showParty()
	f.Focus()
}

// HasSeveral reports whether the form has more than one party.
func (f *Form) HasSeveral() bool { return len(f.parties) > 1 }

// NextParty shows the boxes of the next party, or of the first after the last.
func (f *Form) NextParty() { f.turnTo((f.front + 1) % len(f.parties)) }

// RemoveParty takes away the party whose boxes are shown, unless it is the only one.
func (f *Form) RemoveParty() {
	if f.HasSeveral() {
		f.remove()
		f.showParty()
		f.Focus()
	}
}

// ShowParty shows the boxes of the party at a place among the Applicants.
func (f *Form) ShowParty(place int) {
	if given := f.given(); place < len(given) && given[place] != f.front {
		f.front = given[place]
		f.showParty()
	}
}

func (f *Form) turnTo(place int) {
	f.front = place
	f.showParty()
	f.Focus()
	if among := slices.Index(f.given(), place); among >= 0 {
		f.OnParty(among)
	}
}

// drawParties lists the parties, if there are several, over the role of the one in front.
func (f *Form) drawParties() {
	f.tabTitle = nil
	if len(f.parties) == 1 {
		f.partyList.Set()
		f.sharing.Set()
		return
	}
	tabs := make([]fyne.CanvasObject, len(f.parties))
	for place := range f.parties {
		tabs[place] = f.newTab(place)
	}
	remove := kit.Button(kit.Plain, "Remove", "", f.RemoveParty)
	role := kit.Row(look.Near, kit.NewText("Role", look.Label), kit.Grow(1, f.newRoleChoice()), remove)
	f.partyList.Set(kit.Column(look.Near-2, kit.Grid(look.Tight, 120, tabs...), role))

	if f.front == 0 {
		f.sharing.Set()
		return
	}
	f.sharing.Set(kit.Row(0, kit.Switch("Same address as the first party", &f.shown().sharesAddress, f.showAddress)))
}

func (f *Form) newTab(place int) fyne.CanvasObject {
	isFront := place == f.front
	title := kit.NewText(f.title(place), look.Strong)
	if isFront {
		f.tabTitle = title
	}
	face := kit.Column(0, title, kit.NewText(roleTitle(f.parties[place].role), look.Caption))
	return kit.NewControl(kit.Pad(look.Near, look.Tight, face), func(c *kit.Control, p *kit.Pen) {
		fill := look.Inset
		if isFront || c.Hovered {
			fill = look.AccentWash
		}
		p.Box(0, 0, p.Width, p.Height, look.ControlRadius, fill)
		switch {
		case c.Focused:
			p.Outline(look.ControlRadius, 2, look.Ink)
		case isFront:
			p.Outline(look.ControlRadius, 1, look.Accent)
		}
	}, func() { f.turnTo(place) })
}

func (f *Form) newRoleChoice() fyne.CanvasObject {
	var titles []string
	for _, role := range record.Roles() {
		titles = append(titles, roleTitle(role))
	}
	return kit.NewSelect(titles, roleTitle(f.shown().role), func(title string) {
		f.shown().role = record.Roles()[slices.Index(titles, title)]
		f.turnTo(f.front)
	})
}

func (f *Form) showAddress() {
	kit.Show(f.addressFields, !f.shown().sharesAddress)
	f.changed()
}
