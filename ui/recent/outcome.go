package recent

import (
	"context"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/app/logs/inquiry"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

var outcomeMeanings = map[inquiry.Outcome]string{
	inquiry.Opened:    "The bank opened the account.",
	inquiry.Declined:  "The bank said no.",
	inquiry.Withdrawn: "The applicant left, or no longer wants the account.",
	inquiry.InError:   "This check should not have been made. For a typo, use Correct.",
}

func outcomeSign(outcome inquiry.Outcome) result.Sign {
	switch outcome {
	case inquiry.Opened:
		return result.Sign{Word: outcome.String(), Icon: look.IconDone, Tone: look.Good}
	case inquiry.Declined:
		return result.Sign{Word: outcome.String(), Icon: look.IconStop, Tone: look.Caution}
	}
	return result.Sign{Word: outcome.String(), Icon: look.IconDifferent, Tone: look.Neutral}
}

// outcomeDialog offers each outcome as one press: a click, its digit, or the arrows and Enter.
type outcomeDialog struct {
	choices []*kit.Control
	failure kit.Slot
	job     session.Job
	hide    func()
}

// AskOutcome asks what the bank did with an application, and records it. It then calls done with the outcome in
// words, such as "Declined".
func AskOutcome(s *session.Session, inquiryID string, done func(said string)) {
	d := &outcomeDialog{failure: kit.NewSlot()}
	rows := []fyne.CanvasObject{kit.Paragraph("Choose one, or press its number. You can change it later.", look.Quiet)}
	for place, outcome := range inquiry.Outcomes {
		said := kit.Column(0, kit.NewText(outcome.String(), look.Strong), kit.Paragraph(outcomeMeanings[outcome], look.Quiet))
		face := kit.Row(look.Gap, kit.NewText(strconv.Itoa(place+1), look.Title), kit.Grow(1, said))
		choice := kit.Tile(face, func() { d.record(s, inquiryID, outcome, done) })
		choice.OnKey = func(key fyne.KeyName) bool { return d.key(place, key) }
		d.choices, rows = append(d.choices, choice), append(rows, choice)
	}
	d.hide = kit.Dialog("What did the bank do?", kit.DialogWidth, kit.Column(look.Near, rows...), d.failure.Container)
	kit.Focus(d.choices[0])
}

func (d *outcomeDialog) key(from int, key fyne.KeyName) (handled bool) {
	if place := slices.Index([]fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4}, key); place >= 0 {
		d.choices[place].OnPressed()
		return true
	}
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
	if step != 0 {
		kit.Focus(d.choices[(from+step+len(d.choices))%len(d.choices)])
	}
	return step != 0
}

func (d *outcomeDialog) record(s *session.Session, id string, outcome inquiry.Outcome, done func(said string)) {
	if d.job.Busy() {
		return
	}
	session.Run(s, &d.job, func(ctx context.Context, desk screenDesk) (inquiry.OutcomeReport, error) {
		return desk.RecordOutcome(ctx, id, outcome)
	}, func(_ inquiry.OutcomeReport, err error) {
		if err != nil {
			d.failure.Set(kit.Failure("Not done", err))
			return
		}
		d.hide()
		done(outcome.String())
	})
}
