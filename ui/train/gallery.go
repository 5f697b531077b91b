package train

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// gallery offers the course, and the lessons class by class.
type gallery struct {
	content fyne.CanvasObject
	course  *kit.Control
	tiles   []*kit.Control
	// rows hold the course and the tiles as they are laid out.
	rows [][]*kit.Control
}

func newGallery(lessons []lesson.Lesson, inUse fyne.CanvasObject, enter func(place int), takeCourse func()) *gallery {
	z := &zoom{by: 1}
	g := &gallery{course: kit.Tile(courseFace(z), takeCourse)}
	for i := range lessons {
		g.tiles = append(g.tiles, kit.Tile(tileFace(z, i+1, &lessons[i]), func() { enter(i) }))
	}
	title, about := kit.NewText("", look.Display), kit.Paragraph("", large)
	z.text(title, look.Display)("See the rules at work")
	z.text(about, large.In(look.Muted))("Each lesson runs a real check on a few invented people. " +
		"Change anything you like: the real store is never touched.")
	list := kit.Column(look.Near)
	z.watch(func() { list.Objects = g.arrange(z, lessons) })
	g.content = z.around(kit.Column(look.Near,
		kit.Column(2, title, about, inUse), kit.Grow(1, kit.Scroll(list))))
	return g
}

// arrange puts each class in rows under its heading.
func (g *gallery) arrange(z *zoom, lessons []lesson.Lesson) []fyne.CanvasObject {
	across := 3
	if z.narrow {
		across = 2
	}
	g.rows = [][]*kit.Control{{g.course}}
	lines := []fyne.CanvasObject{g.course}
	for first := 0; first < len(lessons); {
		end := first + 1
		for end < len(lessons) && lessons[end].Class == "" {
			end++
		}
		lines = append(lines, z.label(0, 26, lessons[first].Class, largeBold))
		for row := range slices.Chunk(g.tiles[first:end], across) {
			g.rows = append(g.rows, row)
			lines = append(lines, tileRow(row, across))
		}
		first = end
	}
	return lines
}

func tileRow(tiles []*kit.Control, across int) fyne.CanvasObject {
	cells := make([]fyne.CanvasObject, across)
	for i := range cells {
		cells[i] = kit.Grow(1)
		if i < len(tiles) {
			cells[i] = kit.Grow(1, tiles[i])
		}
	}
	return kit.Panes(look.Near, cells...)
}

const tileDisc, tileInset = 40, 54

func captioned(b board, title, caption string) {
	y := b.height / 2
	b.fitted(tileInset, y-11, b.width-tileInset, title, look.Type{Size: 17, Bold: true, Colour: look.Ink})
	b.fitted(tileInset, y+11, b.width-tileInset, caption, aside)
}

func tileFace(z *zoom, number int, l *lesson.Lesson) fyne.CanvasObject {
	return z.drawing(0, tileDisc, func(b board) {
		b.dot(tileDisc/2, b.height/2, tileDisc/2, look.AccentWash)
		b.aligned(0, b.height/2, tileDisc, centred, strconv.Itoa(number), look.Title.In(look.Accent))
		captioned(b, l.Title, l.Topic)
	})
}

func courseFace(z *zoom) fyne.CanvasObject {
	const icon = 24
	return z.drawing(0, tileDisc+look.Near, func(b board) {
		b.dot(tileDisc/2, b.height/2, tileDisc/2, look.Accent)
		b.icon((tileDisc-icon)/2, b.height/2, icon, look.IconLesson, look.OnSolid)
		b.icon(b.width-icon, b.height/2, icon, look.IconNext, look.Accent)
		captioned(b, courseTitle,
			"New to the desk? Start here. Read real answers and choose what to do, in about ten minutes.")
	})
}

// key moves among the tiles for the arrows, and opens the one that has the focus for a clicker's Page Down.
func (g *gallery) key(key fyne.KeyName) {
	focused := func(tile *kit.Control) bool { return tile.Focused }
	row := slices.IndexFunc(g.rows, func(row []*kit.Control) bool { return slices.ContainsFunc(row, focused) })
	if row < 0 {
		return
	}
	column := slices.IndexFunc(g.rows[row], focused)
	switch key {
	case fyne.KeyPageDown:
		g.rows[row][column].OnPressed()
	case fyne.KeyLeft, fyne.KeyRight:
		all := slices.Concat(g.rows...)
		kit.Focus(nearest(all, slices.IndexFunc(all, focused)+arrowSteps[key]))
	case fyne.KeyUp, fyne.KeyDown:
		kit.Focus(nearest(nearest(g.rows, row+arrowSteps[key]), column))
	}
}

var arrowSteps = map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -1, fyne.KeyDown: 1}

// nearest returns what a list has at a place, or at its end if the place is beyond that.
func nearest[T any](list []T, place int) T { return list[min(max(place, 0), len(list)-1)] }
