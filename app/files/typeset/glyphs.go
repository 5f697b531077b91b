package typeset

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

// glyphs writes lines of text in any script. What the built-in font covers is set in it. Anything else
// is shaped as the window shapes it, from the same fonts, and drawn as outlines over its own text.
type glyphs struct {
	PDF *fpdf.Fpdf
	// faces are the built-in font and then the window's own. The system's come after them.
	faces  []*font.Face
	system *fontscan.FontMap
}

func newGlyphs(pdf *fpdf.Fpdf, fonts [][]byte) (*glyphs, error) {
	pdf.AddUTF8FontFromBytes(family, "", goregular.TTF)
	pdf.AddUTF8FontFromBytes(family, "B", gobold.TTF)
	g := &glyphs{PDF: pdf}
	for _, file := range append([][]byte{goregular.TTF}, fonts...) {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		g.faces = append(g.faces, face)
	}
	return g, nil
}

func has(face *font.Face, r rune) bool {
	if face == nil {
		return false
	}
	_, found := face.NominalGlyph(r)
	return found
}

// ResolveFace implements shaping.Fontmap.
func (g *glyphs) ResolveFace(r rune) *font.Face {
	if i := slices.IndexFunc(g.faces, func(face *font.Face) bool { return has(face, r) }); i >= 0 {
		return g.faces[i]
	}
	if g.system == nil {
		g.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = g.system.UseSystemFonts("") // without any, Printable writes such letters as their numbers
		g.system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	}
	if face := g.system.ResolveFace(r); has(face, r) {
		return face
	}
	return g.faces[0]
}

// Printable keeps a user's text from reordering the line, and writes a letter that no font has as its number.
func (g *glyphs) Printable(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(text) {
		switch {
		case unicode.IsControl(r) || unicode.IsSpace(r):
			out.WriteByte(' ')
		case unicode.Is(unicode.Bidi_Control, r):
		case unicode.In(r, unicode.Join_Control, unicode.Variation_Selector) || has(g.ResolveFace(r), r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "[%U]", r)
		}
	}
	return out.String()
}

func (g *glyphs) builtIn(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !has(g.faces[0], r) })
}

// shape returns a line's runs from left to right.
func (g *glyphs) shape(text string) []shaping.Output {
	// The marks keep the line and its parts running left to right around a Hebrew or Arabic name.
	const mark = "\u200e"
	runes := []rune(mark + strings.NewReplacer(" · ", mark+" · ", " (", mark+" (").Replace(text))
	var runs []shaping.Output
	var shaper shaping.HarfbuzzShaper
	unsplit := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(shapedSize)}
	for _, input := range new(shaping.Segmenter).Split(unsplit, g) {
		runs = append(runs, shaper.Shape(input))
	}
	whole := shaping.WrapConfig{Direction: di.DirectionLTR, DisableTrailingWhitespaceTrim: true}
	lines, _ := new(shaping.LineWrapper).WrapParagraph(whole, math.MaxInt32>>8, runes, shaping.NewSliceIterator(runs))
	leftToRight := func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) }
	return slices.SortedFunc(slices.Values(lines[0]), leftToRight)
}

func scaled(n fixed.Int26_6, size float64) float64 { return float64(n) / 64 / shapedSize * size }

func (g *glyphs) use(s Style) {
	weight := ""
	if s.Bold {
		weight = "B"
	}
	g.PDF.SetFont(family, weight, s.Size)
	g.PDF.SetTextColor(s.Ink.RGB())
}

// Width measures printable text.
func (g *glyphs) Width(text string, s Style) (width float64) {
	if g.builtIn(text) {
		g.use(s)
		return g.PDF.GetStringWidth(text)
	}
	for _, run := range g.shape(text) {
		width += scaled(run.Advance, s.Size)
	}
	return width
}

// Write draws printable text on a baseline.
func (g *glyphs) Write(x, y float64, text string, s Style) {
	g.PDF.SetFillColor(s.Ink.RGB())
	g.use(s)
	if g.builtIn(text) {
		g.PDF.Text(x, y, text)
		return
	}
	// A reader that searches or copies takes the text from the span, and its place from the unseen letters in it.
	var actual strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&actual, "%04X", unit)
	}
	g.PDF.RawWriteStr("/Span <</ActualText <FEFF" + actual.String() + ">>> BDC q 3 Tr")
	g.PDF.Text(x, y, strings.Repeat("x", max(1, int(2*g.Width(text, s)/s.Size))))
	g.PDF.RawWriteStr("Q EMC")
	for _, run := range g.shape(text) {
		for _, glyph := range run.Glyphs {
			g.outline(run.Face, glyph.GlyphID, x+scaled(glyph.XOffset, s.Size), y-scaled(glyph.YOffset, s.Size), s.Size)
			x += scaled(glyph.XAdvance, s.Size)
		}
	}
}

func (g *glyphs) outline(face *font.Face, id font.GID, x, y, size float64) {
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
			g.PDF.MoveTo(x0, y0)
		case opentype.SegmentOpLineTo:
			g.PDF.LineTo(x0, y0)
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			fromX, fromY := g.PDF.GetXY()
			g.PDF.CurveBezierCubicTo((fromX+2*x0)/3, (fromY+2*y0)/3, (x1+2*x0)/3, (y1+2*y0)/3, x1, y1)
		case opentype.SegmentOpCubeTo:
			g.PDF.CurveBezierCubicTo(x0, y0, x1, y1, x2, y2)
		}
	}
	if len(outline.Segments) > 0 {
		g.PDF.DrawPath("F")
	}
}

// Wrap breaks any text into printable lines of at most a width.
func (g *glyphs) Wrap(text string, s Style, width float64) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(g.Printable(text)) {
		if line != "" && g.Width(line+" "+word, s) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		parts := g.split(word, s, width)
		lines = append(lines, parts[:len(parts)-1]...)
		line = parts[len(parts)-1]
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// split breaks a word that is too long for a line.
func (g *glyphs) split(word string, s Style, width float64) (parts []string) {
	for rest := []rune(word); len(rest) > 0; {
		most := min(len(rest), int(5*width/s.Size)) // no letter is narrower than a fifth of the type's size
		fits := max(1, sort.Search(most, func(n int) bool { return g.Width(string(rest[:n+1]), s) > width }))
		parts = append(parts, string(rest[:fits]))
		rest = rest[fits:]
	}
	return parts
}
