package evidence

import (
	"io"

	"namesake/app/files/typeset"
)

const (
	margin    = 54.0
	textWidth = typeset.PageWidth - 2*margin
)

type (
	colour = typeset.Color
	style  = typeset.Style
)

const (
	ink           = typeset.Ink
	muted         = typeset.Muted
	faint         = typeset.Faint
	accent        = typeset.Accent
	wash   colour = 0xeaeffd
	paper  colour = 0xffffff
	red    colour = 0xbb2230
	amber  colour = 0x945700
	green  colour = 0x11714b
)

var (
	title   = style{Size: 20, Bold: true, Ink: ink}
	heading = style{Size: 12, Bold: true, Ink: accent}
	lead    = style{Size: 11, Bold: true, Ink: ink}
	strong  = style{Size: 9, Bold: true, Ink: ink}
	body    = style{Size: 9, Ink: ink}
	quiet   = style{Size: 9, Ink: muted}
	label   = style{Size: 8, Bold: true, Ink: muted}
	small   = style{Size: 7.5, Ink: muted}

	// The summary is set larger than the rest.
	plain       = style{Size: 10, Ink: ink}
	plainStrong = style{Size: 10, Bold: true, Ink: ink}
	total       = style{Size: 17, Bold: true, Ink: ink}
)

// cell cuts short a text that would fill pages.
func cell(width float64, text string, look style) typeset.Cell {
	const mostRunes = 4000
	if runes := []rune(text); len(runes) > mostRunes {
		text = string(runes[:mostRunes]) + "…"
	}
	return typeset.Cell{Width: width, Text: text, Style: look}
}

type sheet struct {
	*typeset.Sheet
	sums []sum
}

func newSheet(fonts [][]byte) (*sheet, error) {
	s, err := typeset.NewSheet(margin, fonts)
	return &sheet{Sheet: s}, err
}

func (s *sheet) text(text string, look style) { s.Row(cell(0, text, look)) }

// fact adds a labeled value, unless there is none.
func (s *sheet) fact(name, value string) {
	if value != "" {
		s.Row(cell(96, name, quiet), cell(0, value, body))
	}
}

func (s *sheet) section(name string) {
	s.Y += 12
	s.Need(70)
	s.text(name, heading)
	s.Rule(accent, 0.8)
	s.Y += 2
}

// finish numbers the pages and writes the document.
func (s *sheet) finish(out io.Writer, footer string) error {
	s.NumberPages(1, footer, "Page %d of %d", small)
	return s.PDF.Output(out)
}
