package review

import (
	"context"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/logs/audit"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

const (
	eventsPerPage = 300
	longestDetail = 300
	anyAction     = "Everything"
)

var trailTable = kit.Table{
	{Title: "When", Width: 156}, {Title: "Who", Width: 84, Share: 0.3}, {Title: "Bank", Width: 120, Share: 0.5},
	{Title: "Action", Width: 68}, {Title: "What", Width: 300, Share: 4},
}

// trailPanel is the audit trail, which reads further back as it is scrolled.
type trailPanel struct {
	content fyne.CanvasObject
	session *session.Session
	open    func(dossier.Subject)
	job     session.Job
	page    audit.Page
	chain   *chainBar

	action         *kit.Select
	user           *kit.TextBox
	list           *kit.List
	chosen, notice kit.Slot
}

func newTrailPanel(s *session.Session, open func(dossier.Subject), back func()) *trailPanel {
	const rowHeight = 28
	p := &trailPanel{session: s, open: open, chosen: kit.NewSlot(), notice: kit.NewSlot()}
	p.user = kit.NewTextBox("Any user")
	p.chain = newChainBar(s, func() { p.read(false) })
	actions := []string{anyAction}
	for _, action := range audit.Actions {
		actions = append(actions, words.Capital(string(action)))
	}
	p.action = kit.NewSelect(actions, anyAction, func(string) { p.read(false) })
	p.user.OnSubmitted = func(string) { p.read(false) }
	p.list = kit.NewList(rowHeight, p.row, p.choose)
	title := kit.Header("Audit trail", kit.Sized(140, 0, p.action), kit.Sized(160, 0, p.user),
		kit.Button(kit.Plain, "Back", "Esc", back))
	p.content = kit.Panel(kit.Pad(look.Near, look.Gap, kit.Column(look.Tight,
		kit.Pad(look.Near, 0, kit.Column(look.Tight, title, p.chain.Container, p.notice.Container, trailTable.Head())),
		kit.Rule(), kit.Grow(1, p.list), p.chosen.Container)))
	return p
}

func (p *trailPanel) forget() {
	p.page = audit.Page{}
	p.list.Reset(0)
	p.chosen.Set()
}

// read reads the newest events, or else further back.
func (p *trailPanel) read(further bool) {
	query := audit.Query{User: p.user.Text, Limit: eventsPerPage}
	if i := p.action.SelectedIndex(); i > 0 {
		query.Actions = audit.Actions[i-1 : i]
	}
	if further {
		query.Before = p.page.Next
	}
	session.Run(p.session, &p.job, func(ctx context.Context, desk screenDesk) (audit.Page, error) {
		return desk.AuditTrail(ctx, query)
	}, func(page audit.Page, err error) {
		if !further {
			p.forget()
		}
		p.page = audit.Page{Events: append(p.page.Events, page.Events...), Next: page.Next}
		p.list.Keep(len(p.page.Events), p.list.Chosen)
		switch {
		case err != nil:
			p.notice.Set(kit.Failure("The trail cannot be read", err))
		case len(p.page.Events) == 0:
			p.notice.Set(kit.Notice(look.Neutral, look.IconInfo, "There are no such events. Choose another action or user."))
		default:
			p.notice.Set()
		}
	})
}

func (p *trailPanel) row(place int) fyne.CanvasObject {
	if place == len(p.page.Events)-1 && p.page.Next != "" && !p.job.Busy() {
		p.read(true)
	}
	e := &p.page.Events[place]
	cells := []fyne.CanvasObject{
		kit.NewText(words.Moment(e.At), look.Quiet), kit.NewText(e.User, look.Body), kit.NewText(e.Bank, look.Quiet),
		kit.NewText(words.Capital(string(e.Action)), look.Strong), kit.NewText(words.Join(e.Detail, e.Why()), look.Body),
	}
	for i, column := range trailTable {
		cells[i] = kit.Flex(column.Width, column.Share, cells[i])
	}
	return kit.Pad(look.Near, 0, kit.Row(look.Near, cells...))
}

// choose shows more of an event, since its row may cut it short.
func (p *trailPanel) choose(place int) {
	e := &p.page.Events[place]
	var controls []fyne.CanvasObject
	if e.Subject != "" {
		controls = append(controls, kit.Button(kit.Secondary, "Open", "Enter", func() { p.key(fyne.KeyReturn) }))
	}
	detail := words.Shorten(e.Detail, longestDetail)
	if detail != e.Detail || len(e.Records) > 1 {
		controls = append(controls, kit.Button(kit.Secondary, "Show all", "Space", func() { p.key(fyne.KeySpace) }))
	}
	summary := words.Join(e.At.Format("Jan 2, 2006, 3:04:05 PM"), e.User, e.Bank, e.Branch, detail, e.Why())
	p.chosen.Set(kit.Notice(look.Neutral, look.IconInfo, summary, controls...))
}

// showWhole shows an event's whole detail, and every record that it deleted.
func showWhole(e *audit.Event) {
	const width, columnWidth = 760, 200
	content := kit.Column(look.Gap, kit.Paragraph(e.Detail, look.Lead))
	if len(e.Records) > 0 {
		cells := make([]fyne.CanvasObject, len(e.Records))
		for i, deleted := range e.Records {
			cells[i] = kit.Paragraph(deleted, look.Body)
		}
		content.Add(kit.Grid(look.Tight, columnWidth, cells...))
	}
	kit.LongDialog(words.Join(e.User, words.Moment(e.At)), width, content)
}

func (p *trailPanel) key(key fyne.KeyName) {
	stepped := p.list.Step(key)
	if stepped || p.list.Chosen < 0 {
		return
	}
	switch e := &p.page.Events[p.list.Chosen]; {
	case key == fyne.KeySpace:
		showWhole(e)
	case kit.IsEnter(key) && e.Subject != "":
		p.open(dossier.Subject{ID: e.Subject})
	}
}
