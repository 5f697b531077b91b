package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// linkedCases is the dialog that lists a case's links, and finds another case to link.
type linkedCases struct {
	*filePanel
	hide      func()
	found     kit.Slot
	searching session.Job
}

func (p *filePanel) showLinkedCases() {
	c := p.shownCase()
	if c == nil {
		return
	}
	d := &linkedCases{filePanel: p, found: kit.NewSlot()}
	var adding []fyne.CanvasObject
	var first fyne.Focusable
	if p.notable() != nil {
		box := kit.NewTextBox("Type a name or a case's number, and press Enter")
		box.OnSubmitted = func(text string) { d.find(c, strings.TrimSpace(text)) }
		adding, first = []fyne.CanvasObject{kit.Labelled("Link another case", box), d.found.Container}, box
	}
	var rows []fyne.CanvasObject
	for _, link := range c.Links {
		open := kit.Button(kit.Secondary, "Open", "", func() {
			d.hide()
			p.current.open(dossier.Subject{ID: link.Case})
		})
		buttons := []fyne.CanvasObject{open}
		if p.notable() != nil {
			buttons = append(buttons, kit.Button(kit.Plain, "Unlink", "", func() { d.change(queue.RemoveLink, link.Case) }))
		}
		detail := words.Join("Case "+answer.CaseNumber(link.Case), link.Bank)
		rows = append(rows, itemRow(cmp.Or(link.Name, "No name"), detail, buttons...))
		if len(rows) == 1 {
			first = open
		}
	}
	d.hide = listDialog("Linked cases", rows, "No case is linked to this one.", adding, first)
}

func (d *linkedCases) find(c *queue.Case, text string) {
	const mostShown = 4
	known := append(c.LinkedCases(), c.ID)
	query := queue.Query{Name: text, Order: queue.NewestFirst, Limit: mostShown + len(known) + 1}
	if answer.IsCaseNumber(text) {
		query.Name, query.Number = "", text
	}
	session.Run(d.current.session, &d.searching, func(ctx context.Context, desk screenDesk) (queue.Page, error) {
		return desk.Queue(ctx, query)
	}, func(page queue.Page, err error) {
		others := slices.DeleteFunc(page.Cases, func(other queue.Case) bool { return slices.Contains(known, other.ID) })
		switch {
		case err != nil:
			d.found.Set(kit.Failure("Not searched", err))
		case len(others) == 0:
			d.found.Set(kit.Paragraph("No other case has that name or number, unless it is linked already.", look.Quiet))
		default:
			d.offer(others[:min(len(others), mostShown)], len(others) > mostShown)
		}
	})
	d.searching.Catch()
}

func (d *linkedCases) offer(cases []queue.Case, hasMore bool) {
	var rows []fyne.CanvasObject
	var buttons []*kit.Control
	for _, c := range cases {
		link := kit.Button(kit.Secondary, "Link", "", func() { d.change(queue.AddLink, c.ID) })
		detail := words.Join("Case "+answer.CaseNumber(c.ID), c.Bank, words.ShortDay(c.At), c.Standing())
		rows, buttons = append(rows, itemRow(cmp.Or(c.Name, "No name"), detail, link)), append(buttons, link)
	}
	if hasMore {
		rows = append(rows, kit.Paragraph("These are the newest. Type more of the name to find another.", look.Caption))
	}
	d.found.Set(kit.Ruled(rows...))
	kit.Focus(buttons[0])
}

func (d *linkedCases) change(action queue.Action, other string) {
	d.changeShown(queue.Change{Action: action, Other: other}, func(err error) {
		if err != nil {
			d.found.Set(kit.Failure("Not done", err))
		} else {
			d.hide()
		}
	})
}
