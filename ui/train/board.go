package train

import (
	"math"

	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// Type for a projector.
var (
	large      = look.Type{Size: 16, Colour: look.Ink}
	largeBold  = look.Type{Size: 16, Bold: true, Colour: look.Ink}
	medium     = look.Type{Size: 14, Colour: look.Ink}
	mediumBold = look.Type{Size: 14, Bold: true, Colour: look.Ink}
	aside      = medium.In(look.Muted)
	asideBold  = mediumBold.In(look.Muted)
)

// board is a pen whose marks and type grow with the window. Its width and height are in its own units.
type board struct {
	pen             *kit.Pen
	zoom, left, top float32
	width, height   float32
}

// newBoard returns a drawing that is laid out for a size, and zoomed to the room that it has.
func newBoard(width, height float32, draw func(board)) *kit.Drawing {
	return kit.NewDrawing(0, 0, func(p *kit.Pen) { draw(boardOn(p, zoomToFit(p.Size, width, height))) })
}

func boardOn(p *kit.Pen, zoom float32) board {
	return board{pen: p, zoom: zoom, width: p.Width / zoom, height: p.Height / zoom}
}

// leastZoom is as small as type may get, where a window is short of room.
const leastZoom = 0.75

// zoomToFit goes in eighths, which keeps type at whole sizes.
func zoomToFit(room fyne.Size, width, height float32) float32 {
	return max(leastZoom, float32(math.Floor(float64(min(room.Width/width, room.Height/height))*8)/8))
}

// part returns one of several boards side by side.
func (b board) part(i, of int) board {
	const gap = 36
	b.width = (b.width+gap)/float32(of) - gap
	b.left += float32(i) * (b.width + gap)
	if i > 0 {
		b.box(-gap/2, 0, 1, b.height, 0, look.Line)
	}
	return b
}

// below returns the board that is left under a height.
func (b board) below(y float32) board {
	b.top, b.height = b.top+y, b.height-y
	return b
}

func (b board) put(object fyne.CanvasObject, x, y, width, height float32) {
	b.pen.Put(object, (b.left+x)*b.zoom, (b.top+y)*b.zoom, width*b.zoom, height*b.zoom)
}

func (b board) box(x, y, width, height, radius float32, fill look.Colour) {
	b.pen.Box((b.left+x)*b.zoom, (b.top+y)*b.zoom, width*b.zoom, height*b.zoom, radius*b.zoom, fill)
}

func (b board) edgedBox(x, y, width, height float32, fill, edge look.Colour) {
	b.box(x, y, width, height, look.ControlRadius+2, edge)
	b.box(x+1, y+1, width-2, height-2, look.ControlRadius+1, fill)
}

func (b board) dot(x, y, radius float32, fill look.Colour) {
	b.box(x-radius, y-radius, 2*radius, 2*radius, radius, fill)
}

func (b board) icon(x, middle, side float32, icon look.Icon, colour look.Colour) {
	b.pen.Icon((b.left+x)*b.zoom, (b.top+middle-side/2)*b.zoom, side*b.zoom, icon, colour)
}

func (b board) line(x1, y1, x2, y2, thickness float32, colour look.Colour) {
	from := fyne.NewPos((b.left+x1)*b.zoom, (b.top+y1)*b.zoom)
	to := fyne.NewPos((b.left+x2)*b.zoom, (b.top+y2)*b.zoom)
	b.pen.Line(from, to, thickness*b.zoom, colour)
}

// link joins two points with a line that leaves and arrives level.
func (b board) link(x1, y1, x2, y2, thickness float32, colour look.Colour) {
	const segments = 16
	x, y := x1, y1
	for i := range segments {
		t := float32(i+1) / segments
		nextX, nextY := x1+(x2-x1)*t, y1+(y2-y1)*t*t*(3-2*t)
		b.line(x, y, nextX, nextY, thickness, colour)
		x, y = nextX, nextY
	}
	b.dot(x1, y1, thickness+1.5, colour)
	b.dot(x2, y2, thickness+1.5, colour)
}

// Where text stands within its width.
const (
	flushLeft  = 0
	centred    = 0.5
	flushRight = 1
)

// text writes a line from x, centered on a height and cut short at a width. It returns how wide it was.
func (b board) text(x, middle, width float32, words string, style look.Type) float32 {
	return b.aligned(x, middle, width, flushLeft, words, style)
}

func (b board) aligned(x, middle, width, align float32, words string, style look.Type) float32 {
	style.Size *= b.zoom
	text := kit.NewText(words, style)
	used, height := min(width, (text.MinSize().Width+1)/b.zoom), text.MinSize().Height/b.zoom
	b.put(text, x+align*(width-used), middle-height/2, used, height)
	return used
}

// fitted is text in type that is made smaller, if need be, to fit.
func (b board) fitted(x, middle, width float32, words string, style look.Type) {
	b.text(x, middle, width, words, fitting(words, width, style))
}

// fitting makes type smaller, though never tiny, before text has to be cut short.
func fitting(text string, width float32, style look.Type) look.Type {
	for style.Size > look.Caption.Size-1 && style.Measure(text).Width+2 > width {
		style.Size--
	}
	return style
}

// paragraph wraps text from its top left corner, as far as the board goes.
func (b board) paragraph(x, y, width float32, words string, style look.Type) {
	style.Size *= b.zoom
	text := kit.Paragraph(words, style).Lines(max(1, int((b.height-y)*b.zoom/style.Measure("M").Height+0.1)))
	height := kit.HeightFor(text, width*b.zoom) / b.zoom
	b.put(text, x, y, width, height)
}

// paragraphHeight is that of a paragraph with all the room that it needs.
func (b board) paragraphHeight(width float32, words string, style look.Type) float32 {
	style.Size *= b.zoom
	return kit.HeightFor(kit.Paragraph(words, style), width*b.zoom) / b.zoom
}

const badgeHeight, badgeIcon, badgeInset = 26, 16, 8

func badgeWidth(sign result.Sign) float32 {
	return badgeInset + badgeIcon + look.Tight + mediumBold.Measure(sign.Word).Width + badgeInset + 4
}

// badge draws a sign that ends at a place, and returns its width.
func (b board) badge(right, middle float32, sign result.Sign) float32 {
	const height, side, inset = badgeHeight, badgeIcon, badgeInset
	width := badgeWidth(sign)
	b.box(right-width, middle-height/2, width, height, height/2, sign.Tone.Wash)
	b.icon(right-width+inset, middle, side, sign.Icon, sign.Tone.Ink)
	b.text(right-width+inset+side+look.Tight, middle, width, sign.Word, mediumBold.In(sign.Tone.Ink))
	return width
}

// letter draws a record's name on a disc, which is filled for the record being followed.
func (b board) letter(x, middle float32, name string, followed bool) {
	const radius = 13
	tone := look.Tone{Ink: look.Muted, Wash: look.Line}
	if followed {
		tone = look.Solid
	}
	if name == "" {
		name = "…"
	}
	b.dot(x+radius, middle, radius, tone.Wash)
	b.aligned(x, middle, 2*radius, centred, name, mediumBold.In(tone.Ink))
}
