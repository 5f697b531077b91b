package result

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Breakdown shows the arithmetic of a candidate's score: a row for each field, and their total.
func Breakdown(c *answer.Candidate) fyne.CanvasObject {
	ledger := answer.LedgerOf(c)
	title := kit.TableColumn{Title: "Field", Width: 80, Share: 0.3}
	values := kit.Table{
		{Title: "Typed", Width: 100, Share: 2},
		{Title: "On file", Width: 100, Share: 2},
		{Title: "Reads as", Width: 66, Share: 0.7},
	}
	bar := kit.TableColumn{Width: 46, Share: 1.5}
	weight := kit.TableColumn{Title: words.Capital(string(c.Unit)), Width: 40, Numeric: true}
	fields := kit.Table{title, values[0], values[1], values[2], bar, weight}
	notes := kit.Table{title, values.Merged(), bar, weight}

	rows := []fyne.CanvasObject{fields.Head()}
	for _, line := range ledger.Entries {
		name := kit.NewText(line.Title, look.Quiet)
		bar, weight := weightBar(ledger, line.Weight), kit.NewText(ledger.Signed(line.Weight), look.Body).Right()
		if line.Field.Field == "" {
			rows = append(rows, notes.Row(name, kit.Paragraph(line.Note, look.Caption), bar, weight))
			continue
		}
		typed, onFile := comparedValues(line.Field)
		rows = append(rows, fields.Row(name, typed, onFile, level(line.Field), bar, weight))
	}
	total := notes.Row(kit.NewText("Total", look.Strong), kit.Paragraph(meaning(c), look.Strong),
		weightBar(ledger, ledger.Total), kit.NewText(ledger.Signed(ledger.Total), look.Strong).Right())
	table := kit.Column(0, kit.Ruled(rows...), kit.Fill(look.Muted, 0), total)
	if c.Rival != "" {
		table.Objects = append(table.Objects, kit.Paragraph(
			"Weighed against the closest rival, "+c.Rival+". What both would share counts for little.", look.Caption))
	}
	return table
}

func meaning(c *answer.Candidate) string {
	if c.Unit == answer.Points {
		return "A score of " + answer.Score(c.Score, c.Unit) + " out of 1"
	}
	return answer.Score(c.Score, c.Unit) + " likely to be the applicant"
}

// At these levels, the characters that two values share are beside the point.
var unmarked = []string{
	"same", "nickname", "same_zip", "same_city", "same_state",
	"different", "different_sex", "generation_apart", "person_and_company",
}

func comparedValues(field answer.Field) (typed, onFile fyne.CanvasObject) {
	field = field.Shown()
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

func level(field answer.Field) fyne.CanvasObject {
	style := look.Caption
	if field.Weight < 0 {
		style = style.In(look.Amber)
	}
	return kit.NewText(words.Phrase(field.Level), style).Lines(2)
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
