package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Slot is a place whose content is replaced as state changes. Empty, it takes no room.
type Slot struct{ *fyne.Container }

// NewSlot returns an empty slot. Its Container goes into the layout.
func NewSlot() Slot {
	slot := Slot{Layers()}
	slot.Hidden = true
	return slot
}

// Set replaces the slot's content with objects laid over each other, or with nothing.
func (s Slot) Set(objects ...fyne.CanvasObject) {
	if slices.Equal(objects, s.Objects) {
		return
	}
	s.Objects, s.Hidden = objects, len(objects) == 0
	Relayout(s.Container)
}

// Show shows or hides an object within a layout.
func Show(object fyne.CanvasObject, shown bool) {
	switch {
	case shown == object.Visible():
		return
	case shown:
		object.Show()
	default:
		object.Hide()
	}
	Relayout(object)
}

// Relayout lays out every container around an object again. Fyne does so only when a least size changes,
// which misses an object that is shown or hidden.
func Relayout(object fyne.CanvasObject) {
	path := pathTo(object)
	if path == nil {
		path = []fyne.CanvasObject{object}
	}
	for _, around := range slices.Backward(path) {
		if c, ok := around.(*fyne.Container); ok && c.Layout != nil && !c.Size().IsZero() {
			c.Layout.Layout(c.Objects, c.Size())
		}
	}
	// Refreshing a rectangle is the cheap way to ask for a new frame.
	mainCanvas().Refresh(&canvas.Rectangle{})
}

// pathTo returns an object and what it lies in, from the inside out, or nil if it is not in the window.
func pathTo(target fyne.CanvasObject) []fyne.CanvasObject {
	var search func(fyne.CanvasObject) []fyne.CanvasObject
	search = func(object fyne.CanvasObject) []fyne.CanvasObject {
		if object == target {
			return []fyne.CanvasObject{object}
		}
		for _, child := range childrenOf(object) {
			if path := search(child); path != nil {
				return append(path, object)
			}
		}
		return nil
	}
	if overlay := mainCanvas().Overlays().Top(); overlay != nil {
		if path := search(overlay); path != nil {
			return path
		}
	}
	return search(mainCanvas().Content())
}

func childrenOf(object fyne.CanvasObject) []fyne.CanvasObject {
	switch o := object.(type) {
	case *fyne.Container:
		if o.Visible() {
			return o.Objects
		}
	case *container.Scroll:
		return []fyne.CanvasObject{o.Content}
	case *widget.PopUp:
		return []fyne.CanvasObject{o.Content}
	}
	return nil
}
