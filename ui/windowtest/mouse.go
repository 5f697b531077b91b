package windowtest

import (
	"slices"
	"strconv"
)

// Click clicks at a point.
func (w *Window) Click(x, y int) {
	w.t.Helper()
	w.Drag(x, y, x)
}

// Drag presses the mouse's button at a point, and lets it go further along the same line.
func (w *Window) Drag(x, y, toX int) {
	w.t.Helper()
	// The pauses let the window see each move before the button that follows it.
	at := func(x int) []string { return []string{"mousemove", strconv.Itoa(x), strconv.Itoa(y), "sleep", "0.1"} }
	w.run("xdotool", slices.Concat(at(x), []string{"mousedown", "1"}, at((x+toX)/2), at(toX), []string{"mouseup", "1"})...)
}
