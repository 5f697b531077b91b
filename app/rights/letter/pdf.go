package letter

import (
	"io"
	"slices"
	"time"

	"namesake/app/files/export"
	"namesake/app/files/typeset"
	"namesake/matching/words"
)

const margin = 72.0

// What shows through the window of a No. 10 envelope, wherever a page that is folded in three slides within it.
// It starts at the left margin.
const windowTop, windowWidth, windowHeight = 168.0, 244.0, 58.0

var (
	senderStyle  = typeset.Style{Size: 15, Bold: true, Ink: typeset.Ink}
	titleStyle   = typeset.Style{Size: 16, Bold: true, Ink: typeset.Ink}
	headingStyle = typeset.Style{Size: 11.5, Bold: true, Ink: typeset.Accent}
	bodyStyle    = typeset.Style{Size: 10.5, Ink: typeset.Ink}
	strongStyle  = typeset.Style{Size: 10.5, Bold: true, Ink: typeset.Ink}
	smallStyle   = typeset.Style{Size: 8.5, Ink: typeset.Muted}
)

// FileName suggests a name for a letter's PDF, from a word such as "notice". It holds no personal value.
func FileName(kind string) string {
	return kind + "-" + time.Now().Format("2006-01-02-150405") + ".pdf"
}

// Save writes letters to one PDF that only its owner can read. Each starts a page, and has its own page numbers.
// Fonts are as in typeset.NewSheet.
func Save(path string, letters []Letter, fonts ...[]byte) error {
	return export.SaveFile(path, func(out io.Writer) error { return writeAll(out, letters, fonts) })
}

type pages struct{ *typeset.Sheet }

// writeAll writes letters on US Letter pages, addressed for a window envelope.
func writeAll(out io.Writer, letters []Letter, fonts [][]byte) error {
	sheet, err := typeset.NewSheet(margin, fonts)
	if err != nil {
		return err
	}
	for i := range letters {
		if i == 0 {
			sheet.PDF.SetTitle(letters[i].Title, true)
			sheet.PDF.SetLang(string(letters[i].Language))
		} else {
			sheet.NewPage()
		}
		pages{sheet}.letter(&letters[i])
	}
	return sheet.PDF.Output(out)
}

func (p pages) letter(l *Letter) {
	const longestFooter = 80
	first := p.PDF.PageCount()
	p.letterhead(l)
	if len(l.To) > 0 {
		p.addressee(l.To)
	}
	p.Y += 16
	p.text(l.Title, titleStyle)
	for _, section := range l.Sections {
		p.section(section)
	}
	footer := words.Shorten(words.Join(l.Title, l.Date), longestFooter)
	p.NumberPages(first, footer, l.Language.Choose("Page %d of %d", "Página %d de %d"), smallStyle)
}

func (p pages) text(text string, look typeset.Style) { p.Row(typeset.Cell{Text: text, Style: look}) }

// letterhead is kept short enough to end above the envelope's window.
func (p pages) letterhead(l *Letter) {
	const top, dateWidth, longestName, longestRest = 48, 140, 70, 200
	p.Y = top
	name, rest := "", l.From
	if len(rest) > 0 {
		name, rest = rest[0], rest[1:]
	}
	p.Row(typeset.Cell{Text: words.Shorten(name, longestName), Style: senderStyle},
		typeset.Cell{Width: dateWidth, Text: l.Date, Style: bodyStyle.Right()})
	p.text(words.Shorten(words.Join(rest...), longestRest), smallStyle)
	p.Y += 4
	p.Rule(typeset.Accent, 1.2)
}

// addressee uses smaller type for an address that would not fit the window. One that never fits is still written whole.
func (p pages) addressee(address []string) {
	const smallest, leading = 7, 1.25
	look := bodyStyle
	var lines []string
	for ; ; look.Size -= 0.5 {
		lines = nil
		for _, line := range address {
			lines = slices.Concat(lines, p.Wrap(line, look, windowWidth))
		}
		if float64(len(lines))*look.Size*leading <= windowHeight || look.Size <= smallest {
			break
		}
	}
	p.Y = windowTop
	for _, line := range lines {
		p.Need(look.Size * leading)
		p.Write(margin, p.Y+look.Size, line, look)
		p.Y += look.Size * leading
	}
	p.Y = max(p.Y, windowTop+windowHeight+12)
}

func (p pages) section(section Section) {
	const roomForHeading, labelWidth, bulletWidth = 80, 130, 8
	if section.Heading != "" {
		p.Y += 10
		p.Need(roomForHeading)
		p.text(section.Heading, headingStyle)
	}
	var above Shape
	for _, block := range section.Blocks {
		if block.Shape == Paragraph || block.Shape != above && above != Subheading {
			p.Y += 4
		}
		switch block.Shape {
		case Subheading:
			p.Y += 4
			p.Need(roomForHeading - 20)
			p.text(block.Text, strongStyle)
		case Item:
			p.Row(typeset.Cell{Width: bulletWidth, Text: "•", Style: strongStyle.In(typeset.Accent)},
				typeset.Cell{Text: block.Text, Style: bodyStyle})
		case Row:
			if above != Row {
				p.Need(roomForHeading / 2)
				p.Rule(typeset.Faint, 0.5)
			}
			p.Row(typeset.Cell{Width: labelWidth, Text: block.Label, Style: bodyStyle.In(typeset.Muted)},
				typeset.Cell{Text: block.Text, Style: bodyStyle})
			p.Rule(typeset.Faint, 0.5)
		default:
			p.text(block.Text, bodyStyle)
		}
		above = block.Shape
	}
}
