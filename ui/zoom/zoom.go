// Package zoom makes all that is in the window larger or smaller, and keeps the window within its display.
package zoom

import (
	"cmp"
	"log"
	"math"
	"os"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
)

// Normal is the zoom, in percent, at which the window has the system's own scale.
const Normal = 100

// Fyne rounds a scale to a tenth, so finer steps would do nothing.
var steps = []int{70, 80, 90, Normal, 110, 120, 130, 150, 170, 200}

// scaleVariable is Fyne's only scale for one program. Its scale setting is shared by all of the user's.
const scaleVariable = "FYNE_SCALE"

// titleBar is the height, in pixels, that is left for the window's frame.
const titleBar = 32

// Zoom is a window's zoom.
type Zoom struct {
	Percent int

	window  fyne.Window
	pixels  func(fyne.Window) fyne.Size
	display func() fyne.Size
	// userScale is what the user had asked of Fyne, and normalScale what Fyne made of that on this display.
	userScale, normalScale float32
}

// New returns the zoom of a window that has yet to be shown.
// pixels gives the size that a window has, and display the size that it may take.
func New(window fyne.Window, pixels func(fyne.Window) fyne.Size, display func() fyne.Size) *Zoom {
	asked, _ := strconv.ParseFloat(os.Getenv(scaleVariable), 32) // "auto" and nothing are both 0
	userScale := cmp.Or(max(0, float32(asked)), fyne.CurrentApp().Settings().Scale(), 1)
	return &Zoom{Percent: Normal, window: window, pixels: pixels, display: display, userScale: userScale}
}

// Start gives a window that has just been shown a zoom, or the nearest that fits, and keeps it within the display.
func (z *Zoom) Start(percent int) {
	z.normalScale = z.window.Canvas().Scale()
	percent = max(steps[0], min(percent, steps[len(steps)-1]))
	wanted := scaled(z.window.Canvas().Size(), z.scaleAt(percent)).Min(z.display().SubtractWidthHeight(0, titleBar))
	opened := z.pixels(z.window)
	z.fit(percent, wanted)
	if wanted != opened {
		z.window.CenterOnScreen()
	}
}

// Next returns the zoom that is some steps from this one.
func (z *Zoom) Next(by int) int {
	return steps[max(0, min(slices.Index(steps, z.Percent)+by, len(steps)-1))]
}

// Set changes to a zoom, or to the nearest that fits. The window keeps its size, unless its content then needs more.
func (z *Zoom) Set(percent int) { z.fit(percent, z.pixels(z.window)) }

func (z *Zoom) fit(most int, pixels fyne.Size) {
	for _, percent := range slices.Backward(steps) {
		room := z.display()
		if percent > Normal {
			room.Height -= titleBar
		}
		fits := func(scale float32) bool {
			least := scaled(z.window.Content().MinSize(), scale)
			return percent == steps[0] || least.Min(room.Max(pixels)) == least
		}
		if percent > most || !fits(z.scaleAt(percent)) {
			continue
		}
		z.apply(percent, pixels)
		// The scale that Fyne has chosen may be a tenth more than was foreseen.
		if fits(z.window.Canvas().Scale()) {
			return
		}
	}
}

func (z *Zoom) apply(percent int, pixels fyne.Size) {
	if percent == z.Percent && pixels == z.pixels(z.window) {
		return
	}
	// Fyne rounds a canvas up to whole units, and a window up to whole pixels.
	sizeAt := func(scale float32) fyne.Size {
		return fyne.NewSize((pixels.Width-0.5)/scale, (pixels.Height-0.5)/scale).Max(z.window.Content().MinSize())
	}
	if percent != z.Percent {
		z.rescale(percent, sizeAt(z.scaleAt(percent)).SubtractWidthHeight(1, 1))
	}
	z.window.Resize(sizeAt(z.window.Canvas().Scale()))
}

func (z *Zoom) rescale(percent int, size fyne.Size) {
	scale := strconv.FormatFloat(float64(z.userScale)*float64(percent)/Normal, 'f', 3, 64)
	if err := os.Setenv(scaleVariable, scale); err != nil {
		log.Printf("the zoom was not changed: %v", err)
		return
	}
	z.Percent = percent
	// Fyne resizes the window so that the canvas keeps its size, which would take it past the display's edge.
	if canvas, ok := z.window.Canvas().(interface{ Resize(fyne.Size) }); ok {
		canvas.Resize(size)
	}
	// Fyne reads the scale again whenever the theme is set.
	settings := fyne.CurrentApp().Settings()
	settings.SetTheme(settings.Theme())
}

func (z *Zoom) scaleAt(percent int) float32 {
	return float32(math.Round(float64(z.normalScale)*float64(percent)/10)) / 10
}

func scaled(size fyne.Size, scale float32) fyne.Size {
	whole := func(length float32) float32 { return float32(math.Round(float64(length * scale))) }
	return fyne.NewSize(whole(size.Width), whole(size.Height))
}
