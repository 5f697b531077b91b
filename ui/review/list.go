package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

const anyBank = "Any bank"

// listPanel lists the queue or, after a search, the people who were found.
type listPanel struct {
	sideList
	cases *cases
	open  func(dossier.Subject)
	none  func()

	filters []*kit.Select
	bank    *kit.Select
	choices fyne.CanvasObject
	message kit.Slot
	// behind is nil while the filters choose the cases.
	behind *behindFigure

	searching session.Job
	found     *links.Found
	failure   error
	// chosen is the ID of the case that was opened from the list. next is the place to open once it has arrived, or -1.
	chosen string
	next   int
}

func newListPanel(s *session.Session, open func(dossier.Subject), none, trail func()) *listPanel {
	const rowHeight = 68
	p := &listPanel{open: open, none: none, message: kit.NewSlot()}
	p.cases = &cases{session: s, changed: p.draw}
	p.rows = kit.NewList(rowHeight, p.row, p.choose)
	p.search = kit.NewTextBox("Name, tax ID, phone, address…")
	p.search.OnChanged = func(string) { p.filter() }
	p.search.OnSubmitted = p.find
	for _, options := range filterOptions {
		names := make([]string, len(options))
		for i := range options {
			names[i] = options[i].name
		}
		p.filters = append(p.filters, kit.NewSelect(names, names[0], func(string) { p.filter() }))
	}
	p.bank = kit.NewSelect([]string{anyBank}, anyBank, func(string) { p.filter() })
	pair := func(a, b fyne.CanvasObject) fyne.CanvasObject {
		return kit.Row(look.Tight, kit.Grow(10, a), kit.Grow(11, b))
	}
	p.choices = kit.Column(look.Tight, pair(p.filters[0], p.filters[1]), pair(p.bank, p.filters[2]))
	p.layOut(trail, p.choices, p.message.Container)
	p.cases.query = p.query()
	return p
}

func (p *listPanel) shown() {
	p.cases.refresh()
	p.cases.job.Catch()
	kit.Focus(p.rows)
}

func (p *listPanel) resume() {
	kit.Focus(p.rows)
	if p.rows.Chosen < 0 {
		p.search.Replace("")
		p.filter()
		return
	}
	p.choose(p.rows.Chosen)
	p.cases.refresh()
}

// filter shows the queue afresh, as the controls describe it.
func (p *listPanel) filter() {
	p.searching.Drop()
	p.rows.Reset(0)
	p.found, p.failure, p.next = nil, nil, -1
	if p.search.Text == "" {
		p.next = 0
	}
	p.cases.fetch(p.query(), 0)
	p.cases.job.Catch()
}

func (p *listPanel) query() queue.Query {
	if p.behind != nil {
		query := p.behind.query
		query.Name = p.search.Text
		return query
	}
	query := queue.Query{Name: p.search.Text}
	for i, filter := range p.filters {
		filterOptions[i][filter.SelectedIndex()].apply(&query)
	}
	if p.bank.Selected != anyBank {
		query.Bank = p.bank.Selected
	}
	return query
}

func (p *listPanel) forget() {
	p.behind = nil
	p.cases.page, p.chosen, p.bank.Selected = queue.Page{}, "", anyBank
	p.search.Replace("")
	p.filter()
	p.draw()
}

// back leaves a search, or returns to the case that was chosen.
func (p *listPanel) back() {
	kit.Focus(p.rows)
	switch {
	case p.search.Text != "":
		p.search.Replace("")
	case p.behind != nil:
		p.leaveBehind()
	case p.chosen != "":
		p.open(dossier.Subject{ID: p.chosen})
	}
}

func (p *listPanel) worked() { p.cases.fetch(p.query(), p.cases.query.Offset) }

// advance opens whichever case takes the place of the one that was just closed.
func (p *listPanel) advance() { p.next = p.rows.Chosen }

func (p *listPanel) find(text string) {
	switch text = strings.TrimSpace(text); {
	case answer.IsCaseNumber(text):
		p.findCase(text)
	case text != "":
		p.findPeople(text)
	}
}

// findCase opens the latest case with a number. A number that no case has may be a document's.
func (p *listPanel) findCase(number string) {
	session.Run(p.cases.session, &p.searching, func(ctx context.Context, desk screenDesk) (queue.Page, error) {
		return desk.Queue(ctx, queue.Query{Number: number, Order: queue.NewestFirst})
	}, func(page queue.Page, err error) {
		if err != nil || len(page.Cases) == 0 {
			p.findPeople(number)
			return
		}
		p.open(dossier.Subject{ID: page.Cases[0].ID})
	})
}

func (p *listPanel) findPeople(text string) {
	session.Run(p.cases.session, &p.searching, func(ctx context.Context, desk screenDesk) (links.Found, error) {
		return desk.Search(ctx, text)
	}, func(found links.Found, err error) {
		p.rows.Reset(0)
		p.found, p.failure = &found, err
		p.draw()
		p.rows.Reset(len(found.People))
		if len(found.People) > 0 {
			p.rows.Select(0)
			kit.Focus(p.rows)
		} else if err == nil {
			p.none()
		}
	})
	p.searching.Catch()
}

func (p *listPanel) choose(place int) {
	if p.found != nil {
		person := &p.found.People[place]
		p.open(subjectOfPerson(person.Records, person.Inquiry))
		return
	}
	c := p.cases.at(place)
	if c == nil {
		p.next = place
		return
	}
	p.chosen = c.ID
	p.open(dossier.Subject{ID: c.ID})
}

func (p *listPanel) draw() {
	kit.Show(p.choices, p.found == nil && p.behind == nil)
	p.message.Set(p.notice()...)
	if p.found != nil {
		p.count.Set(words.Number(len(p.found.People))+" found", look.Caption)
		return
	}
	page := &p.cases.page
	p.count.Set(words.Count(page.Total, "case"), look.Caption)
	if banks := append([]string{anyBank}, page.Banks...); !slices.Equal(banks, p.bank.Options) {
		p.bank.SetOptions(banks)
	}
	next := min(p.next, page.Total-1)
	switch asked := p.next >= 0; {
	case asked && next < 0:
		p.chosen = ""
		p.rows.Reset(0)
		p.none()
	case asked:
		p.next = -1
		p.rows.Keep(page.Total, -1)
		p.rows.Select(next)
	case p.rows.Chosen >= 0 && (p.rows.Chosen < p.cases.query.Offset || p.rows.Chosen >= p.cases.query.Offset+cachedCases):
		p.rows.Keep(page.Total, min(p.rows.Chosen, page.Total-1)) // it is only scrolled away
	default:
		p.rows.Keep(page.Total, p.cases.placeOf(p.chosen))
	}
}

func (p *listPanel) notice() []fyne.CanvasObject {
	caption := func(text string) []fyne.CanvasObject { return []fyne.CanvasObject{kit.Paragraph(text, look.Caption)} }
	switch {
	case p.failure != nil:
		return []fyne.CanvasObject{kit.Failure("Not searched", p.failure)}
	case p.found != nil:
		advice := cmp.Or(p.found.Advice, "Esc returns to the queue.")
		return caption("Customers and applicants, by " + p.found.ReadAs + ". " + advice)
	case p.cases.err != nil:
		return []fyne.CanvasObject{kit.Failure("The queue cannot be read", p.cases.err)}
	case p.behind != nil:
		return []fyne.CanvasObject{p.behindNotice()}
	case p.search.Text != "":
		return caption("These are cases by name. Enter searches all customers and applicants.")
	case p.cases.page.ReadOnly:
		return []fyne.CanvasObject{kit.Notice(look.Caution, look.IconInfo, "This is a replica, so the queue is read-only.")}
	case !p.cases.session.May(app.ChangeCase.UseCase):
		return caption("Your role is read-only, and what you open is audited.")
	case p.cases.page.MoreMayReopen:
		return caption("Decisions are still being checked against the latest load, so more cases may reopen.")
	}
	return nil
}

func (p *listPanel) nothing() fyne.CanvasObject {
	switch {
	case p.found != nil:
		return kit.Empty(look.Neutral, look.IconSearch, "Nobody was found",
			"Try another spelling or another value. Esc returns to the queue.")
	case p.cases.err != nil:
		return kit.Trouble("The queue cannot be read", p.cases.err)
	case p.search.Text != "":
		return kit.Empty(look.Neutral, look.IconSearch, "No case here has that name",
			"The drop-downs may leave it out, if it is closed or waits for more ID. Choose All cases, "+
				"or press Enter in the box to search all customers and applicants.")
	}
	return kit.Empty(look.Good, look.IconInbox, "No case is waiting here",
		"A check comes here when it has a high or hold flag, may match someone who would change its answer, "+
			"or is referred. Change the filters, or press Ctrl+F to search all customers and applicants.")
}

func (p *listPanel) row(place int) fyne.CanvasObject {
	if p.found != nil {
		return personRow(&p.found.People[place])
	}
	if c := p.cases.at(place); c != nil {
		return caseRow(c)
	}
	return kit.Pad(look.Near+2, look.Wide, kit.NewText("…", look.Quiet))
}
