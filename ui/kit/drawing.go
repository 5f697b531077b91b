package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// Drawing is a widget made by a function, which runs again when its size or the theme changes.
// Text, shapes, bars and charts are all drawings.
type Drawing struct {
	widget.BaseWidget
	least fyne.Size
	sheet sheet
}

// NewDrawing returns a drawing of at least a size.
func NewDrawing(width, height float32, draw func(*Pen)) *Drawing {
	d := &Drawing{least: fyne.NewSize(width, height)}
	d.sheet = sheet{owner: d, draw: draw}
	d.ExtendBaseWidget(d)
	return d
}

// MinSize implements fyne.CanvasObject.
func (d *Drawing) MinSize() fyne.Size { return d.least }

// CreateRenderer implements fyne.Widget.
func (d *Drawing) CreateRenderer() fyne.WidgetRenderer { return d.sheet.blank() }

// sheet renders a widget by a function. It draws when the objects are asked for, so that the sizes
// a widget passes through during layout cost nothing.
type sheet struct {
	owner fyne.Widget
	draw  func(*Pen)
	pen   Pen
	drawn bool
	// unseen is set by the Page, for a sheet that is scrolled out of sight.
	unseen bool
}

func (s *sheet) blank() *sheet {
	s.drawn, s.unseen = false, false
	return s
}

func (s *sheet) Destroy()           {}
func (s *sheet) Layout(fyne.Size)   {}
func (s *sheet) MinSize() fyne.Size { return s.owner.MinSize() }

func (s *sheet) Refresh() {
	s.drawn = false
	canvas.Refresh(s.owner)
}

func (s *sheet) Objects() []fyne.CanvasObject {
	if s.unseen {
		return nil
	}
	if size := s.owner.Size(); !s.drawn || size != s.pen.Size {
		s.pen, s.drawn = Pen{Size: size}, true
		if !size.IsZero() {
			s.draw(&s.pen)
		}
	}
	return s.pen.objects
}

// Pen draws within a Size, later marks over earlier ones.
type Pen struct {
	fyne.Size
	objects []fyne.CanvasObject
	// middle is the plain part of a Slab.
	middle *canvas.Rectangle
}

// Put adds any canvas object.
func (p *Pen) Put(object fyne.CanvasObject, x, y, width, height float32) {
	Place(object, x, y, width, height)
	p.objects = append(p.objects, object)
}

// Box draws a filled rectangle.
func (p *Pen) Box(x, y, width, height, radius float32, fill look.Colour) {
	if fill != look.Clear {
		p.Put(&canvas.Rectangle{FillColor: look.Of(fill), CornerRadius: radius}, x, y, width, height)
	}
}

// Line draws a straight line.
func (p *Pen) Line(from, to fyne.Position, thickness float32, colour look.Colour) {
	line := &canvas.Line{Position1: from, Position2: to, StrokeColor: look.Of(colour), StrokeWidth: thickness}
	p.objects = append(p.objects, line)
}

// Outline draws a line just inside the pen's whole area.
func (p *Pen) Outline(radius, thickness float32, colour look.Colour) {
	outline := &canvas.Rectangle{StrokeColor: look.Of(colour), StrokeWidth: thickness, CornerRadius: radius}
	p.Put(outline, 0, 0, p.Width, p.Height)
}

// Text draws one line from its top left corner, and returns its width.
func (p *Pen) Text(x, y float32, text string, style look.Type) float32 {
	size := style.Measure(text)
	line := &canvas.Text{
		Text: text, Color: look.Of(style.Colour), TextSize: style.Size, TextStyle: fyne.TextStyle{Bold: style.Bold},
	}
	p.Put(line, x, y, size.Width, size.Height)
	return size.Width
}

// Icon draws an icon from its top left corner.
func (p *Pen) Icon(x, y, side float32, icon look.Icon, colour look.Colour) {
	p.Put(canvas.NewImageFromResource(icon.In(colour, side)), x, y, side, side)
}

// Icon returns an icon of a fixed size.
func Icon(icon look.Icon, side float32, colour look.Colour) *Drawing {
	return NewDrawing(side, side, func(p *Pen) { p.Icon((p.Width-side)/2, 0, side, icon, colour) })
}

// Fill returns a rectangle that fills its room.
func Fill(colour look.Colour, radius float32) *Drawing {
	return NewDrawing(1, 1, func(p *Pen) { p.Box(0, 0, p.Width, p.Height, radius, colour) })
}

// Rule returns a hairline, across a Column or down Panes.
func Rule() *Drawing { return Fill(look.Line, 0) }
