// Package typeset sets text in any script on the US Letter pages of a PDF. Lengths are in points.
package typeset

import (
	"fmt"
	"strings"

	"codeberg.org/go-pdf/fpdf"
)

// The size of a page.
const (
	PageWidth  = 612.0
	PageHeight = 792.0
)

const (
	leading = 1.35
	gutter  = 8.0
)

// Color is written 0xRRGGBB.
type Color int

// The colors that every document shares.
const (
	Ink    Color = 0x141c30
	Muted  Color = 0x525d75
	Faint  Color = 0xd5dae6
	Accent Color = 0x2c53d6
)

// RGB returns the color's parts.
func (c Color) RGB() (r, g, b int) { return int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff) }

// Style is how text looks.
type Style struct {
	Size  float64
	Bold  bool
	Ink   Color
	right bool
	lines bool
}

// In returns the style in another color.
func (s Style) In(c Color) Style {
	s.Ink = c
	return s
}

// Right returns the style set against a cell's right edge.
func (s Style) Right() Style {
	s.right = true
	return s
}

// KeepingLines returns the style in which a cell's text starts a new line wherever it has one.
func (s Style) KeepingLines() Style {
	s.lines = true
	return s
}

// Cell is text in a column. A width of zero takes what the others leave.
type Cell struct {
	Width float64
	Text  string
	Style Style
}

// Sheet flows rows of text down pages.
type Sheet struct {
	*glyphs
	// Y is how far down the page the next row starts.
	Y      float64
	margin float64
}

// NewSheet starts a document. Fonts are TrueType files to try before the system's, for scripts that the built-in
// font lacks.
func NewSheet(margin float64, fonts [][]byte) (*Sheet, error) {
	pdf := fpdf.New("P", "pt", "Letter", "")
	pdf.SetAutoPageBreak(false, 0)
	g, err := newGlyphs(pdf, fonts)
	s := &Sheet{glyphs: g, margin: margin}
	s.NewPage()
	return s, err
}

func (s *Sheet) textWidth() float64 { return PageWidth - 2*s.margin }

// NewPage starts a page.
func (s *Sheet) NewPage() {
	s.PDF.AddPage()
	s.Y = s.margin
}

// Need starts a new page unless this one has so much room.
func (s *Sheet) Need(height float64) {
	const aboveFooter = 10
	if s.Y+height > PageHeight-s.margin-aboveFooter {
		s.NewPage()
	}
}

// Row adds cells side by side. A short row stays on one page.
func (s *Sheet) Row(cells ...Cell) {
	const padding, keptTogether = 2.5, 8
	rest, step, count := s.textWidth()+gutter, 0.0, 0
	for _, c := range cells {
		rest = rest - c.Width - gutter
		step = max(step, c.Style.Size*leading)
	}
	wrapped := make([][]string, len(cells))
	for i := range cells {
		if cells[i].Width == 0 {
			cells[i].Width = rest
		}
		wrapped[i] = s.wrapCell(cells[i])
		count = max(count, len(wrapped[i]))
	}
	if count == 0 {
		return
	}
	s.Need(step*float64(min(count, keptTogether)) + 2*padding)
	s.Y += padding
	for n := range count {
		s.Need(step)
		x := s.margin
		for i, c := range cells {
			if n < len(wrapped[i]) {
				s.place(x, s.Y+0.76*step, c, wrapped[i][n])
			}
			x += c.Width + gutter
		}
		s.Y += step
	}
	s.Y += padding
}

// wrapCell keeps at most one empty line between two others.
func (s *Sheet) wrapCell(c Cell) (lines []string) {
	if !c.Style.lines {
		return s.Wrap(c.Text, c.Style, c.Width)
	}
	for line := range strings.Lines(strings.TrimSpace(c.Text)) {
		wrapped := s.Wrap(line, c.Style, c.Width)
		if len(wrapped) == 0 && len(lines) > 0 && lines[len(lines)-1] != "" {
			wrapped = []string{""}
		}
		lines = append(lines, wrapped...)
	}
	return lines
}

func (s *Sheet) place(x, y float64, c Cell, text string) {
	if c.Style.right {
		x += c.Width - s.Width(text, c.Style)
	}
	s.Write(x, y, text, c.Style)
}

// Rule draws a line across the page.
func (s *Sheet) Rule(c Color, thickness float64) {
	s.PDF.SetFillColor(c.RGB())
	s.PDF.Rect(s.margin, s.Y, s.textWidth(), thickness, "F")
	s.Y += thickness
}

// NumberPages puts a footer on each page from one to the last. The format takes a page's number and their count.
func (s *Sheet) NumberPages(first int, footer, format string, look Style) {
	baseline := PageHeight - s.margin + 14
	count := s.PDF.PageCount() - first + 1
	for n := range count {
		s.PDF.SetPage(first + n)
		s.use(Style{Size: look.Size + 1}) // fpdf skips a font that it takes to be in use, though that was on another page
		s.Write(s.margin, baseline, s.Printable(footer), look)
		s.place(s.margin, baseline, Cell{Width: s.textWidth(), Style: look.Right()}, fmt.Sprintf(format, n+1, count))
	}
}
