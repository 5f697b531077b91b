package chart

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"namesake/ui/kit"
)

// Subject is what a chart can show: Data or Curves.
type Subject interface{ figureIn(room fyne.Size) figure }

// figure is a subject that has been laid out. Its points are numbered from 0.
type figure interface {
	draw(*kit.Pen)
	points() int
	// firstPoint is where the keyboard starts.
	firstPoint() int
	// pointAt returns -1 away from every point.
	pointAt(fyne.Position) int
	// drawUnder and drawOver pick a point out, behind the figure and in front of it.
	drawUnder(pen *kit.Pen, point int)
	drawOver(pen *kit.Pen, point int)
}

// Chart draws a subject, and the values of the point that the mouse or the arrow keys are on.
type Chart struct {
	*kit.Control
	subject Subject
	figure  figure
	room    fyne.Size
	// pointed is -1 for no point.
	pointed     int
	under, over *kit.Drawing
}

// New returns a chart that fills whatever room it is given.
func New(subject Subject) *Chart {
	c := &Chart{subject: subject, pointed: -1}
	pick := func(draw func(figure, *kit.Pen, int)) *kit.Drawing {
		return kit.NewDrawing(0, 0, func(pen *kit.Pen) {
			if f := c.figureIn(pen.Size); c.pointed >= 0 && c.pointed < f.points() {
				draw(f, pen, c.pointed)
			}
		})
	}
	c.under, c.over = pick(figure.drawUnder), pick(figure.drawOver)
	marks := kit.NewDrawing(0, 0, func(pen *kit.Pen) { c.figureIn(pen.Size).draw(pen) })
	c.Control = kit.ExtendedControl(c, kit.Layers(c.under, marks, c.over))
	c.OnKey = c.step
	return c
}

// Set replaces the subject.
func (c *Chart) Set(subject Subject) {
	c.subject, c.figure, c.pointed = subject, nil, -1
	c.Refresh()
}

func (c *Chart) figureIn(room fyne.Size) figure {
	if c.figure == nil || room != c.room {
		c.figure, c.room = c.subject.figureIn(room), room
	}
	return c.figure
}

// point redraws only what follows the pointer.
func (c *Chart) point(point int) {
	if point != c.pointed {
		c.pointed = point
		c.under.Refresh()
		c.over.Refresh()
	}
}

func (c *Chart) step(key fyne.KeyName) bool {
	last := c.figureIn(c.Size()).points() - 1
	to, moves := map[fyne.KeyName]int{
		fyne.KeyLeft: c.pointed - 1, fyne.KeyUp: c.pointed - 1, fyne.KeyRight: c.pointed + 1, fyne.KeyDown: c.pointed + 1,
		fyne.KeyHome: 0, fyne.KeyEnd: last,
	}[key]
	if moves {
		c.point(min(max(to, 0), last))
	}
	return moves
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	c.point(c.figureIn(c.Size()).pointAt(event.Position))
}

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() { c.point(-1) }

// Cursor implements desktop.Cursorable.
func (c *Chart) Cursor() desktop.Cursor { return desktop.DefaultCursor }

// FocusGained implements fyne.Focusable.
func (c *Chart) FocusGained() { c.point(c.figureIn(c.Size()).firstPoint()) }

// FocusLost implements fyne.Focusable.
func (c *Chart) FocusLost() { c.point(-1) }
