package batch

import (
	"errors"

	"fyne.io/fyne/v2"

	"namesake/app/check/filecheck"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/parties"
	"namesake/ui/shell"
)

// answersPanel lists a run's answers, worst first, beside the one that is chosen.
type answersPanel struct {
	content fyne.CanvasObject
	state   *state
	// run is the one on show, or nil.
	run *run

	headline, logged        *kit.Text
	notice, totals, refusal kit.Slot
	save                    *kit.Control
	list                    *kit.List
	view                    *parties.View
	body                    fyne.CanvasObject
}

func newAnswersPanel(st *state) *answersPanel {
	const rowHeight = 54
	p := &answersPanel{
		state: st, view: parties.NewView(), notice: kit.NewSlot(), totals: kit.NewSlot(), refusal: kit.NewSlot(),
		headline: kit.NewText("", look.Heading), logged: kit.NewText("", look.Quiet).Lines(2),
	}
	p.list = kit.NewList(rowHeight, p.row, p.choose)
	p.save = kit.Button(kit.Primary, "Save for Excel", "Ctrl+S", p.askToSave)
	again := kit.Button(kit.Secondary, "Start over", "Ctrl+N", st.leaveResults)
	p.body = kit.Panes(look.Gap,
		kit.Flex(290, 1, kit.Panel(kit.Pad(look.Tight, look.Tight, p.list))),
		kit.Flex(480, 4, kit.Layers(p.view.Content, p.refusal.Container)))
	p.content = kit.Column(look.Near,
		kit.Row(look.Near, kit.Grow(1, kit.Column(0, p.headline, p.logged)), again, p.save),
		p.notice.Container, p.totals.Container, kit.Grow(1, p.body))
	return p
}

// show lists the answers of a run that has ended. Nil leaves nothing of the last one.
func (p *answersPanel) show(r *run) {
	p.list.Reset(0)
	p.view.Set(nil)
	p.refusal.Set()
	p.notice.Set()
	p.run = r
	if r == nil {
		return
	}
	p.headline.Set(r.headline(), look.Heading)
	p.logged.Set(r.whatIsLogged(), look.Quiet)
	if errors.Is(r.err, errStopped) {
		p.notice.Set(kit.Notice(look.Caution, look.IconCaution, "You canceled the check. "+r.whatIsLeft()))
	} else if r.err != nil {
		why := words.Capital(kit.Reworded(r.err.Error())) + ". "
		p.notice.Set(kit.Notice(look.Danger, look.IconWarning, why+r.whatIsLeft()))
	}
	p.totals.Set(totalsRow(r.results.totals(), func(standing filecheck.Standing) {
		p.list.Select(r.results.before(standing))
		kit.Focus(p.list)
	}))
	count := r.results.count()
	p.save.SetEnabled(count > 0)
	kit.Show(p.body, count > 0)
	p.list.Reset(count)
	p.list.Select(0)
}

func (p *answersPanel) row(place int) fyne.CanvasObject {
	if p.run == nil || place >= p.run.results.count() {
		return kit.Sized(0, 0)
	}
	e := p.run.results.at(place)
	return kit.Pad(look.Near+2, look.Near-2, kit.Column(0,
		kit.Row(look.Near, kit.Grow(1, kit.NewText(e.name, look.Strong)), badgeOf(e.standing)),
		kit.NewText(words.Join("Line "+words.Number(e.line), e.summary), look.Caption)))
}

func (p *answersPanel) choose(place int) {
	e := p.run.results.at(place)
	checked, err := p.run.results.open(e)
	if err == nil && checked.Answer.Error != "" {
		err = errors.New(checked.Answer.Error)
	}
	kit.Show(p.view.Content, err == nil)
	if err != nil {
		p.view.Set(nil)
		p.refusal.Set(kit.Panel(kit.Trouble("Line "+words.Number(e.line)+" was not checked", err)))
		return
	}
	p.refusal.Set()
	p.view.Set(&checked.Answer)
}

func (p *answersPanel) canSave() bool { return p.run != nil && p.run.results.count() > 0 }

func (p *answersPanel) askToSave() {
	r := p.run
	askToSave(p.state.session, r, func(path string, err error) {
		switch {
		case p.run != r:
		case err != nil:
			p.logged.Set(r.whatIsLogged()+" Not saved: "+kit.Reworded(err.Error())+".", look.Quiet.In(look.Red))
		default:
			p.logged.Set(r.whatIsLogged()+" Saved "+shell.ShortPath(path)+".", look.Quiet)
		}
	})
}

// key moves through the list for the arrows, and leaves the rest to the answer.
func (p *answersPanel) key(key fyne.KeyName) {
	if !p.list.Step(key) && p.view.Content.Visible() {
		p.view.Key(key)
	}
}
