package insights

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// A card lists this many rows until it is asked for the rest.
const shortList = 6

func nothingYet(text string) []fyne.CanvasObject {
	return []fyne.CanvasObject{kit.Paragraph(text, look.Quiet)}
}

func (v *managerView) ages() []fyne.CanvasObject {
	b := v.report.Backlog
	if b.Oldest == nil {
		return nothingYet("No case is waiting. A check opens one when it has a high or hold flag, or is referred.")
	}
	most := 0
	for _, band := range b.Ages {
		most = max(most, band.Cases)
	}
	columns := grid{{Width: 100}, {Width: 60, Share: 1}, {Width: 44, Numeric: true}, {Width: 80, Numeric: true}}
	var rows []fyne.CanvasObject
	for _, band := range b.Ages {
		bar := stackedBar(most,
			part{band.Open, look.Against}, part{band.Taken, look.Accent}, part{band.AwaitingID, look.Slate})
		var overdue string
		if band.Overdue > 0 {
			overdue = words.Number(band.Overdue) + " overdue"
		}
		rows = append(rows, columns.row(nil, kit.NewText(band.Name, look.Body), bar, count(band.Cases, look.Ink),
			kit.NewText(overdue, look.Body.In(look.Red)).Right()))
	}
	state := func(n int, name string, colour look.Colour, query queue.Query) fyne.CanvasObject {
		return pressable(key(words.Number(n)+" "+name, colour), v.toCases(words.Capital(name), query))
	}
	only := func(s queue.State) queue.Query { return queue.Query{States: []queue.State{s}} }
	number := answer.CaseNumber(b.Oldest.Case)
	oldest := kit.NewText("The oldest is case "+number+", at "+report.Span(b.Oldest.Hours), look.Body.In(look.Accent))
	return []fyne.CanvasObject{
		kit.Flow(look.Tight,
			state(b.Open, "not taken", look.Against, only(queue.Open)),
			state(b.Taken, "taken", look.Accent, only(queue.Taken)),
			state(b.AwaitingID, "waiting for more ID", look.Slate, only(queue.AwaitingID)),
			state(b.Overdue, "overdue", look.Clear, queue.Query{Overdue: true})),
		kit.Column(0, rows...),
		kit.Row(0, pressable(kit.Row(0, oldest), v.toCases("Case "+number, queue.Query{States: unclosed, Number: number}))),
	}
}

func (v *managerView) owners() []fyne.CanvasObject {
	owners := v.report.Backlog.Owners
	if len(owners) == 0 {
		return nothingYet("Nobody has a case.")
	}
	columns := grid{
		{Title: "Owner", Width: 110, Share: 1}, number("Cases", 60), number("Waiting for ID", 96), number("Overdue", 68),
		number("Oldest", 84),
	}
	return columns.list(len(owners), func(i int) fyne.CanvasObject {
		o := &owners[i]
		query := queue.Query{States: unclosed, Owner: o.Name}
		if o.Name == "" {
			query.States = []queue.State{queue.Open}
		}
		return columns.row(v.toCases(words.Join("The backlog", o.Title()), query),
			kit.NewText(o.Title(), look.Body.In(look.Accent)), count(o.Cases, look.Ink), count(o.AwaitingID, look.Ink),
			count(o.Overdue, look.Red), kit.NewText(report.Span(o.OldestHours), look.Body).Right())
	})
}

func (v *managerView) flags() []fyne.CanvasObject {
	closed := v.report.Closed
	if closed.Cases == 0 {
		return nothingYet("No case was closed in this period. Each one that is confirmed or cleared counts here.")
	}
	columns := grid{
		{Title: "Flag", Width: 130, Share: 1}, number("Confirmed", 68), number("Cleared", 56), number("More ID", 56),
		number("Proved right", 116),
	}
	flags := append([]report.Flag{{Findings: closed.Findings}}, closed.Flags...)
	list := columns.list(len(flags), func(i int) fyne.CanvasObject {
		f, name, proved := &flags[i], "All cases", look.Strong
		if f.Code != "" {
			name = pointOf(insights.Flag, f.Code).Name
		}
		if f.Right == nil {
			proved = look.Quiet
		}
		return columns.row(v.toClosed(words.Join("Closed", name), f.Code), kit.NewText(name, look.Body.In(look.Accent)),
			count(f.Confirmed, look.Ink), count(f.Cleared, look.Ink), count(f.AskedForID, look.Ink),
			kit.NewText(f.Proved(), proved).Right())
	})
	return append(list, kit.Paragraph(report.FlagsMeaning, look.Caption))
}

func (v *managerView) declines() []fyne.CanvasObject {
	d := v.report.Declines
	if d.Applications == 0 {
		return nothingYet("No application was checked in this period. Practice checks are never counted here.")
	}
	columns := grid{
		{Title: "Risk", Width: 64}, {Width: 60, Share: 1}, number("Declined", 58), number("Opened", 54), number("Other", 44),
		number("No outcome", 78),
	}
	row := func(name string, style look.Type, o report.Outcomes) fyne.CanvasObject {
		other := o.Withdrawn + o.InError
		bar := stackedBar(o.Applications,
			part{o.Declined, look.Coral}, part{o.Opened, look.Accent}, part{other, look.Sky}, part{o.NoOutcome, look.Slate})
		return columns.row(nil, kit.NewText(name, style), bar,
			count(o.Declined, look.Ink), count(o.Opened, look.Ink), count(other, look.Ink), count(o.NoOutcome, look.Ink))
	}
	rows := []fyne.CanvasObject{columns.head(), kit.Rule(), row("All", look.Strong, d.Outcomes)}
	for _, r := range d.Risks {
		rows = append(rows, row(pointOf(insights.Risk, string(r.Risk)).Name, look.Body, r.Outcomes))
	}
	return []fyne.CanvasObject{
		kit.Column(0, rows...),
		kit.Flow(look.Gap, key("Declined", look.Coral), key("Opened", look.Accent),
			key("Withdrawn or an error", look.Sky), key("No outcome recorded", look.Slate)),
	}
}

func (v *managerView) money() []fyne.CanvasObject {
	m := v.report.Money
	return []fyne.CanvasObject{kit.Paragraph(m.Summary(), look.Lead), kit.Paragraph(m.Meaning(), look.Caption)}
}

func (v *managerView) disputes() []fyne.CanvasObject {
	d := v.report.Disputes
	if len(d.Nearest) == 0 {
		return nothingYet(fmt.Sprintf("No dispute is overdue or due within %d days.", report.SoonDays))
	}
	var pressed func()
	task := look.Body
	if v.session.May(app.FindConsumers.UseCase) {
		pressed, task = v.showDisputes, task.In(look.Accent)
	}
	columns := grid{{Title: "To do", Width: 170, Share: 1}, {Title: "Bank", Width: 110, Share: 1}, number("Due", 150)}
	list := columns.list(len(d.Nearest), func(i int) fyne.CanvasObject {
		near := &d.Nearest[i]
		due := kit.NewText(words.ShortDate(string(near.Due)), look.Body)
		if near.Overdue {
			due = kit.NewText("Overdue: "+words.ShortDate(string(near.Due)), look.Strong.In(look.Red))
		}
		return columns.row(pressed, kit.NewText(near.Next.Words(), task), kit.NewText(near.Bank, look.Body), due.Right())
	})
	if more := d.Overdue + d.DueSoon - len(d.Nearest); more > 0 {
		list = append(list, kit.NewText("And "+words.Number(more)+" more, which are due no sooner", look.Caption))
	}
	return list
}
