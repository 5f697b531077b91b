package evidence

import (
	"fmt"
	"io"

	"codeberg.org/go-pdf/fpdf"
)

// A US Letter page, in points.
const (
	pageWidth, pageHeight = 612.0, 792.0
	margin                = 54.0
	textWidth             = pageWidth - 2*margin
	textBottom            = pageHeight - margin - 10
	leading               = 1.35
	gutter                = 8.0
)

type colour int

const (
	ink    colour = 0x141c30
	muted  colour = 0x525d75
	faint  colour = 0xd5dae6
	wash   colour = 0xeaeffd
	paper  colour = 0xffffff
	accent colour = 0x2c53d6
	red    colour = 0xbb2230
	amber  colour = 0x945700
	green  colour = 0x11714b
)

func (c colour) split() (r, g, b int) { return int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff) }

type style struct {
	size  float64
	bold  bool
	ink   colour
	right bool
}

var (
	title   = style{size: 20, bold: true, ink: ink}
	heading = style{size: 12, bold: true, ink: accent}
	lead    = style{size: 11, bold: true, ink: ink}
	strong  = style{size: 9, bold: true, ink: ink}
	body    = style{size: 9, ink: ink}
	quiet   = style{size: 9, ink: muted}
	label   = style{size: 8, bold: true, ink: muted}
	small   = style{size: 7.5, ink: muted}
)

func (s style) in(c colour) style {
	s.ink = c
	return s
}

func (s style) numeric() style {
	s.right = true
	return s
}

// cell is text in a column. A width of zero takes what the others leave.
type cell struct {
	width float64
	text  string
	style style
}

// sheet flows rows of text down pages.
type sheet struct {
	*letters
	y float64
}

func newSheet(fonts [][]byte) (*sheet, error) {
	pdf := fpdf.New("P", "pt", "Letter", "")
	pdf.SetAutoPageBreak(false, 0)
	l, err := newLetters(pdf, fonts)
	s := &sheet{letters: l, y: margin}
	pdf.AddPage()
	return s, err
}

// need starts a new page unless this one has so much room.
func (s *sheet) need(height float64) {
	if s.y+height > textBottom {
		s.pdf.AddPage()
		s.y = margin
	}
}

// row adds cells side by side. A short row stays on one page.
func (s *sheet) row(cells ...cell) {
	const padding, keptTogether = 2.5, 8
	rest, step, count := textWidth+gutter, 0.0, 0
	for _, c := range cells {
		rest = rest - c.width - gutter
		step = max(step, c.style.size*leading)
	}
	wrapped := make([][]string, len(cells))
	for i := range cells {
		if cells[i].width == 0 {
			cells[i].width = rest
		}
		wrapped[i] = s.wrap(cells[i].text, cells[i].style, cells[i].width)
		count = max(count, len(wrapped[i]))
	}
	if count == 0 {
		return
	}
	s.need(step*float64(min(count, keptTogether)) + 2*padding)
	s.y += padding
	for n := range count {
		s.need(step)
		x := margin
		for i, c := range cells {
			if n < len(wrapped[i]) {
				s.place(x, s.y+0.76*step, c, wrapped[i][n])
			}
			x += c.width + gutter
		}
		s.y += step
	}
	s.y += padding
}

func (s *sheet) place(x, y float64, c cell, text string) {
	if c.style.right {
		x += c.width - s.width(text, c.style)
	}
	s.write(x, y, text, c.style)
}

func (s *sheet) text(text string, look style) { s.row(cell{0, text, look}) }

// fact adds a labeled value, unless there is none.
func (s *sheet) fact(name, value string) {
	if value != "" {
		s.row(cell{96, name, quiet}, cell{0, value, body})
	}
}

func (s *sheet) rule(c colour, thickness float64) {
	s.pdf.SetFillColor(c.split())
	s.pdf.Rect(margin, s.y, textWidth, thickness, "F")
	s.y += thickness
}

func (s *sheet) section(name string) {
	s.y += 12
	s.need(70)
	s.text(name, heading)
	s.rule(accent, 0.8)
	s.y += 2
}

// finish numbers the pages and writes the document.
func (s *sheet) finish(out io.Writer, footer string) error {
	pages := s.pdf.PageCount()
	for page := 1; page <= pages; page++ {
		s.pdf.SetPage(page)
		s.use(label) // fpdf skips a font that it takes to be in use, though that was on another page
		const baseline = pageHeight - margin + 14
		s.write(margin, baseline, s.printable(footer), small)
		s.place(margin, baseline, cell{width: textWidth, style: small.numeric()}, fmt.Sprintf("Page %d of %d", page, pages))
	}
	return s.pdf.Output(out)
}
