package ui

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// smallestDisplay returns the pixels that a window may take on any display. Fyne tells nothing of displays.
func smallestDisplay() fyne.Size {
	const boundless = 1 << 15
	smallest := fyne.NewSquareSize(boundless)
	for _, monitor := range glfw.GetMonitors() {
		if _, _, width, height := monitor.GetWorkarea(); width > 0 && height > 0 {
			smallest = smallest.Min(fyne.NewSize(float32(width), float32(height)))
		}
	}
	return smallest
}
