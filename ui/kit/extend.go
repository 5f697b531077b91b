package kit

import "fyne.io/fyne/v2"

// ExtendedControl returns a control for a widget to embed, so that it takes the focus and passes on keys like any other.
func ExtendedControl(outer fyne.Widget, face fyne.CanvasObject) *Control {
	c := &Control{OnPressed: func() {}, content: Layers(face)}
	c.ExtendBaseWidget(outer)
	return c
}
