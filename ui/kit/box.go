package kit

import "fyne.io/fyne/v2"

// Column stacks objects at its full width.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: column{gap}, Objects: objects}
}

// Row puts objects side by side, centered on one line.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: row{gap: gap}, Objects: objects}
}

// Panes puts objects side by side, each at the full height.
func Panes(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: row{gap: gap, stretch: true}, Objects: objects}
}

// Grid flows objects into as many equal columns of at least a width as fit.
func Grid(gap, leastWidth float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: grid{gap, leastWidth}, Objects: objects}
}

func visible(objects []fyne.CanvasObject) []fyne.CanvasObject {
	shown := make([]fyne.CanvasObject, 0, len(objects))
	for _, object := range objects {
		if object.Visible() {
			shown = append(shown, object)
		}
	}
	return shown
}

func shareOf(object fyne.CanvasObject) float32 {
	if c, ok := object.(*fyne.Container); ok {
		if f, ok := c.Layout.(frame); ok {
			return f.grow
		}
	}
	return 0
}

// divide gives each object its own extent, and those that grow their share of what is left.
func divide(objects []fyne.CanvasObject, room, gap float32, own func(fyne.CanvasObject) float32) []float32 {
	extents := make([]float32, len(objects))
	var shares float32
	room += gap
	for i, object := range objects {
		extents[i] = own(object)
		room -= extents[i] + gap
		shares += shareOf(object)
	}
	for i, object := range objects {
		if share := shareOf(object); share > 0 && room > 0 {
			extents[i] += room * share / shares
		}
	}
	return extents
}

type column struct{ gap float32 }

func (c column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range objects {
		if object.Visible() {
			least := object.MinSize()
			size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height+c.gap)
		}
	}
	return fyne.NewSize(size.Width, max(0, size.Height-c.gap))
}

func (c column) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	var height float32
	for _, object := range visible(objects) {
		height += HeightFor(object, width) + c.gap
	}
	return max(0, height-c.gap)
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects = visible(objects)
	var y float32
	heights := divide(objects, size.Height, c.gap, func(o fyne.CanvasObject) float32 { return HeightFor(o, size.Width) })
	for i, height := range heights {
		Place(objects[i], 0, y, size.Width, height)
		y += height + c.gap
	}
}

type row struct {
	gap     float32
	stretch bool
}

// widths divides a row. If it is too narrow, the objects that would grow give way, each by the same part.
func (r row) widths(objects []fyne.CanvasObject, width float32) []float32 {
	widths := divide(objects, width, r.gap, func(o fyne.CanvasObject) float32 { return o.MinSize().Width })
	excess, yielding := -r.gap-width, float32(0)
	for i, object := range objects {
		excess += widths[i] + r.gap
		if shareOf(object) > 0 {
			yielding += widths[i]
		}
	}
	if width <= 0 || excess < 1 || yielding == 0 {
		return widths
	}
	const mostYielded = 0.7
	for i, object := range objects {
		if shareOf(object) > 0 {
			widths[i] *= 1 - min(excess/yielding, mostYielded)
		}
	}
	return widths
}

func (r row) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range objects {
		if object.Visible() {
			least := object.MinSize()
			size = fyne.NewSize(size.Width+least.Width+r.gap, max(size.Height, least.Height))
		}
	}
	return fyne.NewSize(max(0, size.Width-r.gap), size.Height)
}

func (r row) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	objects = visible(objects)
	var height float32
	for i, own := range r.widths(objects, width) {
		height = max(height, HeightFor(objects[i], own))
	}
	return height
}

func (r row) Layout(objects []fyne.CanvasObject, size fyne.Size) { r.layOutAt(0, objects, size) }

func (r row) layOutAt(y float32, objects []fyne.CanvasObject, size fyne.Size) {
	objects = visible(objects)
	var x float32
	for i, width := range r.widths(objects, size.Width) {
		height := size.Height
		if !r.stretch {
			height = HeightFor(objects[i], width)
		}
		Place(objects[i], x, y+(size.Height-height)/2, width, height)
		x += width + r.gap
	}
}

type grid struct{ gap, leastWidth float32 }

// flow visits each object with its place, and returns the height of them all.
func (g grid) flow(
	objects []fyne.CanvasObject, width float32, visit func(o fyne.CanvasObject, x, y, width, height float32),
) float32 {
	objects = visible(objects)
	across := max(1, min(len(objects), int((width+g.gap)/(g.leastWidth+g.gap))))
	cell := (width+g.gap)/float32(across) - g.gap
	var y float32
	for ; len(objects) > 0; objects = objects[min(across, len(objects)):] {
		line := objects[:min(across, len(objects))]
		height := frame{}.HeightFor(line, cell)
		for i, object := range line {
			visit(object, float32(i)*(cell+g.gap), y, cell, height)
		}
		y += height + g.gap
	}
	return max(0, y-g.gap)
}

func (g grid) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var bottom float32
	for _, object := range visible(objects) {
		bottom = max(bottom, object.Position().Y+object.MinSize().Height)
	}
	return fyne.NewSize(g.leastWidth, bottom)
}

func (g grid) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	return g.flow(objects, width, func(fyne.CanvasObject, float32, float32, float32, float32) {})
}

func (g grid) Layout(objects []fyne.CanvasObject, size fyne.Size) { g.flow(objects, size.Width, Place) }
