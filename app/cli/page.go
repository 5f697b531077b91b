package cli

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/rivo/uniseg"
)

// style is the argument of an ANSI escape code.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	magenta style = "35"
	cyan    style = "36"
)

// page lays out text for a person to read: colored on a terminal, and plain in a pipe or under NO_COLOR.
type page struct {
	out   io.Writer
	text  bytes.Buffer
	width int
	color bool
	// full says to leave nothing out.
	full bool
	// arithmetic says to show how each score adds up, as a full page does anyway.
	arithmetic bool
}

// answerPage returns a page for a check's answer.
func (s *shell) answerPage(full bool) *page {
	p := newPage(s.stdout, full)
	p.arithmetic = s.arithmetic
	return p
}

func newPage(out io.Writer, full bool) *page {
	const narrowest, widest = 60, 100
	width := terminalWidth(out)
	// Only Windows' newer terminal reads escape codes unasked.
	understood := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return &page{
		out: out, full: full, width: min(max(cmp.Or(width, widest), narrowest), widest),
		color: width > 0 && understood && os.Getenv("NO_COLOR") == "",
	}
}

func (p *page) paint(look style, text string) string {
	if !p.color || look == plain || text == "" {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}

// line adds texts that are already safe to print.
func (p *page) line(texts ...string) {
	p.text.WriteString(strings.TrimRight(strings.Join(texts, ""), " "))
	p.text.WriteByte('\n')
}

// paragraph wraps any text, with an indent.
func (p *page) paragraph(indent int, look style, text string) {
	margin, line := strings.Repeat(" ", indent), ""
	for word := range strings.FieldsSeq(oneLine(text)) {
		if line != "" && indent+uniseg.StringWidth(line+word) > p.width {
			p.line(margin, p.paint(look, strings.TrimSpace(line)))
			line = ""
		}
		line += word + " "
	}
	if line != "" {
		p.line(margin, p.paint(look, strings.TrimSpace(line)))
	}
}

func (p *page) flush() error {
	_, err := p.text.WriteTo(p.out)
	return err
}

// cell makes any text exactly so many columns wide.
func cell(text string, width int) string {
	text = oneLine(text)
	if uniseg.StringWidth(text) > width {
		kept := ""
		letters := uniseg.NewGraphemes(text)
		for letters.Next() {
			if uniseg.StringWidth(kept)+letters.Width() >= width {
				break
			}
			kept += letters.Str()
		}
		text = kept + "…"
	}
	return text + strings.Repeat(" ", width-uniseg.StringWidth(text))
}
