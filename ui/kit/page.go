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

// Page puts content on the page's colour, and spares each frame what would not be seen.
//
// Fyne paints every object in every frame, and without a graphics card, as on a remote desktop, each pixel costs.
// Only clearing the window is cheap. So the window is cleared to the cards' colour, the page is painted around
// the cards, and drawings that are scrolled out of sight draw nothing.
func Page(content fyne.CanvasObject) *fyne.Container {
	g := &ground{content: content}
	g.ExtendBaseWidget(g)
	return Layers(g, content)
}

type ground struct {
	widget.BaseWidget
	content fyne.CanvasObject
}

func (g *ground) MinSize() fyne.Size { return fyne.Size{} }

func (g *ground) CreateRenderer() fyne.WidgetRenderer { return &survey{sheet: sheet{owner: g}, of: g} }

// survey renders the ground. Fyne asks for its objects before any of the content's, so it decides for the
// frame in hand.
type survey struct {
	sheet
	of *ground
	// taken is where anything has been seen so far, and holes are where the page is not painted.
	taken, holes []image.Rectangle
	painted      []image.Rectangle
}

func (s *survey) Objects() []fyne.CanvasObject {
	whole := area(fyne.Position{}, s.of.Size())
	s.taken, s.holes = s.taken[:0], s.holes[:0]
	s.visit(s.of.content, fyne.Position{}, whole)
	if pieces := around(s.holes, whole); !s.drawn || !slices.Equal(pieces, s.painted) {
		s.pen, s.painted, s.drawn = Pen{}, pieces, true
		for _, r := range pieces {
			// Pieces overlap by a pixel, so that no seam shows at a fractional scale.
			s.pen.Box(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(min(r.Max.Y+1, whole.Max.Y)-r.Min.Y), 0, look.Page)
		}
	}
	return s.pen.objects
}

func (s *survey) visit(object fyne.CanvasObject, origin fyne.Position, view image.Rectangle) {
	if !object.Visible() {
		return
	}
	at := origin.Add(object.Position())
	bounds := area(at, object.Size())
	switch o := object.(type) {
	case *fyne.Container:
		for _, child := range o.Objects {
			s.visit(child, at, view)
		}
		return
	case *container.Scroll:
		s.visit(o.Content, at, view.Intersect(bounds))
		return
	case *Control:
		s.visit(o.content, at, view)
		return
	case *Text:
		o.sheet.unseen = !bounds.Inset(-int(look.Near)).Overlaps(view)
	case *Drawing:
		// A drawing may reach a little past its edges.
		o.sheet.unseen = !bounds.Inset(-int(look.Near)).Overlaps(view)
		if len(o.sheet.Objects()) > 0 && o.sheet.pen.middle != nil {
			s.cutOut(o.sheet.pen.middle, at, view)
		}
	}
	s.taken = append(s.taken, bounds.Intersect(view))
}

// cutOut leaves the page unpainted under a slab's middle, and the middle too if it has the window's own colour.
func (s *survey) cutOut(middle *canvas.Rectangle, origin fyne.Position, view image.Rectangle) {
	hole := area(origin.Add(middle.Position()), middle.Size()).Intersect(view)
	onPage := !hole.Empty() && !slices.ContainsFunc(s.taken, hole.Overlaps)
	if onPage {
		s.holes = append(s.holes, hole)
	}
	middle.Hidden = onPage && middle.FillColor == look.Of(look.Card)
}

func area(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rectangle{image.Pt(int(at.X), int(at.Y)), image.Pt(int(at.X+size.Width), int(at.Y+size.Height))}
}

// around cuts what lies around some holes, which do not overlap, into rectangles.
func around(holes []image.Rectangle, whole image.Rectangle) (pieces []image.Rectangle) {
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
				pieces = append(pieces, image.Rect(rest.Min.X, rest.Min.Y, hole.Min.X, bottom))
				rest.Min.X = hole.Max.X
			}
		}
		pieces = append(pieces, rest)
	}
	return pieces
}
