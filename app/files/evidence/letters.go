package evidence

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

const (
	family = "Go"
	// Text is shaped at this size, and scaled.
	shapedSize = 1000
)

// letters writes lines of text in any script. What the built-in font covers is set in it. Anything else
// is shaped as the window shapes it, from the same fonts, and drawn as outlines over its own text.
type letters struct {
	pdf *fpdf.Fpdf
	// faces are the built-in font and then the window's own. The system's come after them.
	faces  []*font.Face
	system *fontscan.FontMap
}

func newLetters(pdf *fpdf.Fpdf, fonts [][]byte) (*letters, error) {
	pdf.AddUTF8FontFromBytes(family, "", goregular.TTF)
	pdf.AddUTF8FontFromBytes(family, "B", gobold.TTF)
	l := &letters{pdf: pdf}
	for _, file := range append([][]byte{goregular.TTF}, fonts...) {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		l.faces = append(l.faces, face)
	}
	return l, nil
}

func has(face *font.Face, r rune) bool {
	if face == nil {
		return false
	}
	_, found := face.NominalGlyph(r)
	return found
}

// ResolveFace implements shaping.Fontmap.
func (l *letters) ResolveFace(r rune) *font.Face {
	if i := slices.IndexFunc(l.faces, func(face *font.Face) bool { return has(face, r) }); i >= 0 {
		return l.faces[i]
	}
	if l.system == nil {
		l.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = l.system.UseSystemFonts("") // without any, printable writes such letters as their numbers
		l.system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	}
	if face := l.system.ResolveFace(r); has(face, r) {
		return face
	}
	return l.faces[0]
}

// printable keeps a user's text from reordering the line, and writes a letter that no font has as its number.
func (l *letters) printable(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(text) {
		switch {
		case unicode.IsControl(r) || unicode.IsSpace(r):
			out.WriteByte(' ')
		case unicode.Is(unicode.Bidi_Control, r):
		case unicode.In(r, unicode.Join_Control, unicode.Variation_Selector) || has(l.ResolveFace(r), r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "[%U]", r)
		}
	}
	return out.String()
}

func (l *letters) builtIn(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !has(l.faces[0], r) })
}

// shape returns a line's runs from left to right.
func (l *letters) shape(text string) []shaping.Output {
	// The marks keep the line and its parts running left to right around a Hebrew or Arabic name.
	const mark = "\u200e"
	runes := []rune(mark + strings.NewReplacer(" · ", mark+" · ", " (", mark+" (").Replace(text))
	var runs []shaping.Output
	var shaper shaping.HarfbuzzShaper
	unsplit := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(shapedSize)}
	for _, input := range new(shaping.Segmenter).Split(unsplit, l) {
		runs = append(runs, shaper.Shape(input))
	}
	whole := shaping.WrapConfig{Direction: di.DirectionLTR, DisableTrailingWhitespaceTrim: true}
	lines, _ := new(shaping.LineWrapper).WrapParagraph(whole, math.MaxInt32>>8, runes, shaping.NewSliceIterator(runs))
	leftToRight := func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) }
	return slices.SortedFunc(slices.Values(lines[0]), leftToRight)
}

func scaled(n fixed.Int26_6, size float64) float64 { return float64(n) / 64 / shapedSize * size }

func (l *letters) use(s style) {
	weight := ""
	if s.bold {
		weight = "B"
	}
	l.pdf.SetFont(family, weight, s.size)
	l.pdf.SetTextColor(s.ink.split())
}

// width measures printable text.
func (l *letters) width(text string, s style) (width float64) {
	if l.builtIn(text) {
		l.use(s)
		return l.pdf.GetStringWidth(text)
	}
	for _, run := range l.shape(text) {
		width += scaled(run.Advance, s.size)
	}
	return width
}

// write draws printable text on a baseline.
func (l *letters) write(x, y float64, text string, s style) {
	l.pdf.SetFillColor(s.ink.split())
	l.use(s)
	if l.builtIn(text) {
		l.pdf.Text(x, y, text)
		return
	}
	// A reader that searches or copies takes the text from the span, and its place from the unseen letters in it.
	var actual strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&actual, "%04X", unit)
	}
	l.pdf.RawWriteStr("/Span <</ActualText <FEFF" + actual.String() + ">>> BDC q 3 Tr")
	l.pdf.Text(x, y, strings.Repeat("x", max(1, int(2*l.width(text, s)/s.size))))
	l.pdf.RawWriteStr("Q EMC")
	for _, run := range l.shape(text) {
		for _, glyph := range run.Glyphs {
			l.outline(run.Face, glyph.GlyphID, x+scaled(glyph.XOffset, s.size), y-scaled(glyph.YOffset, s.size), s.size)
			x += scaled(glyph.XAdvance, s.size)
		}
	}
}

func (l *letters) outline(face *font.Face, id font.GID, x, y, size float64) {
	outline, _ := face.GlyphData(id).(font.GlyphOutline)
	scale := size / float64(face.Upem())
	at := func(p opentype.SegmentPoint) (float64, float64) {
		return x + float64(p.X)*scale, y - float64(p.Y)*scale
	}
	for _, segment := range outline.Segments {
		x0, y0 := at(segment.Args[0])
		x1, y1 := at(segment.Args[1])
		x2, y2 := at(segment.Args[2])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			l.pdf.MoveTo(x0, y0)
		case opentype.SegmentOpLineTo:
			l.pdf.LineTo(x0, y0)
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			fromX, fromY := l.pdf.GetXY()
			l.pdf.CurveBezierCubicTo((fromX+2*x0)/3, (fromY+2*y0)/3, (x1+2*x0)/3, (y1+2*y0)/3, x1, y1)
		case opentype.SegmentOpCubeTo:
			l.pdf.CurveBezierCubicTo(x0, y0, x1, y1, x2, y2)
		}
	}
	if len(outline.Segments) > 0 {
		l.pdf.DrawPath("F")
	}
}

// wrap breaks any text into printable lines of at most a width.
func (l *letters) wrap(text string, s style, width float64) (lines []string) {
	const mostRunes = 4000
	runes := []rune(text)
	if len(runes) > mostRunes {
		text = string(runes[:mostRunes]) + "…"
	}
	line := ""
	for word := range strings.FieldsSeq(l.printable(text)) {
		if line != "" && l.width(line+" "+word, s) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		parts := l.split(word, s, width)
		lines = append(lines, parts[:len(parts)-1]...)
		line = parts[len(parts)-1]
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// split breaks a word that is too long for a line.
func (l *letters) split(word string, s style, width float64) (parts []string) {
	for rest := []rune(word); len(rest) > 0; {
		most := min(len(rest), int(5*width/s.size)) // no letter is narrower than a fifth of the type's size
		fits := max(1, sort.Search(most, func(n int) bool { return l.width(string(rest[:n+1]), s) > width }))
		parts = append(parts, string(rest[:fits]))
		rest = rest[fits:]
	}
	return parts
}
