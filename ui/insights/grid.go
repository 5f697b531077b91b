package insights

import (
	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// grid is a table of single lines, any of which may lead somewhere.
type grid []kit.TableColumn

const lineHeight = 26

func number(title string, width float32) kit.TableColumn {
	return kit.TableColumn{Title: title, Width: width, Numeric: true}
}

func (g grid) head() fyne.CanvasObject {
	titles := make([]fyne.CanvasObject, len(g))
	for i, column := range g {
		title := kit.NewText(column.Title, look.Label)
		if column.Numeric {
			title.Right()
		}
		titles[i] = title
	}
	return g.row(nil, titles...)
}

func (g grid) row(pressed func(), cells ...fyne.CanvasObject) fyne.CanvasObject {
	for i, cell := range cells {
		cells[i] = kit.Flex(g[i].Width, g[i].Share, cell)
	}
	return pressable(kit.Row(look.Near, cells...), pressed)
}

// list returns the head and the first rows, with a button for the rest.
func (g grid) list(length int, row func(place int) fyne.CanvasObject) []fyne.CanvasObject {
	rows := kit.NewSlot()
	var show func(int)
	show = func(shown int) {
		lines := []fyne.CanvasObject{g.head(), kit.Rule()}
		for i := range min(shown, length) {
			lines = append(lines, row(i))
		}
		if length > shown {
			more := kit.NewText("Show "+words.Number(min(length-shown, kit.PageRows))+" more", look.Strong.In(look.Accent))
			lines = append(lines, kit.Row(0, pressable(kit.Row(0, more), func() { show(shown + kit.PageRows) })))
		}
		rows.Set(kit.Column(0, lines...))
	}
	show(shortList)
	return []fyne.CanvasObject{rows.Container}
}

// pressable makes a line of a row, which is a control unless there is nothing to do.
func pressable(content fyne.CanvasObject, pressed func()) fyne.CanvasObject {
	const radius = 6
	face := kit.Sized(0, lineHeight, kit.Pad(look.Tight, 0, content))
	if pressed == nil {
		return face
	}
	return kit.NewControl(face, func(c *kit.Control, pen *kit.Pen) {
		if c.Hovered || c.Focused {
			pen.Box(0, 0, pen.Width, pen.Height, radius, look.AccentWash)
		}
		if c.Focused {
			pen.Outline(radius, 2, look.Accent)
		}
	}, pressed)
}

// count dims a zero, so that the other numbers stand out.
func count(n int, colour look.Colour) fyne.CanvasObject {
	if n == 0 {
		colour = look.Muted
	}
	return kit.NewText(words.Number(n), look.Body.In(colour)).Right()
}

// part is a stretch of a bar.
type part struct {
	count  int
	colour look.Colour
}

// stackedBar is as long as its room for a count of whole.
func stackedBar(whole int, parts ...part) fyne.CanvasObject {
	const height, shortest = 14, 2
	return kit.NewDrawing(0, height, func(pen *kit.Pen) {
		var x float32
		for _, p := range parts {
			if p.count > 0 {
				width := pen.Width * float32(p.count) / float32(whole)
				pen.Box(x, (pen.Height-height)/2, max(width-1, shortest), height, 0, p.colour)
				x += width
			}
		}
	})
}

// key says what a color stands for.
func key(name string, colour look.Colour) fyne.CanvasObject {
	const side = 10
	if colour == look.Clear {
		return kit.Row(look.Near-2, kit.Icon(look.IconClock, side+4, look.Red), kit.NewText(name, look.Body))
	}
	return kit.Row(look.Near-2, kit.Sized(side, side, kit.Fill(colour, 2)), kit.NewText(name, look.Body))
}
