// Package native asks GLFW, on which Fyne stands, for what Fyne does not tell.
package native

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Window returns GLFW's side of a window that has been shown, or nil if it has none.
func Window(window fyne.Window) (own *glfw.Window) {
	if drawn, ok := window.(interface{ RunWithContext(func()) }); ok {
		drawn.RunWithContext(func() { own = glfw.GetCurrentContext() })
	}
	return own
}

// Pixels returns a window's size on its display. Fyne's own figure is rounded up.
func Pixels(window fyne.Window) fyne.Size {
	own := Window(window)
	if own == nil {
		return window.Canvas().Size()
	}
	width, height := own.GetSize()
	return fyne.NewSize(float32(width), float32(height))
}

// SmallestDisplay returns the pixels that a window may take on any display.
func SmallestDisplay() fyne.Size {
	const boundless = 1 << 15
	smallest := fyne.NewSquareSize(boundless)
	for _, monitor := range glfw.GetMonitors() {
		if _, _, width, height := monitor.GetWorkarea(); width > 0 && height > 0 {
			smallest = smallest.Min(fyne.NewSize(float32(width), float32(height)))
		}
	}
	return smallest
}
