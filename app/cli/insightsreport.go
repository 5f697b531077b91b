package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/matching/answer"
	"namesake/matching/words"
)

// report prints a manager's figures, and fails if any is missing.
func (s *shell) report(ctx context.Context, desk analyst, q *insights.Question, bank string) error {
	request := report.Request{Days: q.Days, From: q.From, To: q.To, Zone: q.Zone, Bank: bank, Practice: q.Practice}
	made, err := desk.Report(ctx, request)
	if err != nil {
		return err
	}
	if s.json {
		err = s.printJSON(made)
	} else {
		err = reportPage{newPage(s.stdout, false), &made}.print(periodOf(q))
	}
	if err != nil || len(made.Failures) == 0 {
		return err
	}
	missing := slices.Sorted(maps.Keys(made.Failures))
	return fmt.Errorf("could not work out %s: %s", words.List(missing), made.Failures[missing[0]])
}

func periodOf(q *insights.Question) string {
	switch {
	case q.Days == 1:
		return "today"
	case q.Days > 0:
		return "the last " + words.Count(q.Days, "day")
	}
	from, to := words.Labelled("from", words.ShortDate(q.From)), words.Labelled("to", words.ShortDate(q.To))
	return cmp.Or(words.JoinWith(" ", from, to), "all time")
}

type reportPage struct {
	*page
	*report.Report
}

const reportIndent = 2

func (p reportPage) print(period string) error {
	var checks string
	if p.Count != nil {
		checks = words.Count(*p.Count, "check")
	}
	p.paragraph(0, bold, words.Join(cmp.Or(p.Bank, "All banks"), period, checks))
	for _, caveat := range p.Caveats {
		p.paragraph(0, yellow, caveat)
	}
	p.section("Backlog, now", report.OfBacklog, p.backlog)
	p.section("Time to close, "+period, report.OfClosed, p.timeToClose)
	p.section("How often each flag proved right, "+period, report.OfClosed, p.flags)
	p.section("Declines, "+period, report.OfDeclines, p.declines)
	p.section("Money at stake, now", report.OfMoney, p.money)
	p.section("Disputes, now", report.OfDisputes, p.disputes)
	return p.flush()
}

func (p reportPage) section(title, figure string, body func()) {
	p.line()
	p.line(p.paint(bold, title))
	if why, failed := p.Failures[figure]; failed {
		p.paragraph(reportIndent, red, "Could not be worked out: "+why)
		return
	}
	body()
}

func (p reportPage) say(format string, args ...any) {
	p.paragraph(reportIndent, plain, fmt.Sprintf(format, args...))
}

// table has a column of names, and then figures, which are aligned right. Its first row is the titles.
func (p reportPage) table(rows [][]string) {
	const nameWidth, leastWidth = 24, 5
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], len([]rune(text)), leastWidth)
		}
	}
	look := faint
	for _, row := range rows {
		cells := []string{strings.Repeat(" ", reportIndent) + cell(row[0], nameWidth)}
		for i := 1; i < len(row); i++ {
			cells = append(cells, fmt.Sprintf("%*s", widths[i], row[i]))
		}
		p.line(p.paint(look, strings.Join(cells, "  ")))
		look = plain
	}
}

func countsRow(name string, counts ...int) []string {
	row := []string{name}
	for _, count := range counts {
		row = append(row, words.Number(count))
	}
	return row
}

func (p reportPage) backlog() {
	b := p.Backlog
	if b.Oldest == nil {
		p.say("Every case is closed.")
		return
	}
	p.say("%s. The oldest, case %s, has waited %s.",
		words.Count(b.Cases, "case"), answer.CaseNumber(b.Oldest.Case), report.Span(b.Oldest.Hours))
	loadRow := func(name string, l report.Load) []string {
		return countsRow(name, l.Cases, l.Open, l.Taken, l.AwaitingID, l.Overdue)
	}
	rows := [][]string{{"Age", "Cases", "Open", "Taken", "Awaiting ID", "Overdue"}}
	for _, band := range b.Ages {
		rows = append(rows, loadRow(band.Name, band.Load))
	}
	p.table(append(rows, loadRow("All", b.Load)))
	rows = [][]string{{"Owner", "Cases", "Open", "Taken", "Awaiting ID", "Overdue", "Oldest"}}
	for _, owner := range b.Owners {
		rows = append(rows, append(loadRow(owner.Title(), owner.Load), report.Span(owner.OldestHours)))
	}
	p.line()
	p.table(rows)
}

func (p reportPage) timeToClose() {
	if p.Closed.MedianHours == nil {
		p.say("No case was closed.")
		return
	}
	p.say("%s closed. The median is %s, and %s.",
		words.Count(p.Closed.Cases, "case"), report.Span(*p.Closed.MedianHours), p.Closed.Tail())
}

func (p reportPage) flags() {
	if p.Closed.Cases == 0 {
		p.say("No case was closed.")
		return
	}
	row := func(name string, f report.Findings) []string {
		return append(countsRow(name, f.Confirmed, f.Cleared, f.AskedForID), f.Proved())
	}
	rows := [][]string{{"Flag", "Confirmed", "Cleared", "Asked for ID", "Proved right"}}
	for _, flag := range p.Closed.Flags {
		rows = append(rows, row(flag.Code, flag.Findings))
	}
	p.table(append(rows, row("All cases", p.Closed.Findings)))
	p.paragraph(reportIndent, faint, report.FlagsMeaning)
}

func (p reportPage) declines() {
	if p.Declines.Applications == 0 {
		p.say("No application was checked.")
		return
	}
	row := func(name string, o report.Outcomes) []string {
		return countsRow(name, o.Applications, o.Declined, o.Opened, o.Withdrawn, o.InError, o.NoOutcome)
	}
	rows := [][]string{{"Risk", "Applications", "Declined", "Opened", "Withdrawn", "Error", "No outcome"}}
	for _, risk := range p.Declines.Risks {
		rows = append(rows, row(string(risk.Risk), risk.Outcomes))
	}
	p.table(append(rows, row("All", p.Declines.Outcomes)))
}

func (p reportPage) money() {
	p.say("%s", p.Money.Summary())
	p.paragraph(reportIndent, faint, p.Money.Meaning())
}

func (p reportPage) disputes() {
	d := p.Disputes
	p.say("%s overdue, and %s due within %d days, of %s pending.",
		words.Number(d.Overdue), words.Number(d.DueSoon), report.SoonDays, words.Number(d.Pending))
	for _, near := range d.Nearest {
		look, when := plain, "by "
		if near.Overdue {
			look, when = red, "overdue since "
		}
		task := near.Next.Words() + ", " + when + words.ShortDate(string(near.Due))
		p.paragraph(reportIndent, look, words.Join(task, near.Bank, near.Dispute))
	}
}
