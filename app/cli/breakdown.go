package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"namesake/matching/answer"
	"namesake/matching/describe"
)

const columnGap = "  "

// breakdown says how each field agrees, and adds the arithmetic if that was asked for.
func (p *page) breakdown(person *answer.Candidate) {
	p.fields(person)
	if (p.full || p.arithmetic) && !person.Withheld {
		p.ledger(person)
	}
}

// fields adds what differs and then what agrees. Values that would be cut short go on lines of their own.
func (p *page) fields(person *answer.Candidate) {
	const titleWidth, alikeWidth, leastForValues = 12, 5, 12
	sections := describe.Fields(person)
	agreementWidth, tellsWidth := len(describe.AgreementTitle), len(describe.TellsTitle)
	for _, section := range sections {
		for _, row := range section.Rows {
			agreementWidth, tellsWidth = max(agreementWidth, len(row.Agreement)), max(tellsWidth, len(row.Tells))
		}
	}
	indent := strings.Repeat(" ", detailIndent)
	room := p.width - detailIndent - titleWidth - agreementWidth - alikeWidth - tellsWidth - 4*len(columnGap)
	lay := func(agreement, alike string) string {
		return columnGap + cell(agreement, agreementWidth) + fmt.Sprintf("%s%*s%[1]s", columnGap, alikeWidth, alike)
	}
	for _, section := range sections {
		p.line()
		heading := lay(describe.AgreementTitle, describe.AlikeTitle) + cell(describe.TellsTitle, tellsWidth)
		if room >= leastForValues {
			heading += columnGap + "Typed / on file"
		}
		p.line(indent, p.paint(bold, cell(section.Title, titleWidth)), p.paint(faint, heading))
		for _, row := range section.Rows {
			color := map[bool]style{true: yellow}[row.Against]
			line := indent + cell(row.Title, titleWidth) + lay(row.Agreement, row.Alike) +
				p.paint(color, cell(row.Tells, tellsWidth))
			if values := oneLine(bothValues(&row)); uniseg.StringWidth(values) <= room {
				p.line(line, columnGap, values)
			} else {
				p.line(line)
				p.paragraph(detailIndent+titleWidth+len(columnGap), faint, values)
			}
		}
	}
}

// bothValues writes what was typed, and what is on file if that is shown and is written otherwise.
func bothValues(row *describe.Row) string {
	if row.OnFile == "" || row.Level == "same" && strings.EqualFold(row.Applicant, row.OnFile) {
		return row.Applicant
	}
	return cmp.Or(row.Applicant, "–") + " / " + row.OnFile
}

func (p *page) ledger(person *answer.Candidate) {
	const titleWidth, weightWidth, widestNote = 21, 7, 56
	ledger := answer.LedgerOf(person)
	noteWidth := min(p.width-detailIndent-titleWidth-weightWidth-len(columnGap), widestNote)
	lay := func(title, note string) string {
		return strings.Repeat(" ", detailIndent) + cell(title, titleWidth) + columnGap + cell(note, noteWidth)
	}
	signed := func(weight float64) string { return fmt.Sprintf("%+*.*f", weightWidth, ledger.Decimals, weight) }
	p.line()
	p.paragraph(detailIndent, bold, describe.ArithmeticTitle)
	p.paragraph(detailIndent, faint, describe.Arithmetic(person))
	for _, line := range ledger.Entries {
		color := map[int]style{-1: red, 0: faint, 1: green}[cmp.Compare(line.Weight, 0)]
		p.line(lay(line.Title, describe.Line(person, &line)), p.paint(color, signed(line.Weight)))
	}
	p.line(p.paint(bold, lay("Total", describe.Likelihood(person))+signed(ledger.Total)))
}
