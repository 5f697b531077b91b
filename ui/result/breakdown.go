package result

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Breakdown says in words how each of a candidate's fields agrees, with the arithmetic of the score one click away.
func Breakdown(c *answer.Candidate) fyne.CanvasObject {
	content, _ := breakdown(c, "")
	return content
}

func breakdown(c *answer.Candidate, key fyne.KeyName) (fyne.CanvasObject, *fold) {
	if c.Withheld {
		return fields(c), nil
	}
	folded := newFold(describe.ArithmeticTitle, key, func() fyne.CanvasObject { return arithmetic(c) })
	return kit.Column(look.Tight, fields(c), folded.Content), folded
}

// fields is a table for what differs and one for what agrees, each headed by its title in the first column.
func fields(c *answer.Candidate) fyne.CanvasObject {
	table := kit.Table{
		{Width: 84, Share: 0.1}, {Width: 90, Share: 1}, {Width: 90, Share: 1}, {Width: 32}, {Width: readingWidth, Share: 2},
	}
	label := func(title string) *kit.Text { return kit.NewText(title, look.Label) }
	// These stand side by side where there is room.
	reading := func(agreement, tells fyne.CanvasObject) fyne.CanvasObject {
		return kit.Pad(look.Tight, 0, kit.Grid(0, readingWidth+18, agreement, tells))
	}
	var sections []fyne.CanvasObject
	for _, section := range describe.Fields(c) {
		rows := []fyne.CanvasObject{table.Row(kit.NewText(section.Title, look.Strong),
			label(describe.TypedTitle), label(describe.OnFileTitle), label(describe.AlikeTitle).Right(),
			reading(label(describe.AgreementTitle), label(describe.TellsTitle)))}
		for _, row := range section.Rows {
			typed, onFile := comparedValues(row.Field)
			if c.Withheld && row.OnFile == "" {
				typed, onFile = kit.NewText(row.Applicant, look.Body).Lines(4), kit.NewText("withheld", look.Caption)
			}
			tells := look.Quiet
			if row.Against {
				tells = tells.In(look.Amber)
			}
			rows = append(rows, table.Row(kit.NewText(row.Title, look.Quiet), typed, onFile,
				kit.NewText(row.Alike, look.Caption).Right(),
				reading(kit.Paragraph(row.Agreement, look.Body), kit.Paragraph(row.Tells, tells))))
		}
		sections = append(sections, kit.Ruled(rows...))
	}
	return kit.Column(look.Gap, sections...)
}

const readingWidth = 116

// arithmetic has a row for each field and adjustment, and their total.
func arithmetic(c *answer.Candidate) fyne.CanvasObject {
	ledger := answer.LedgerOf(c)
	table := kit.Table{
		{Width: 130, Share: 0.2}, {Width: 130, Share: 2}, {Width: 60, Share: 2},
		{Title: words.Capital(string(c.Unit)), Width: 46, Numeric: true},
	}
	row := func(title, note string, weight float64, style look.Type) fyne.CanvasObject {
		return table.Row(kit.Paragraph(title, style), kit.Paragraph(note, style), weightBar(ledger, weight),
			kit.NewText(ledger.Signed(weight), style.In(look.Ink)).Right())
	}
	rows := []fyne.CanvasObject{table.Head()}
	for _, line := range ledger.Entries {
		rows = append(rows, row(line.Title, describe.Line(c, &line), line.Weight, look.Quiet))
	}
	return kit.Column(0, kit.Paragraph(describe.Arithmetic(c), look.Quiet), kit.Ruled(rows...), kit.Fill(look.Muted, 0),
		row("Total", describe.Likelihood(c), ledger.Total, look.Strong))
}

// At these levels, the characters that two values share are beside the point.
var unmarked = []string{
	"same", "nickname", "same_zip", "same_city", "same_state",
	"different", "different_sex", "generation_apart", "person_and_company",
}

func comparedValues(field answer.Field) (typed, onFile fyne.CanvasObject) {
	var inTyped, inOnFile []bool
	if !slices.Contains(unmarked, field.Level) {
		inTyped, inOnFile = differences(field.Applicant, field.OnFile)
	}
	value := func(text string, marked []bool) fyne.CanvasObject {
		if text == "" {
			return kit.NewText("–", look.Body.In(look.Faint))
		}
		return kit.NewText(text, look.Body).Lines(4).Mark(marked)
	}
	return value(field.Applicant, inTyped), value(field.OnFile, inOnFile)
}

// weightBar runs right from an axis for a weight in favor, and left for one against.
func weightBar(ledger answer.Ledger, weight float64) fyne.CanvasObject {
	const height, thickness = 18, 10
	least, greatest := ledger.Span()
	return kit.NewDrawing(0, height, func(p *kit.Pen) {
		scale := float64(p.Width-1) / cmp.Or(greatest-least, 1)
		axis, length := float32(math.Round(-least*scale)), float32(max(2, math.Round(math.Abs(weight)*scale)))
		switch {
		case weight > 0:
			p.Box(axis+1, (height-thickness)/2, length, thickness, 0, look.Accent)
		case weight < 0:
			p.Box(axis-length, (height-thickness)/2, length, thickness, 0, look.Against)
		}
		p.Box(axis, 0, 1, height, 0, look.Border)
	})
}
