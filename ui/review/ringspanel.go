package review

import (
	"fyne.io/fyne/v2"

	"namesake/app/people/rings"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// ringsPanel lists the rings, worst first.
type ringsPanel struct {
	sideList
	rings *ringList
	open  func(*rings.Ring)
	none  func()

	// withPast adds the rings that were cleared, or have not applied for a year.
	withPast bool
	// chosen is the ID of the ring that was opened from the list.
	chosen string
}

func newRingsPanel(s *session.Session, open func(*rings.Ring), none, trail func()) *ringsPanel {
	p := &ringsPanel{open: open, none: none}
	p.rings = &ringList{session: s, changed: p.arrived}
	p.rows = kit.NewList(ringRowHeight, p.row, p.choose)
	p.search = kit.NewTextBox("Name, bank, phone or email")
	p.search.OnChanged = p.narrow
	p.search.OnSubmitted = func(string) {
		kit.Focus(p.rows)
		p.rows.Select(0)
	}
	p.layOut(trail, kit.Switch("Show cleared and old rings", &p.withPast, p.resume))
	return p
}

func (p *ringsPanel) resume() {
	kit.Focus(p.rows)
	p.rings.fetch(rings.Query{All: p.withPast})
	p.rings.job.Catch()
	if p.rings.job.Busy() {
		p.count.Set("Finding the rings…", look.Caption)
		p.none()
	}
}

// arrived opens the ring that was chosen before, or else the worst.
func (p *ringsPanel) arrived() {
	p.draw()
	p.rows.Select(max(0, p.rings.placeOf(p.chosen)))
	if len(p.rings.shown) == 0 {
		p.none()
	}
}

func (p *ringsPanel) narrow(text string) {
	p.rings.narrow(text)
	if text == "" || len(p.rings.shown) == 0 {
		p.arrived()
	} else {
		p.draw()
	}
}

func (p *ringsPanel) draw() {
	p.rows.Reset(len(p.rings.shown))
	count := words.Count(len(p.rings.all), "ring")
	switch {
	case p.rings.err != nil:
		count = ""
	case p.rings.text != "":
		count = words.Number(len(p.rings.shown)) + " of " + count
	}
	p.count.Set(count, look.Caption)
}

func (p *ringsPanel) row(place int) fyne.CanvasObject { return ringRow(p.rings.shown[place].Ring) }

func (p *ringsPanel) choose(place int) {
	r := p.rings.shown[place].Ring
	p.chosen = r.ID
	p.open(r)
}

// update shows a ring as its file has just been read.
func (p *ringsPanel) update(r *rings.Ring) {
	p.rings.update(r)
	p.rows.Refresh()
}

// back leaves a search, or returns to the ring that was chosen.
func (p *ringsPanel) back() {
	kit.Focus(p.rows)
	if p.search.Text != "" {
		p.search.Replace("")
	} else if p.rows.Chosen >= 0 {
		p.choose(p.rows.Chosen)
	}
}

func (p *ringsPanel) forget() {
	p.rows.Reset(0)
	p.rings.forget()
	p.chosen = ""
	p.search.Replace("")
}

func (p *ringsPanel) nothing() fyne.CanvasObject {
	switch {
	case p.rings.job.Busy():
		return kit.Empty(look.Neutral, look.IconClock, "Finding the rings…", "The worst will open here.")
	case p.rings.err != nil:
		return kit.Trouble("The rings cannot be read", p.rings.err)
	case p.rings.text != "":
		return kit.Empty(look.Neutral, look.IconSearch, "No ring in the list has those words", "Esc shows them all again.")
	}
	if p.rings.session.Status.OwnSource() != "" {
		return kit.Empty(look.Neutral, iconRing, "Your bank's applications form no ring",
			"A ring that spans banks is worked by the consortium's staff. Your applications in it are among your cases.")
	}
	return kit.Empty(look.Good, iconRing, "No ring is waiting here",
		"Applications form a ring when they share an ID number, a phone or an email, and nothing innocent explains it.")
}
