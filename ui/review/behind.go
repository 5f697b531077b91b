package review

import (
	"fyne.io/fyne/v2"

	"namesake/app/casework/queue"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// behindFigure is the cases that a figure of Insights counts. They are listed in place of what the filters choose.
type behindFigure struct {
	what  string
	query queue.Query
}

func (s *screen) showBehind(what string, query queue.Query) {
	s.listed = casesList
	s.drawLists()
	s.showTrail(false)
	s.list.behind = &behindFigure{what, query}
	s.list.search.Replace("")
	s.list.filter()
	kit.Focus(s.list.rows)
}

func (p *listPanel) leaveBehind() {
	p.behind = nil
	p.filter()
	kit.Focus(p.rows)
}

func (p *listPanel) behindNotice() fyne.CanvasObject {
	back := kit.Button(kit.Plain, "Back to the queue", "Esc", p.leaveBehind)
	return kit.Tinted(look.AccentWash, kit.Pad(look.Near, look.Tight,
		kit.Column(0, kit.Paragraph(p.behind.what, look.Strong), kit.Row(0, back))))
}
