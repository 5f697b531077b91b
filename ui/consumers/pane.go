package consumers

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/rights/protection"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

// filePane shows a consumer's file, under what can be done for them.
type filePane struct {
	session *session.Session
	// onChanged is called after every change to a file.
	onChanged func()

	job     session.Job
	subject subject
	// file is nil until it has been read.
	file *file
	// address is where the consumer's last letter went.
	address string

	content, shown      fyne.CanvasObject
	scroll              *container.Scroll
	head, body, message kit.Slot
}

func newFilePane(s *session.Session) *filePane {
	p := &filePane{session: s, head: kit.NewSlot(), body: kit.NewSlot(), message: kit.NewSlot()}
	p.scroll = kit.Scroll(p.body.Container)
	p.shown = kit.Column(look.Near, p.head.Container, kit.Grow(1, p.scroll))
	p.content = kit.Layers(p.shown, p.message.Container)
	p.show(subject{})
	return p
}

func (p *filePane) show(of subject) {
	p.job.Drop()
	p.subject, p.file, p.address = of, nil, ""
	p.scroll.ScrollToTop()
	if of == (subject{}) {
		p.say(kit.Empty(look.Neutral, look.IconPerson, "Choose a dispute, or find a consumer",
			"You can then send them their file, work their disputes, and place or lift a freeze, an alert or a block."))
		return
	}
	// Nobody else's file may stay on show, with buttons that act.
	p.say(kit.Empty(look.Neutral, look.IconClock, "Opening the file…", ""))
	p.reread()
	p.job.Catch()
}

func (p *filePane) reread() {
	of := p.subject
	if of == (subject{}) {
		return
	}
	session.Run(p.session, &p.job, func(ctx context.Context, desk screenDesk) (*file, error) {
		return readFile(ctx, desk, of)
	}, func(f *file, err error) {
		if err != nil {
			p.say(kit.Trouble("This file cannot be read", err))
			return
		}
		p.file = f
		p.message.Set()
		p.head.Set(p.headCard())
		p.body.Set(p.cards())
		kit.Show(p.shown, true)
	})
}

// say shows a message in place of a file.
func (p *filePane) say(message fyne.CanvasObject) {
	p.file = nil
	kit.Show(p.shown, false)
	p.message.Set(kit.Panel(message))
}

func (p *filePane) changed() {
	p.reread()
	p.onChanged()
}

func (p *filePane) isOnFile() bool { return p.file != nil && p.file.person != nil }

func (p *filePane) headCard() fyne.CanvasObject {
	title := kit.Row(look.Near, kit.Grow(1, kit.NewText(p.file.name, look.Title)))
	if freeze := p.file.inForce(protection.Freeze); freeze != nil && freeze.State == protection.Standing {
		title.Add(kit.Badge("Frozen", look.IconLock, look.Info))
	}
	if !p.isOnFile() {
		gone := "This record is no longer on file. Search for them to find any others."
		if p.file.isCompany {
			gone = "This is a company's record, so there is no consumer's file to disclose or freeze."
		}
		return kit.Panel(kit.Pad(look.Gap, look.Near, kit.Column(0, title, kit.Paragraph(gone, look.Quiet))))
	}
	who := normalise.ShownIdentity(&p.file.person.Records[0].Identity)
	who.Names = nil // The title has the name.
	details := words.Capital(words.Join(append(who.Who(), who.Details()...)...))
	buttons := kit.Flow(look.Near,
		kit.Button(kit.Secondary, "Disclose", "Ctrl+P", p.askDisclosure),
		kit.Button(kit.Secondary, "Dispute", "Ctrl+D", p.chooseDisputed),
		kit.Button(kit.Secondary, "Freeze or alert", "Ctrl+E", p.chooseProtection))
	about := kit.Column(0, title, kit.NewText(details, look.Body).Lines(2))
	return kit.Panel(kit.Pad(look.Gap, look.Near, kit.Column(look.Near-2, about, buttons)))
}

func (p *filePane) cards() fyne.CanvasObject {
	var matters, held []fyne.CanvasObject
	for i := range p.file.disputes {
		matters = append(matters, p.disputeCard(&p.file.disputes[i], i == 0))
	}
	if len(p.file.protections) > 0 {
		held = append(held, p.protectionsCard())
	}
	if p.isOnFile() {
		held = append(held, p.recordsCard())
	}
	if matters == nil || held == nil {
		return kit.Column(look.Near, append(matters, held...)...)
	}
	return kit.Grid(look.Near, leastFileWidth, kit.Column(look.Near, matters...), kit.Column(look.Near, held...))
}

func card(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return kit.Panel(kit.Pad(look.Gap, look.Gap, kit.Column(look.Near, objects...)))
}

func (p *filePane) recordsCard() fyne.CanvasObject {
	f := p.file
	rows := kit.Paged(len(f.records()), func(place int) fyne.CanvasObject {
		r := &f.records()[place]
		buttons := kit.Row(0, kit.Grow(1, kit.Paragraph(accountOf(r), look.Strong)))
		if f.isDisputed(r.Ref()) {
			buttons.Add(kit.Badge("Disputed", look.IconCaution, look.Caution))
		} else {
			buttons.Add(kit.Button(kit.Plain, "Dispute", "", func() { p.askDispute(r) }))
		}
		buttons.Add(kit.Button(kit.Plain, "Block", "", func() { p.askBlock(r) }))
		return kit.Column(0, buttons, result.Record(&answer.Record{Record: *r}))
	})
	parts := []fyne.CanvasObject{kit.Header(words.Count(len(f.records()), "record")), rows}
	if possible := len(f.person.Possible); possible > 0 {
		parts = append(parts, kit.Notice(look.Info, look.IconUnsure,
			words.Count(possible, "other record")+" may be theirs. An investigator must decide before that is disclosed."))
	}
	return card(parts...)
}

// accountOf says in a few words how a record's account stands.
func accountOf(r *record.Record) string {
	accounts := result.Accounts([]answer.Record{{Record: *r}}, time.Now())
	if len(accounts) == 0 {
		return "No account history"
	}
	return accounts[0].Outcome
}

// chooseRecord asks which of the consumer's records is meant, unless they have only one.
func (p *filePane) chooseRecord(title string, chosen func(*record.Record)) {
	records := p.file.records()
	if len(records) == 1 {
		chosen(&records[0])
		return
	}
	options := make([]kit.Option, len(records))
	for i := range records {
		r := &records[i]
		options[i] = kit.Option{Name: r.Ref().String(), Effect: accountOf(r), Do: func() { chosen(r) }}
	}
	kit.Choose(title, chooseOne, options)
}

const chooseOne = "Choose one, or press its number."
