package kit

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// mostRunes bounds the work that one value from a file can cause.
const mostRunes = 1000

// Text is plain text in a step of the typographic scale. What does not fit ends in an ellipsis.
type Text struct {
	widget.BaseWidget
	runes     []rune
	style     look.Type
	mostLines int
	align     float32
	marked    []bool
	sheet     sheet

	// exact is the width on one line, once it has been measured.
	exact, height float32
	lines         []line
	wrappedAt     float32
}

// line is a range of a text's runes.
type line struct {
	from, to int
	cut      bool
}

// NewText returns one line of text.
func NewText(text string, style look.Type) *Text {
	t := &Text{mostLines: 1}
	t.sheet = sheet{owner: t, draw: t.draw}
	t.ExtendBaseWidget(t)
	t.read(text, style)
	return t
}

// Paragraph returns text that wraps. It asks for no width, so in a Row it needs Grow.
func Paragraph(text string, style look.Type) *Text { return NewText(text, style).Lines(math.MaxInt) }

// Lines lets the text wrap onto so many lines.
func (t *Text) Lines(most int) *Text {
	t.mostLines = most
	return t
}

// Right aligns the text as a number in a column.
func (t *Text) Right() *Text {
	t.align = 1
	return t
}

// Centred centers each line.
func (t *Text) Centred() *Text {
	t.align = 0.5
	return t
}

// Mark highlights the runes whose place in marked is true.
func (t *Text) Mark(marked []bool) *Text {
	t.marked = marked
	return t
}

// Set changes the text and its style.
func (t *Text) Set(text string, style look.Type) {
	if text != string(t.runes) || style != t.style {
		t.read(text, style)
		t.Refresh()
	}
}

func (t *Text) read(text string, style look.Type) {
	t.runes, t.style, t.lines = t.runes[:0], style, nil
	for _, r := range text {
		if len(t.runes) == mostRunes {
			t.runes = append(t.runes, '…')
			break
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		t.runes = append(t.runes, r)
	}
	t.exact, t.height = 0, float32(math.Round(float64(style.Measure("").Height)))
}

// LineWidths returns how wide each line is when the text has a width to fill.
func (t *Text) LineWidths(width float32) (widths []float32) {
	for _, l := range t.wrap(width) {
		widths = append(widths, t.style.Measure(t.textOf(l)).Width)
	}
	return widths
}

func (t *Text) exactWidth() float32 {
	if t.exact == 0 {
		t.exact = float32(math.Ceil(float64(t.width(0, len(t.runes)))))
	}
	return t.exact
}

// fits says whether the text needs no breaking. One line is given its exact width, and so is judged by that.
func (t *Text) fits(width float32) bool {
	if t.mostLines == 1 {
		return t.exactWidth() <= width
	}
	return t.style.Estimate(t.runes) <= width
}

func (t *Text) width(from, to int) float32 { return t.style.Measure(string(t.runes[from:to])).Width }

func (t *Text) wrap(width float32) []line {
	width = float32(math.Round(float64(width)))
	if t.lines != nil && width == t.wrappedAt {
		return t.lines
	}
	t.lines, t.wrappedAt = nil, width
	if width <= 0 || t.fits(width) {
		t.lines = []line{{to: len(t.runes)}}
		return t.lines
	}
	for from := 0; from < len(t.runes); {
		to := t.fitWords(from, width)
		if to < len(t.runes) && len(t.lines) == t.mostLines-1 {
			t.lines = append(t.lines, line{from, t.fitRunes(from, width-t.style.Measure("…").Width), true})
			break
		}
		t.lines = append(t.lines, line{from: from, to: to})
		from = to
		for from < len(t.runes) && t.runes[from] == ' ' {
			from++
		}
	}
	return t.lines
}

// fitWords returns where a line must end.
func (t *Text) fitWords(from int, width float32) int {
	to := from
	for room := width; to < len(t.runes); {
		end := len(t.runes)
		if space := slices.Index(t.runes[to+1:], ' '); space >= 0 {
			end = to + 1 + space
		}
		room -= t.style.Estimate(t.runes[to:end])
		if room < 0 {
			break
		}
		to = end
	}
	if to > from {
		return to
	}
	// A word too long for the line, such as an email address or a path, breaks at a joint if it has one.
	to = t.fitRunes(from, width)
	for joint := min(to, len(t.runes)-1); joint > from+(to-from)/3; joint-- {
		if t.runes[joint] == '@' || t.runes[joint] == '/' {
			return joint
		}
	}
	return to
}

func (t *Text) fitRunes(from int, width float32) int {
	// No letter is narrower than a fifth of the type's size.
	most := min(len(t.runes)-from, int(5*width/t.style.Size))
	return from + max(1, sort.Search(most, func(n int) bool { return t.style.Estimate(t.runes[from:from+n+1]) > width }))
}

// HeightFor implements Wrapper.
func (t *Text) HeightFor(_ []fyne.CanvasObject, width float32) float32 {
	if t.mostLines == 1 {
		return t.height
	}
	return t.height * float32(len(t.wrap(width)))
}

// MinSize implements fyne.CanvasObject.
func (t *Text) MinSize() fyne.Size {
	if t.mostLines == 1 {
		return fyne.NewSize(t.exactWidth(), t.height)
	}
	return fyne.NewSize(0, t.HeightFor(nil, t.Size().Width))
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer { return t.sheet.blank() }

func (t *Text) draw(p *Pen) {
	for i, l := range t.wrap(p.Width) {
		text := t.textOf(l)
		x, y := t.align*(p.Width-t.style.Measure(text).Width), float32(i)*t.height
		t.drawMarks(p, l, x, y)
		p.Text(x, y, text, t.style)
	}
}

func (t *Text) textOf(l line) string {
	text := string(t.runes[l.from:l.to])
	if l.cut {
		text = strings.TrimRight(text, " ") + "…"
	}
	if RightToLeft(text) {
		// Left-to-right marks keep a separator, and any number after it, out of the run of the name beside it.
		text = strings.ReplaceAll(text, " · ", "\u200e · \u200e")
	}
	return text
}

// RightToLeft says whether any of a text is read from the right.
func RightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) })
}

func (t *Text) drawMarks(p *Pen, l line, x, y float32) {
	end := min(l.to, len(t.marked))
	for from := l.from; from < end; from++ {
		if !t.marked[from] {
			continue
		}
		to := from
		for to < end && t.marked[to] {
			to++
		}
		left := t.width(l.from, from)
		p.Box(x+left, y, t.width(l.from, to)-left, t.height, 2, look.Marker)
		from = to
	}
}
