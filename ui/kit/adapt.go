package kit

import "fyne.io/fyne/v2"

// Adapt calls change with its size before it lays out content, so that a screen can show, hide or rearrange
// what lies within. It asks for no width.
func Adapt(content fyne.CanvasObject, change func(room fyne.Size)) *fyne.Container {
	return &fyne.Container{Layout: adapt{change: change}, Objects: []fyne.CanvasObject{content}}
}

type adapt struct {
	frame
	change func(fyne.Size)
}

func (a adapt) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, a.frame.MinSize(objects).Height)
}

func (a adapt) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	a.change(size)
	a.frame.Layout(objects, size)
}

// PanesOrStack is Panes where the objects' least widths fit side by side, and otherwise a Column.
// Give each pane its least width and its share with Flex.
func PanesOrStack(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: &either{wide: row{gap: gap, stretch: true}, narrow: column{gap}}, Objects: objects}
}

// RowOrStack is a Row where the objects' least widths fit on one line, and otherwise a Column.
func RowOrStack(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: &either{wide: row{gap: gap}, narrow: column{gap}}, Objects: objects}
}

type wrappingLayout interface {
	fyne.Layout
	Wrapper
}

type either struct {
	wide, narrow wrappingLayout
	// width is that of the last layout, or zero before the first.
	width float32
}

func (e *either) at(objects []fyne.CanvasObject, width float32) wrappingLayout {
	if width > 0 && width < e.wide.MinSize(objects).Width {
		return e.narrow
	}
	return e.wide
}

func (e *either) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(e.narrow.MinSize(objects).Width, e.at(objects, e.width).MinSize(objects).Height)
}

func (e *either) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	return e.at(objects, width).HeightFor(objects, width)
}

func (e *either) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	e.width = size.Width
	e.at(objects, size.Width).Layout(objects, size)
}
