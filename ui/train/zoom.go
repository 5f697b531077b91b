package train

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// The room that a lesson is laid out for, and the least that it can do with.
const lessonWidth, lessonHeight, leastWidth, leastHeight = 1172, 657, 720, 440

// A window is narrow when the steps would have too little room beside the forms.
const narrowWidth, narrowZoom = 940, 0.875

// zoom fits a lesson's words and controls to the window, so that they can be read on a projector and still have room
// on a laptop. It is the layout around them all.
type zoom struct {
	by       float32
	narrow   bool
	watchers []func()
}

// around returns content that the zoom follows the room of.
func (z *zoom) around(content fyne.CanvasObject) fyne.CanvasObject {
	return &fyne.Container{Layout: z, Objects: []fyne.CanvasObject{content}}
}

// watch calls a function now, and whenever the zoom changes.
func (z *zoom) watch(changed func()) {
	z.watchers = append(z.watchers, changed)
	changed()
}

// MinSize does not follow the content, or a large window could never be made small again.
func (*zoom) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(leastWidth, leastHeight) }

func (z *zoom) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	by, narrow := zoomToFit(size, lessonWidth, lessonHeight), size.Width < narrowWidth
	if narrow {
		by = min(narrowZoom, zoomToFit(size, 1, lessonHeight))
	}
	if by != z.by || narrow != z.narrow {
		z.by, z.narrow = by, narrow
		for _, changed := range z.watchers {
			changed()
		}
	}
	objects[0].Resize(size)
}

func (z *zoom) of(style look.Type) look.Type {
	style.Size *= z.by
	return style
}

// text keeps a text in a style that is zoomed, and returns the function that sets its words.
func (z *zoom) text(text *kit.Text, style look.Type) (set func(string)) {
	var now string
	set = func(words string) {
		now = words
		text.Set(words, z.of(style))
	}
	z.watch(func() { set(now) })
	return set
}

// sized is kit.Sized, zoomed.
func (z *zoom) sized(width, height float32, objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: zoomedSize{z, fyne.NewSize(width, height)}, Objects: objects}
}

type zoomedSize struct {
	zoom *zoom
	size fyne.Size
}

func (s zoomedSize) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(s.size.Width*s.zoom.by, s.size.Height*s.zoom.by)
}

func (zoomedSize) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, object := range objects {
		object.Resize(size)
	}
}

// drawing is a board of a least size.
func (z *zoom) drawing(width, height float32, draw func(board)) *fyne.Container {
	return z.sized(width, height, kit.NewDrawing(0, 0, func(p *kit.Pen) { draw(boardOn(p, z.by)) }))
}

// label is one line of text, in a place of its own size.
func (z *zoom) label(width, height float32, words string, style look.Type) *fyne.Container {
	return z.drawing(width, height, func(b board) { b.fitted(0, b.height/2, b.width, words, style) })
}

// choice returns a control that is one of several, and draws its face on its background.
func (z *zoom) choice(
	width, height float32, idle look.Colour, chosen func() bool, draw func(board), pressed func(),
) *kit.Control {
	const radius = look.ControlRadius + 2
	return kit.NewControl(z.sized(width, height), func(c *kit.Control, p *kit.Pen) {
		background := idle
		if chosen() || c.Hovered {
			background = look.AccentWash
		}
		p.Box(0, 0, p.Width, p.Height, radius, background)
		switch {
		case c.Focused:
			p.Outline(radius, 2, look.Accent)
		case chosen():
			p.Outline(radius, 1, look.Accent)
		}
		draw(boardOn(p, z.by))
	}, pressed)
}

// textBox gives a text box large type.
func (z *zoom) textBox(textBox *kit.TextBox) fyne.CanvasObject {
	themed := container.NewThemeOverride(textBox, largeText{z})
	z.watch(themed.Refresh)
	return themed
}

// largeText is whichever theme the window has, with larger text.
type largeText struct{ zoom *zoom }

func windowTheme() fyne.Theme { return fyne.CurrentApp().Settings().Theme() }

func (largeText) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	return windowTheme().Color(name, variant)
}

func (largeText) Font(style fyne.TextStyle) fyne.Resource    { return windowTheme().Font(style) }
func (largeText) Icon(name fyne.ThemeIconName) fyne.Resource { return windowTheme().Icon(name) }

func (l largeText) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return (large.Size - 1) * l.zoom.by
	case theme.SizeNameInnerPadding:
		// Type is set at whole sizes, so the padding gives way faster when the box shrinks.
		return windowTheme().Size(name) * l.zoom.by * min(1, l.zoom.by)
	}
	return windowTheme().Size(name)
}
