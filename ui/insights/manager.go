package insights

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// managerView is the view that the screen opens on.
type managerView struct {
	*work
	shell       *shell.Shell
	scope       *scope
	cards       *container.Scroll
	body, inner kit.Slot

	report report.Report
	// period is that of the report, which the scope may have left by now.
	period period
}

func newManagerView(sh *shell.Shell, of *scope) *managerView {
	v := &managerView{work: newWork(sh.Session), shell: sh, scope: of, body: kit.NewSlot(), inner: kit.NewSlot()}
	v.cards = kit.Scroll(v.inner.Container)
	return v
}

func (v *managerView) load() {
	asked := v.scope.period()
	request := report.Request{Days: asked.days, Bank: v.scope.bank(), Zone: insights.ZoneOf(time.Local)}
	run(v.work, v.body, func(ctx context.Context, desk screenDesk) (report.Report, error) {
		return desk.Report(ctx, request)
	}, func(made report.Report) {
		v.report, v.period = made, asked
		v.scope.offerBanks(made.Banks)
		v.draw()
	})
}

func (v *managerView) draw() {
	const leastWidth = 520
	pair := func(left, right fyne.CanvasObject) fyne.CanvasObject {
		return kit.PanesOrStack(look.Gap, kit.Flex(leastWidth, 1, left), kit.Flex(leastWidth, 1, right))
	}
	var rows []fyne.CanvasObject
	for _, caveat := range v.report.Caveats {
		rows = append(rows, kit.Notice(look.Caution, look.IconCaution, caveat))
	}
	during := v.period.name
	rows = append(rows, v.headlines(),
		pair(v.card("Backlog by age", "Now", report.OfBacklog, v.ages),
			v.card("Backlog by owner", "Now", report.OfBacklog, v.owners)),
		pair(v.card("How often each flag proved right", during, report.OfClosed, v.flags),
			v.card("Declines by risk", during, report.OfDeclines, v.declines)),
		pair(v.card("Money at stake", "Now", report.OfMoney, v.money),
			v.card("Disputes near their deadline", "Now", report.OfDisputes, v.disputes)))
	v.inner.Set(kit.Column(look.Gap, rows...))
	v.body.Set(v.cards)
}

// card builds its body only if the figure was worked out.
func (v *managerView) card(title, when, of string, body func() []fyne.CanvasObject) fyne.CanvasObject {
	content := []fyne.CanvasObject{kit.Header(title, kit.NewText(when, look.Caption))}
	if why, failed := v.report.Failures[of]; failed {
		content = append(content, kit.Failure("Not worked out", errors.New(why)))
	} else {
		content = append(content, body()...)
	}
	return kit.Panel(kit.Pad(look.Margin, look.Gap, kit.Column(look.Near-2, content...)))
}

func (v *managerView) headlines() fyne.CanvasObject {
	var toConsumers func()
	if v.session.May(app.FindConsumers.UseCase) {
		toConsumers = v.showDisputes
	}
	tile := func(label, of string, build func() figure, pressed func()) fyne.CanvasObject {
		f := figure{value: "Unknown", remark: "It could not be worked out", alarm: look.Red}
		if _, failed := v.report.Failures[of]; !failed {
			f = build()
		}
		f.label = label
		return f.tile(pressed)
	}
	return kit.Panes(look.Gap,
		tile("Backlog", report.OfBacklog, v.backlogFigure, v.toCases("The backlog", queue.Query{States: unclosed})),
		tile("Median to close", report.OfClosed, v.closingFigure, v.toClosed("Cases closed", "")),
		tile("Declined", report.OfDeclines, v.declinesFigure, nil),
		tile("Money at stake", report.OfMoney, v.moneyFigure, nil),
		tile("Disputes due", report.OfDisputes, v.disputesFigure, toConsumers))
}

func (v *managerView) backlogFigure() figure {
	b := v.report.Backlog
	f := figure{value: words.Number(b.Cases), remark: "No case is waiting"}
	if b.Oldest != nil {
		f.remark = "The oldest has waited " + report.Span(b.Oldest.Hours)
	}
	if b.Overdue > 0 {
		f.remark, f.alarm = words.Number(b.Overdue)+" overdue; the oldest at "+report.Span(b.Oldest.Hours), look.Red
	}
	return f
}

func (v *managerView) closingFigure() figure {
	c := v.report.Closed
	if c.MedianHours == nil {
		return figure{value: "–", remark: "No case was closed in this period"}
	}
	return figure{value: report.Span(*c.MedianHours), remark: words.Count(c.Cases, "case") + "; " + c.Tail()}
}

func (v *managerView) declinesFigure() figure {
	switch d := v.report.Declines; {
	case d.Applications == 0:
		return figure{value: "–", remark: "No application in this period"}
	case d.NoOutcome == d.Applications:
		return figure{value: "–", remark: "No outcome is recorded for " + words.Count(d.Applications, "application")}
	default:
		return figure{
			value:  words.Number(d.Declined),
			remark: "Of " + words.Number(d.Applications) + "; " + words.Number(d.NoOutcome) + " with no outcome yet",
		}
	}
}

func (v *managerView) moneyFigure() figure {
	const centsInDollar = 100
	m := v.report.Money
	whole := (m.OwedCents + centsInDollar/2) / centsInDollar * centsInDollar
	remark := words.JoinWith(" ", "Unpaid", words.Labelled("at", m.OwedTo), "by the people in the backlog")
	return figure{value: words.Dollars(whole), remark: remark}
}

func (v *managerView) disputesFigure() figure {
	d := v.report.Disputes
	f := figure{value: words.Number(d.Overdue + d.DueSoon), remark: "Of " + words.Number(d.Pending) + " pending"}
	if d.Pending == 0 {
		f.remark = "No dispute is pending"
	}
	if d.Overdue > 0 {
		f.remark, f.alarm = words.Number(d.Overdue)+" of them overdue", look.Red
	}
	return f
}

var unclosed = []queue.State{queue.Open, queue.Taken, queue.AwaitingID}

// toCases returns what shows some of the report's cases on the Review screen, oldest first unless they say otherwise.
func (v *managerView) toCases(what string, query queue.Query) func() {
	query.Bank, query.Order = v.report.Bank, cmp.Or(query.Order, queue.OldestFirst)
	return func() { v.shell.Show("Review").OnCases(words.Join(what, query.Bank), query) }
}

// toClosed is toCases for those that were closed in the period, with a flag if one is given.
func (v *managerView) toClosed(what, flag string) func() {
	now := time.Now()
	since := time.Date(now.Year(), now.Month(), now.Day()+1-v.period.days, 0, 0, 0, 0, time.Local)
	query := queue.Query{ClosedSince: since, Flag: flag, Order: queue.NewestFirst}
	return v.toCases(words.Join(what, v.period.name), query)
}

func (v *managerView) showDisputes() { v.shell.Show("Consumers").OnDue() }
