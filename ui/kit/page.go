package kit

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"namesake/ui/look"
)

// Page puts content on the page's color, and spares each frame what would not be seen.
//
// Fyne paints every object in every frame, and without a graphics card, as on a remote desktop, each pixel costs.
// Only clearing the window is cheap. So the window is cleared to the cards' color, the page is painted around
// the cards, and drawings that are scrolled out of sight draw nothing.
func Page(content fyne.CanvasObject) *fyne.Container {
	b := &background{content: content}
	b.ExtendBaseWidget(b)
	return Layers(b, content)
}

type background struct {
	widget.BaseWidget
	content fyne.CanvasObject
}

func (b *background) MinSize() fyne.Size { return fyne.Size{} }

func (b *background) CreateRenderer() fyne.WidgetRenderer {
	return &backgroundRenderer{sheet: sheet{owner: b}, of: b}
}

// backgroundRenderer paints the page around the cards. Fyne asks for its objects before any of the content's,
// so what it decides holds for the frame that is being drawn.
type backgroundRenderer struct {
	sheet
	of *background
	// taken is where anything has been seen so far, and holes are where the page is not painted.
	taken, holes []image.Rectangle
	painted      []image.Rectangle
}

func (r *backgroundRenderer) Objects() []fyne.CanvasObject {
	whole := area(fyne.Position{}, r.of.Size())
	r.taken, r.holes = r.taken[:0], r.holes[:0]
	r.visit(r.of.content, fyne.Position{}, whole)
	rectangles := around(r.holes, whole)
	if !r.drawn || !slices.Equal(rectangles, r.painted) {
		r.pen, r.painted, r.drawn = Pen{}, rectangles, true
		for _, rectangle := range rectangles {
			// Rectangles overlap by a pixel, so that no seam shows at a fractional scale.
			height := min(rectangle.Max.Y+1, whole.Max.Y) - rectangle.Min.Y
			r.pen.Box(float32(rectangle.Min.X), float32(rectangle.Min.Y), float32(rectangle.Dx()), float32(height), 0, look.Page)
		}
	}
	return r.pen.objects
}

func (r *backgroundRenderer) visit(object fyne.CanvasObject, origin fyne.Position, view image.Rectangle) {
	if !object.Visible() {
		return
	}
	at := origin.Add(object.Position())
	bounds := area(at, object.Size())
	switch o := object.(type) {
	case *fyne.Container:
		for _, child := range o.Objects {
			r.visit(child, at, view)
		}
		return
	case *container.Scroll:
		r.visit(o.Content, at, view.Intersect(bounds))
		return
	case *Control:
		r.visit(o.content, at, view)
		return
	case *Text:
		o.sheet.unseen = !bounds.Inset(-int(look.Near)).Overlaps(view)
	case *Drawing:
		// A drawing may reach a little past its edges.
		o.sheet.unseen = !bounds.Inset(-int(look.Near)).Overlaps(view)
		if len(o.sheet.Objects()) > 0 && o.sheet.pen.middle != nil {
			r.cutOut(o.sheet.pen.middle, at, view)
		}
	}
	r.taken = append(r.taken, bounds.Intersect(view))
}

// cutOut leaves the page unpainted under a slab's middle, and the middle too if it has the window's own color.
func (r *backgroundRenderer) cutOut(middle *canvas.Rectangle, origin fyne.Position, view image.Rectangle) {
	hole := area(origin.Add(middle.Position()), middle.Size()).Intersect(view)
	onPage := !hole.Empty() && !slices.ContainsFunc(r.taken, hole.Overlaps)
	if onPage {
		r.holes = append(r.holes, hole)
	}
	middle.Hidden = onPage && middle.FillColor == look.Of(look.Card)
}

func area(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rectangle{image.Pt(int(at.X), int(at.Y)), image.Pt(int(at.X+size.Width), int(at.Y+size.Height))}
}

// around cuts what lies around some holes, which do not overlap, into rectangles.
func around(holes []image.Rectangle, whole image.Rectangle) (rectangles []image.Rectangle) {
	slices.SortFunc(holes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	cuts := []int{whole.Min.Y, whole.Max.Y}
	for _, hole := range holes {
		cuts = append(cuts, hole.Min.Y, hole.Max.Y)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, bottom := range cuts[1:] {
		rest := image.Rect(whole.Min.X, cuts[i], whole.Max.X, bottom)
		for _, hole := range holes {
			if hole.Overlaps(rest) {
				rectangles = append(rectangles, image.Rect(rest.Min.X, rest.Min.Y, hole.Min.X, bottom))
				rest.Min.X = hole.Max.X
			}
		}
		rectangles = append(rectangles, rest)
	}
	return rectangles
}
