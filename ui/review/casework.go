package review

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/casework/colleague"
	"namesake/app/casework/queue"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

// shownCase returns the case of what is on show, if it has one, even where that can only be read.
func (p *filePanel) shownCase() *queue.Case {
	if p.current.file == nil {
		return nil
	}
	c := p.current.file.Case
	// A ring that has no case yet is read through its first application, whose case is not the ring's.
	if c == nil || p.ring != nil && !c.IsRing && c.ID != p.ring.Case {
		return nil
	}
	return c
}

func (p *filePanel) isOpenToWork() bool {
	c := p.workable()
	return c != nil && c.State != queue.Closed
}

func (p *filePanel) canWait() bool { return p.isOpenToWork() && !p.workable().IsRing }

// caseworkLines say what the case waits for, and offer what else can be done with it.
func (p *filePanel) caseworkLines() (lines []fyne.CanvasObject) {
	c := p.shownCase()
	if c == nil {
		return nil
	}
	if c.Wanted != nil {
		sign := result.Sign{Word: "More ID", Icon: look.IconClock, Tone: look.Caution}
		said := "Back with " + c.Owner + " after " + words.ShortDate(c.Wanted.Until) + ". Asked for: " + c.Wanted.Ask
		lines = append(lines, result.Note(sign, words.Shorten(said, 240)))
	}
	var chips []fyne.CanvasObject
	if p.isOpenToWork() {
		chips = append(chips, chip("Assign", "H", look.Accent, p.assign),
			chip(cmp.Or(c.Deadline(time.Now()), "Due date"), "B", cmp.Or(deadlineInk(c), look.Accent), p.setDue))
	}
	if p.canWait() {
		label := map[bool]string{false: "Wait for ID", true: "Stop waiting"}[c.Wanted != nil]
		chips = append(chips, chip(label, "M", look.Accent, p.waitOrResume))
	}
	if n := len(c.Attachments); n > 0 || p.notable() != nil {
		chips = append(chips, chip(countOr(n, "document", "Attach"), "V", look.Accent, p.showAttachments))
	}
	if n := len(c.Links); n > 0 || p.notable() != nil {
		chips = append(chips, chip(countOr(n, "link", "Link"), "L", look.Accent, p.showLinkedCases))
	}
	if len(chips) > 0 {
		lines = append(lines, kit.Flow(look.Tight, chips...))
	}
	return lines
}

func countOr(n int, noun, ifNone string) string {
	if n == 0 {
		return ifNone
	}
	return words.Count(n, noun)
}

// chip is a small button that says how something stands.
func chip(label, key string, ink look.Colour, pressed func()) fyne.CanvasObject {
	face := kit.Row(look.Near-2, kit.NewText(label, look.Label.In(ink)), kit.NewText(key, look.Caption))
	return kit.SmallButton(face, pressed)
}

// deadlineInk is zero unless the case is overdue or due soon.
func deadlineInk(c *queue.Case) (none look.Colour) {
	switch now := time.Now(); {
	case c.IsOverdue(now):
		return look.Danger.Ink
	case c.IsDueSoon(now):
		return look.Caution.Ink
	}
	return none
}

func (p *filePanel) assign() {
	if !p.isOpenToWork() {
		return
	}
	id, job := p.workable().ID, new(session.Job)
	session.Run(p.current.session, job, func(ctx context.Context, desk screenDesk) ([]colleague.Colleague, error) {
		return desk.Colleagues(ctx, id)
	}, func(colleagues []colleague.Colleague, err error) {
		p.report(err)
		if c := p.shownCase(); err == nil && c != nil && c.ID == id {
			p.askColleague(c, colleagues)
		}
	})
	job.Catch()
}

func (p *filePanel) askColleague(c *queue.Case, colleagues []colleague.Colleague) {
	const mostChoices = 5
	var names []string
	var choices []kit.Choice
	for _, one := range colleagues {
		names = append(names, one.User)
		choices = append(choices, kit.Choice{Name: words.Join(one.User, one.Bank)})
	}
	chosen := max(0, slices.IndexFunc(names, func(name string) bool { return name != c.Owner }))
	prompt := kit.Prompt{
		Title: "Assign the case", Label: "Note, if any", Action: "Assign",
		Detail: "These people can work this case. Someone new is offered once they have a token, or have opened Review.",
	}
	if len(names) <= mostChoices {
		prompt.Choices, prompt.Chosen = choices, &chosen
	} else {
		list := kit.NewSelect(names, names[chosen], func(name string) { chosen = slices.Index(names, name) })
		prompt.Switches, prompt.First = []fyne.CanvasObject{kit.Labelled("Colleague", list)}, list
	}
	p.changeWithNote(prompt, func() queue.Change { return queue.Change{Action: queue.Assign, To: names[chosen]} })
}

func (p *filePanel) setDue() {
	if !p.isOpenToWork() {
		return
	}
	detail := "Type a date, a weekday, or a number of days from now."
	if due := p.workable().Due; due != "" {
		detail = "It is due on " + words.Date(due) + ". " + detail + " An empty box clears the date."
	}
	kit.Prompt{
		Title: "Set the due date", Detail: detail, Label: "Due", Action: "Set",
		Submit: func(typed string, done func(error)) {
			change := queue.Change{Action: queue.SetDue}
			if typed == "" && p.shownCase() != nil && p.shownCase().Due == "" {
				done(nil)
				return
			}
			p.changeWithDay(change, typed, done)
		},
	}.Show()
}

// changeWithDay makes a change with a day as it was typed, or with none.
func (p *filePanel) changeWithDay(change queue.Change, typed string, done func(error)) {
	var err error
	if typed != "" {
		change.Day, err = queue.ReadDay(typed, time.Now())
	}
	if err != nil {
		done(err)
		return
	}
	p.changeShown(change, done)
}

func (p *filePanel) waitOrResume() {
	if !p.canWait() {
		return
	}
	if c := p.workable(); c.Wanted != nil {
		p.changeWithNote(kit.Prompt{
			Title: "Stop waiting for more ID", Label: "Note, if any", Action: "Stop waiting",
			Detail: "The case goes back to " + c.Owner + ", and the officer is no longer asked for more ID.",
		}, func() queue.Change { return queue.Change{Action: queue.Resume} })
		return
	}
	until := ""
	kit.Prompt{
		Title: "Wait for more ID", Label: "What should the officer ask for?", Action: "Wait", Long: true,
		Detail: "Any hold stands. The case leaves your list until the day has passed, or the applicant is checked " +
			"or referred again. The officer reads your words as they are, so name no other bank's customer.",
		IfEmpty: "Say what the officer should ask for.", TextFirst: true,
		Fields: []kit.Field{{
			Label: "Wait until (a date, a weekday or a number of days)", Text: &until,
			Hint: strconv.Itoa(queue.UsualWaitDays) + " days from now",
		}},
		Submit: func(ask string, done func(error)) {
			p.changeWithDay(queue.Change{Action: queue.Wait, Note: ask}, until, func(err error) {
				done(err)
				if err == nil {
					p.closed()
				}
			})
		},
	}.Show()
}
