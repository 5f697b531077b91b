package chart

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"namesake/ui/look"
)

// zoom makes a picture sharp enough for a slide or a printed page.
const zoom = 2

// Picture is the boxes, lines and text of something that has been laid out. It paints them itself, since
// Fyne's capture of a window can be blank, as it is under Xvfb, and its software renderer brings in its test driver.
type Picture struct {
	size       fyne.Size
	background color.Color
	marks      []mark
	fonts      map[bool]fyne.Resource
}

type mark struct {
	fyne.CanvasObject
	origin fyne.Position
}

// PictureOf runs on the window's goroutine, and the picture can then be written on any.
func PictureOf(object fyne.CanvasObject) *Picture {
	p := &Picture{
		size:       object.Size(),
		background: look.Of(look.Card),
		fonts:      map[bool]fyne.Resource{false: theme.TextFont(), true: theme.TextBoldFont()},
	}
	p.collect(object, fyne.Position{}.Subtract(object.Position()))
	return p
}

func (p *Picture) collect(object fyne.CanvasObject, origin fyne.Position) {
	var within []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		within = o.Objects
	case fyne.Widget:
		within = o.CreateRenderer().Objects()
	default:
		p.marks = append(p.marks, mark{object, origin})
	}
	for _, inner := range within {
		p.collect(inner, origin.Add(object.Position()))
	}
}

func pixel(at fyne.Position) image.Point { return image.Pt(int(zoom*at.X), int(zoom*at.Y)) }

// WritePNG paints the picture.
func (p *Picture) WritePNG(out io.Writer) error {
	sheet := image.NewRGBA(image.Rect(0, 0, int(zoom*p.size.Width), int(zoom*p.size.Height)))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(p.background), image.Point{}, draw.Src)
	for _, m := range p.marks {
		corner := m.origin.Add(m.Position())
		switch o := m.CanvasObject.(type) {
		case *canvas.Rectangle:
			bounds := image.Rectangle{pixel(corner), pixel(corner.Add(o.Size()))}
			draw.Draw(sheet, bounds, image.NewUniform(o.FillColor), image.Point{}, draw.Over)
		case *canvas.Line:
			paintLine(sheet, pixel(m.origin.Add(o.Position1)), pixel(m.origin.Add(o.Position2)), o)
		case *canvas.Text:
			if err := p.paintText(sheet, pixel(corner), o); err != nil {
				return err
			}
		}
	}
	return png.Encode(out, sheet)
}

func paintLine(sheet *image.RGBA, from, to image.Point, line *canvas.Line) {
	half := line.StrokeWidth * zoom / 2
	bounds := image.Rectangle{from, to}.Canon().Inset(-int(half) - 1).Intersect(sheet.Rect)
	from, to = from.Sub(bounds.Min), to.Sub(bounds.Min)
	sin, cos := math.Sincos(math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X)))
	x, y := -half*float32(sin), half*float32(cos)
	shape := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	shape.MoveTo(float32(from.X)+x, float32(from.Y)+y)
	shape.LineTo(float32(to.X)+x, float32(to.Y)+y)
	shape.LineTo(float32(to.X)-x, float32(to.Y)-y)
	shape.LineTo(float32(from.X)-x, float32(from.Y)-y)
	shape.ClosePath()
	shape.Draw(sheet, bounds, image.NewUniform(line.StrokeColor), image.Point{})
}

func (p *Picture) paintText(sheet *image.RGBA, corner image.Point, text *canvas.Text) error {
	const pointsPerInch = 72
	typeface, err := opentype.Parse(p.fonts[text.TextStyle.Bold].Content())
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(text.TextSize), DPI: zoom * pointsPerInch})
	if err != nil {
		return err
	}
	baseline := fixed.P(corner.X, corner.Y+face.Metrics().Ascent.Round())
	pen := font.Drawer{Dst: sheet, Src: image.NewUniform(text.Color), Face: face, Dot: baseline}
	pen.DrawString(text.Text)
	return nil
}
