package train

import (
	"cmp"
	"slices"

	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/fraud"
	"namesake/matching/normalise"
	"namesake/matching/words"
	"namesake/ui/look"
	"namesake/ui/result"
)

// party is a form in a lesson's story: a record, an earlier application or the applicant's.
type party struct {
	name, when string
	outcome    result.Sign
}

// partiesOf lists the records, and then the applications in the order in which they were made.
func partiesOf(run *lesson.Run) (parties []party) {
	for i := range run.Rows {
		if row := &run.Rows[i]; row.Name != "" {
			parties = append(parties, party{row.Name, historyInWords(row), verdictOf(row)})
		}
	}
	slices.SortFunc(parties, func(a, b party) int { return cmp.Compare(a.name, b.name) })
	for i := range run.Earlier {
		e := &run.Earlier[i]
		parties = append(parties, party{e.Name, daysAgoInWords(e.DaysAgo), outcomeOf(&e.Answer, e.Finding)})
	}
	if run.Forms[lesson.Scanned] != nil {
		scanned := result.Sign{Word: "Scanned", Icon: look.IconFile, Tone: look.Neutral}
		parties = append(parties, party{lesson.Scanned, "On the license", scanned})
	}
	return append(parties, party{lesson.Applicant, "Applies now", outcomeOf(&run.Trace.Answer, "")})
}

func historyInWords(row *lesson.Row) string {
	switch account := normalise.History(row.Written); {
	case account.Deceased:
		return "Has died"
	case account.FraudAlert:
		return "Has a fraud alert"
	case account.Frozen:
		return "Has a freeze"
	case account.Reason == normalise.Fraud:
		return "Closed for fraud"
	case account.IsAdverse():
		return "Closed, owing " + words.Dollars(account.OwedCents)
	}
	return "On file"
}

func verdictOf(row *lesson.Row) result.Sign {
	if !row.Step.Compared() {
		return result.VerdictSign(answer.Different)
	}
	return result.VerdictSign(row.Candidate.Verdict)
}

func daysAgoInWords(days int) string {
	if days == 0 {
		return "Earlier today"
	}
	return words.Count(days, "day") + " ago"
}

func outcomeOf(a *answer.Answer, finding fraud.FindingKind) result.Sign {
	stops := func(f answer.Flag) bool { return f.Level.Rank() >= answer.High.Rank() }
	switch {
	case a.Error != "":
		return result.Sign{Word: "Blank", Icon: look.IconUnsure, Tone: look.Neutral}
	case finding != "":
		return result.Sign{Word: findingTitles[finding], Icon: look.IconShield, Tone: look.Danger}
	case slices.ContainsFunc(a.Flags, stops):
		return result.Sign{Word: "Stopped", Icon: look.IconStop, Tone: look.Danger}
	}
	return result.Sign{Word: "Passed", Icon: look.IconDone, Tone: look.Good}
}

var findingTitles = map[fraud.FindingKind]string{"": "None", fraud.Confirmed: "Fraud", fraud.Impostor: "Impostor"}

// drawParties sets some columns of every form side by side, marks the values that the applicant shares, and returns
// its height.
func drawParties(b board, run *lesson.Run, columns []string) float32 {
	const head, rowHeight, nameLeft, valuesLeft, outcomeWidth = 22, 40, 38, 224, 116
	cell := (b.width - valuesLeft - outcomeWidth) / float32(len(columns))
	b.text(look.Tight, head/2-2, valuesLeft, "Blue is shared with the applicant", look.Caption)
	for i, column := range columns {
		b.text(valuesLeft+float32(i)*cell+look.Near, head/2-2, cell, answer.Title(column), aside)
	}
	y := float32(head)
	for _, p := range partiesOf(run) {
		form, middle, style := run.Forms[p.name], y+rowHeight/2.0, medium
		var c compare.Comparison
		if p.name == lesson.Applicant {
			style = mediumBold
			b.box(0, y, b.width, rowHeight, look.ControlRadius, look.Inset)
			b.icon(look.Near+1, middle, 16, look.IconNext, look.Accent)
		} else {
			c = run.Compare(p.name)
			b.letter(look.Tight, middle, words.Capital(p.name[:1]), false)
		}
		b.fitted(nameLeft, middle-8, valuesLeft-nameLeft, cmp.Or(form["company"], form["name"]), mediumBold)
		b.text(nameLeft, middle+9, valuesLeft-nameLeft, p.when, look.Caption)
		for i, column := range columns {
			field, _ := compare.FieldNamed(column) // A test holds every lesson's columns to be fields.
			drawValue(b, valuesLeft+float32(i)*cell, middle, cell-look.Tight, form[column], style, c[field].Level)
		}
		b.badge(b.width-look.Near, middle, p.outcome)
		y += rowHeight
	}
	return y
}

// drawValue fills the box of a value that is the applicant's too, and outlines that of one a slip away.
func drawValue(b board, x, middle, width float32, text string, style look.Type, level compare.Level) {
	const height = badgeHeight
	style = fitting(text, width-2*look.Near, style)
	used := min(width, style.Measure(text).Width+2*look.Near)
	switch level {
	case compare.Same:
		b.box(x, middle-height/2.0, used, height, look.ControlRadius, look.Accent)
		style = style.In(look.OnSolid)
	case compare.OneTypo, compare.Similar, compare.DayMonthSwapped:
		b.edgedBox(x, middle-height/2.0, used, height, look.AccentWash, look.Accent)
		style = style.In(look.Accent)
	}
	b.text(x+look.Near, middle, width-2*look.Near, text, style)
}
