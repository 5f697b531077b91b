package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Control is anything that is pressed: by a click, Space or Enter. Its looks are a function of its state.
type Control struct {
	widget.DisableableWidget
	OnPressed func()
	// OnKey may claim a key before the control and the window see it.
	OnKey func(fyne.KeyName) bool

	Hovered, Focused bool
	content          *fyne.Container
	onTappedAt       func(fyne.Position)
	onRune           func(rune)
}

// NewControl returns a control that shows its face over whatever paint draws.
func NewControl(face fyne.CanvasObject, paint func(*Control, *Pen), pressed func()) *Control {
	c := &Control{OnPressed: pressed}
	c.content = Layers(NewDrawing(0, 0, func(p *Pen) { paint(c, p) }), face)
	c.ExtendBaseWidget(c)
	return c
}

// ExtendedControl returns a control for a widget to embed, so that it takes the focus and passes on keys like
// any other.
func ExtendedControl(outer fyne.Widget, face fyne.CanvasObject) *Control {
	c := &Control{OnPressed: func() {}, content: Layers(face)}
	c.ExtendBaseWidget(outer)
	return c
}

// CreateRenderer implements fyne.Widget.
func (c *Control) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.content) }

// HeightFor implements Wrapper.
func (c *Control) HeightFor(_ []fyne.CanvasObject, width float32) float32 {
	return HeightFor(c.content, width)
}

// Tapped implements fyne.Tappable.
func (c *Control) Tapped(event *fyne.PointEvent) {
	switch {
	case c.Disabled():
	case event != nil && c.onTappedAt != nil:
		c.onTappedAt(event.Position)
	default:
		c.OnPressed()
	}
}

// TypedKey implements fyne.Focusable.
func (c *Control) TypedKey(event *fyne.KeyEvent) {
	switch {
	case c.OnKey != nil && c.OnKey(event.Name):
	case event.Name == fyne.KeySpace || IsEnter(event.Name):
		// A control keeps the focus after it has left the screen, and must not act from there.
		if c.Visible() && pathTo(c) != nil {
			c.Tapped(nil)
		}
	default:
		passKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (c *Control) TypedRune(r rune) {
	if c.onRune != nil {
		c.onRune(r)
	} else {
		passRune(r)
	}
}

// OnRune has a function take the characters that are typed while the control has the focus.
func (c *Control) OnRune(take func(rune)) { c.onRune = take }

// FocusGained implements fyne.Focusable.
func (c *Control) FocusGained() {
	c.set(&c.Focused, true)
	Reveal(c)
}

// FocusLost implements fyne.Focusable.
func (c *Control) FocusLost() { c.set(&c.Focused, false) }

// MouseIn implements desktop.Hoverable.
func (c *Control) MouseIn(*desktop.MouseEvent) { c.set(&c.Hovered, true) }

// MouseMoved implements desktop.Hoverable.
func (c *Control) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (c *Control) MouseOut() { c.set(&c.Hovered, false) }

// Cursor implements desktop.Cursorable.
func (c *Control) Cursor() desktop.Cursor { return desktop.PointerCursor }

// SetEnabled enables or disables the control.
func (c *Control) SetEnabled(enabled bool) {
	if enabled {
		c.Enable()
	} else {
		c.Disable()
	}
}

func (c *Control) set(state *bool, to bool) {
	*state = to
	c.Refresh()
}
