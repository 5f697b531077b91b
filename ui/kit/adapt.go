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

// IfWide shows an object, such as a hint, only where it has its whole width, and asks for none.
func IfWide(object fyne.CanvasObject) *fyne.Container {
	return Adapt(object, func(room fyne.Size) { Show(object, room.Width >= object.MinSize().Width) })
}

// Flow is a Row that goes on to a new line where it runs out of width.
func Flow(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: &flow{row: row{gap: gap}}, Objects: objects}
}

type flow struct {
	row row
	// width is that of the last layout, or zero before the first.
	width float32
}

func (f *flow) lines(objects []fyne.CanvasObject, width float32) (lines [][]fyne.CanvasObject) {
	var used float32
	for _, object := range visible(objects) {
		own := object.MinSize().Width
		if len(lines) == 0 || width > 0 && own > 0 && used+own > width {
			lines, used = append(lines, nil), 0
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], object)
		used += own + f.row.gap
	}
	return lines
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(column{}.MinSize(objects).Width, f.HeightFor(objects, f.width))
}

func (f *flow) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	var height float32
	for _, line := range f.lines(objects, width) {
		height += f.row.HeightFor(line, width) + f.row.gap
	}
	return max(0, height-f.row.gap)
}

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.width = size.Width
	var y float32
	for _, line := range f.lines(objects, size.Width) {
		height := f.row.HeightFor(line, size.Width)
		f.row.layOutAt(y, line, fyne.NewSize(size.Width, height))
		y += height + f.row.gap
	}
}
