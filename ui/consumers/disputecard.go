package consumers

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/rights/calendar"
	"namesake/app/rights/dispute"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// disputeCard shows a dispute whole. The screen's keys act on the first.
func (p *filePane) disputeCard(d *dispute.Dispute, first bool) fyne.CanvasObject {
	title := kit.Column(0, kit.Header("Dispute of "+d.Record.String()),
		kit.NewText(words.Join(d.State.Words(), "Received "+shortDay(d.Received)), look.Caption))
	parts := []fyne.CanvasObject{title}
	if d.Due != "" {
		sign := dueSign(d.Due, calendar.Today())
		parts = append(parts, kit.Notice(sign.Tone, sign.Icon, whatNext(d)))
	}
	parts = append(parts, p.disputeButtons(d, first))
	for _, said := range [][2]string{
		{"What the consumer says is wrong", d.Reason}, {"Their statement, which banks are shown", d.Statement},
		{"What is missing", d.Missing},
	} {
		if said[1] != "" {
			parts = append(parts, kit.Labelled(said[0], kit.Paragraph(said[1], look.Body)))
		}
	}
	return card(append(parts, deadlines(d), history(d), kit.NewText("Dispute ID "+d.ID, look.Caption))...)
}

func whatNext(d *dispute.Dispute) string {
	day := words.Date(string(d.Due))
	switch {
	case d.Overdue:
		return d.Next.Words() + " now. It was due on " + day + "."
	case d.Next == dispute.Finish:
		return d.Next.Words() + " by " + day + ". If the record is not verified by then, it is deleted."
	}
	return d.Next.Words() + " by " + day + "."
}

func (p *filePane) disputeButtons(d *dispute.Dispute, first bool) fyne.CanvasObject {
	buttons := kit.Flow(look.Near)
	add := func(label, key string, isNext bool, pressed func()) {
		style := kit.Secondary
		if !first {
			key = ""
		} else if isNext {
			style = kit.Primary
		}
		buttons.Add(kit.Button(style, label, key, pressed))
	}
	if len(d.Letters()) > 0 {
		add("Print the letter", "Ctrl+L", d.Due != "", func() { p.chooseLetter(d) })
	}
	if len(d.Steps()) > 0 {
		add("Record a step", "Ctrl+N", d.State == dispute.Open, func() { p.chooseStep(d) })
	}
	return buttons
}

func deadlines(d *dispute.Dispute) fyne.CanvasObject {
	table := kit.Table{{Title: "Deadline", Width: 150, Share: 3}, {Title: "Last day", Width: 90, Share: 1}, {Width: 180}}
	rows := []fyne.CanvasObject{table.Head()}
	for _, deadline := range d.Deadlines {
		var standing fyne.CanvasObject
		switch {
		case deadline.Met == "":
			standing = kit.Row(0, dueSign(deadline.Due, calendar.Today()).Badge())
		case deadline.Duty == dispute.Finish && d.State == dispute.Unverified:
			standing = kit.NewText("No answer came", look.Quiet)
		case deadline.Met > deadline.Due:
			standing = kit.NewText("Done late, "+shortDay(deadline.Met), look.Body.In(look.Red))
		default:
			standing = kit.NewText("Done "+shortDay(deadline.Met), look.Quiet)
		}
		duty := kit.Paragraph(deadline.Duty.Words(), look.Body)
		rows = append(rows, table.Row(duty, kit.NewText(shortDay(deadline.Due), look.Body), standing))
	}
	return kit.Ruled(rows...)
}

func history(d *dispute.Dispute) fyne.CanvasObject {
	table := kit.Table{{Title: "Steps, latest first", Width: 160, Share: 1}, {Width: 180}}
	rows := []fyne.CanvasObject{table.Head()}
	for _, event := range slices.Backward(d.History) {
		what := kit.Column(0, kit.Paragraph(event.Step.Words(), look.Body))
		if event.Text != "" && event.Text != d.Reason && event.Text != d.Statement {
			what.Add(kit.Paragraph(event.Text, look.Quiet))
		}
		when := kit.NewText(words.Join(words.ShortDay(event.At.Local()), event.By), look.Quiet).Lines(2)
		rows = append(rows, table.Row(what, when))
	}
	return kit.Ruled(rows...)
}
