package recent

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/check/recent"
	"namesake/app/files/evidence"
	"namesake/app/logs/inquiry"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/parties"
	"namesake/ui/printing"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// openCheck is the chosen check's answer as it was, under what can be done about it.
type openCheck struct {
	shell *shell.Shell
	// onChanged is called once an outcome is recorded, and goTo opens another check.
	onChanged func()
	goTo      func(id string)

	job session.Job
	// line is the chosen row, and inquiry its check once that has been read.
	line    recent.Check
	inquiry *inquiry.Inquiry
	// party is the place of the party whose answer is shown.
	party int

	content, answer fyne.CanvasObject
	head, message   kit.Slot
	view            *parties.View
}

func newOpenCheck(sh *shell.Shell) *openCheck {
	o := &openCheck{shell: sh, head: kit.NewSlot(), message: kit.NewSlot(), view: parties.NewView()}
	o.answer = kit.Column(look.Near, o.head.Container, kit.Grow(1, o.view.Content))
	o.content = kit.Layers(o.answer, o.message.Container)
	o.view.OnParty = func(place int) {
		o.party = place
		o.drawHead()
	}
	o.show(nil)
	return o
}

func (o *openCheck) show(line *recent.Check) {
	switch {
	case line == nil:
		o.job.Drop()
		o.line = recent.Check{}
		o.say(kit.Empty(look.Neutral, look.IconClock, "Choose a check",
			"You will see its answer as it was. You can then correct a typo, record what the bank did, or print it again."))
	case line.ID == o.line.ID && o.inquiry != nil:
		o.line = *line
		o.drawHead()
	default:
		o.line, o.inquiry = *line, nil
		o.read(line.ID)
	}
}

func (o *openCheck) read(id string) {
	s := o.shell.Session
	session.Run(s, &o.job, func(ctx context.Context, desk screenDesk) (*inquiry.Inquiry, error) {
		return desk.Inquiry(ctx, id)
	}, func(in *inquiry.Inquiry, err error) {
		if err != nil {
			o.say(kit.Trouble("This check cannot be read", err))
			return
		}
		o.inquiry, o.party = in, 0
		o.message.Set()
		o.drawHead()
		o.view.Set(&in.Answer)
		kit.Show(o.answer, true)
	})
	s.IfSlow(&o.job, typingPause, func() { o.say(kit.Empty(look.Neutral, look.IconClock, "Opening the check…", "")) })
	o.job.Catch()
}

// say shows a message in place of an answer.
func (o *openCheck) say(message fyne.CanvasObject) {
	o.inquiry = nil
	o.view.Set(nil)
	kit.Show(o.answer, false)
	o.message.Set(kit.Panel(message))
}

func (o *openCheck) drawHead() {
	line, form := &o.line, o.inquiry.Applicants()[o.party].Identity
	form.Names, form.Companies = nil, nil // The title has the name.
	title := kit.Row(look.Near, kit.Grow(1, kit.NewText(line.Name, look.Title)))
	if line.Outcome != "" {
		title.Add(outcomeSign(line.Outcome).Badge())
	}
	typed := words.Join(append(form.Who(), form.Details()...)...)
	if all := o.inquiry.Parties; len(all) > 0 {
		typed = words.Join(all[o.party].Name, typed)
	}
	made := words.Join("Checked by "+line.Officer+" on "+words.Moment(line.At.Local()),
		words.Labelled("Case:", strings.ToLower(line.CaseStanding)))
	about := kit.Column(0, title, kit.NewText(words.Capital(typed), look.Body), kit.NewText(made, look.Caption))
	head := kit.Column(look.Near-2, about, o.buttons())
	if o.isDeclined() {
		head.Add(o.notice().Bar())
	}
	o.head.Set(kit.Panel(kit.Pad(look.Gap, look.Near, head)))
}

func (o *openCheck) buttons() fyne.CanvasObject {
	row := kit.Row(look.Near)
	switch {
	case o.stands():
		weight := kit.Primary
		if o.isDeclined() { // The notice is then the next step.
			weight = kit.Secondary
		}
		row.Add(kit.Button(weight, "Outcome", "Ctrl+O", o.askOutcome))
		row.Add(kit.Button(kit.Secondary, "Correct", "Ctrl+E", o.correct))
	case o.line.CorrectedBy != "":
		row.Add(kit.Badge("Corrected", look.IconInfo, look.Caution))
		row.Add(kit.Button(kit.Primary, "See the correction", "Ctrl+G", o.follow))
	default:
		row.Add(kit.Badge("Practice, not an application", look.IconLesson, look.Caution))
	}
	row.Add(kit.Button(kit.Secondary, "Print", "Ctrl+P", o.print))
	if o.stands() && o.isLinked() {
		row.Add(kit.Button(kit.Plain, "Original", "", o.follow))
	}
	return row
}

func (o *openCheck) isShown() bool { return o.inquiry != nil }

// stands reports whether the check is an application that no correction has replaced.
func (o *openCheck) stands() bool {
	return o.isShown() && o.line.Kind != inquiry.Practice && o.line.CorrectedBy == ""
}

func (o *openCheck) isDeclined() bool { return o.stands() && o.line.Outcome == inquiry.Declined }

func (o *openCheck) notice() printing.Notice {
	return printing.Notice{Session: o.shell.Session, Inquiry: func() string { return o.line.ID }}
}

func (o *openCheck) isLinked() bool { return o.isShown() && o.line.CorrectedBy+o.line.Corrects != "" }

func (o *openCheck) follow() { o.goTo(cmp.Or(o.line.CorrectedBy, o.line.Corrects)) }

func (o *openCheck) correct() {
	if mistake := o.inquiry; mistake != nil {
		o.shell.Show("Check").OnCorrect(mistake)
	}
}

func (o *openCheck) askOutcome() {
	if o.isShown() {
		AskOutcome(o.shell.Session, o.line.ID, func(inquiry.Outcome) { o.onChanged() })
	}
}

func (o *openCheck) print() {
	id := o.line.ID
	printing.Ask(o.shell.Session, id, func(ctx context.Context, desk screenDesk) (*dossier.Dossier, error) {
		in, err := desk.Inquiry(ctx, id)
		if err != nil {
			return nil, err
		}
		return evidence.OfCheck(in), nil
	})
}
