// Package kit holds the layouts and widgets that every screen is made of.
//
// A screen builds what it shows from its state and puts it in a Slot. Controls are kept, not rebuilt,
// so that they keep the focus. Every control passes the keys that it has no use for to the window.
package kit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Wrapper is a widget or layout whose height depends on its width. Fyne has no such notion, and
// without it wrapped text takes several frames to settle.
type Wrapper interface {
	HeightFor(objects []fyne.CanvasObject, width float32) float32
}

// HeightFor returns the height that an object needs at a width.
func HeightFor(object fyne.CanvasObject, width float32) float32 {
	switch o := object.(type) {
	case *fyne.Container:
		if layout, ok := o.Layout.(Wrapper); ok {
			return layout.HeightFor(o.Objects, width)
		}
	case Wrapper:
		return o.HeightFor(nil, width)
	}
	return object.MinSize().Height
}

// Place moves and sizes an object, on whole pixels so that text stays sharp.
func Place(object fyne.CanvasObject, x, y, width, height float32) {
	round := func(v float32) float32 { return float32(math.Round(float64(v))) }
	object.Move(fyne.NewPos(round(x), round(y)))
	object.Resize(fyne.NewSize(round(width), round(height)))
}

// frame lays its objects over each other, inside a padding.
type frame struct {
	padding fyne.Size
	// A width or height above zero overrides the objects' own.
	width, height float32
	// grow is the frame's share of the room that a Row or Column has left.
	grow float32
	// widest, above zero, centers the objects where the frame is wider than that.
	widest float32
}

func (f frame) inner(width float32) float32 {
	if f.widest > 0 {
		return min(width, f.widest)
	}
	return width - 2*f.padding.Width
}

func (f frame) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range objects {
		if object.Visible() {
			size = size.Max(object.MinSize())
		}
	}
	size = size.Add(f.padding).Add(f.padding)
	if f.width > 0 || f.grow > 0 {
		size.Width = f.width
	}
	if f.height > 0 {
		size.Height = f.height
	}
	return size
}

func (f frame) HeightFor(objects []fyne.CanvasObject, width float32) float32 {
	if f.height > 0 {
		return f.height
	}
	var height float32
	for _, object := range objects {
		if object.Visible() {
			height = max(height, HeightFor(object, f.inner(width)))
		}
	}
	return height + 2*f.padding.Height
}

func (f frame) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := f.inner(size.Width)
	for _, object := range objects {
		Place(object, (size.Width-width)/2, f.padding.Height, width, size.Height-2*f.padding.Height)
	}
}

func framed(f frame, objects ...fyne.CanvasObject) *fyne.Container {
	// container.New would lay out at once, at a size that is about to change.
	return &fyne.Container{Layout: f, Objects: objects}
}

// Layers lays objects over each other, the last on top.
func Layers(objects ...fyne.CanvasObject) *fyne.Container { return framed(frame{}, objects...) }

// Pad leaves room at the sides of an object, and above and below it.
func Pad(x, y float32, object fyne.CanvasObject) *fyne.Container {
	return framed(frame{padding: fyne.NewSize(x, y)}, object)
}

// Sized fixes an object's width, height or both; zero leaves one as it is.
func Sized(width, height float32, objects ...fyne.CanvasObject) *fyne.Container {
	return framed(frame{width: width, height: height}, objects...)
}

// Grow gives an object a share of the room that its Row or Column has left. With no object it is a spacer.
func Grow(share float32, objects ...fyne.CanvasObject) *fyne.Container {
	return framed(frame{grow: share}, objects...)
}

// Flex is Grow on top of a least width.
func Flex(width, share float32, object fyne.CanvasObject) *fyne.Container {
	return framed(frame{width: width, grow: share}, object)
}

// AtMost keeps an object to a readable width, in the middle of its room.
func AtMost(width float32, object fyne.CanvasObject) *fyne.Container {
	return framed(frame{widest: width}, object)
}

// IfRoom shows an object only where it has a height to itself, and asks for none.
func IfRoom(height float32, object fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: ifRoom{height}, Objects: []fyne.CanvasObject{object}}
}

type ifRoom struct{ height float32 }

func (ifRoom) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (r ifRoom) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if size.Height < r.height {
		objects[0].Hide()
	} else {
		objects[0].Show()
		objects[0].Resize(size)
	}
}

// Centre puts an object in the middle of its room.
func Centre(object fyne.CanvasObject) *fyne.Container { return container.NewCenter(object) }
