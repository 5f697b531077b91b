// Package train is the Train screen: lessons that draw each step of a check, and sliders that tune the rules.
// Only putting a saved rule set to use touches the store that the window has open.
package train

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Train screen's entry in the rail.
var Screen = shell.Screen{Title: "Train", Icon: look.IconLesson, Build: build}

type screen struct {
	shell   *shell.Shell
	lessons []lesson.Lesson
	tiles   []*kit.Control
	gallery fyne.CanvasObject
	view    *lessonView
	// at is the place of the lesson that was opened last.
	at    int
	front kit.Slot
	// path is the rule file that was saved or opened last.
	path string
}

func build(sh *shell.Shell) shell.Page {
	lessons, err := lesson.All()
	if err != nil {
		return shell.Page{Content: failure(err)}
	}
	s := &screen{shell: sh, lessons: lessons, front: kit.NewSlot()}
	s.gallery = s.newGallery()
	s.view = newLessonView(s)
	s.front.Set(s.gallery)
	return shell.Page{Content: s.front.Container, OnShown: s.focus, OnKey: s.key, Actions: []shell.Action{
		{Label: "Show all the lessons", Key: fyne.KeyL, Do: s.showGallery},
		{Label: "Go to the next lesson", Key: fyne.KeyN, When: s.inLesson, Do: func() { s.turn(1) }},
		{Label: "Go to the previous lesson", Key: fyne.KeyP, When: s.inLesson, Do: func() { s.turn(-1) }},
		{Label: "Try the suggested change", Key: fyne.KeyG, When: s.inLesson, Do: s.view.tryIt},
		{Label: "Start the lesson over", Key: fyne.KeyR, When: s.inLesson, Do: s.reset},
		{Label: "Save the rules", Key: fyne.KeyS, When: s.inLesson, Do: s.save},
		{Label: "Switch the rule set", Key: fyne.KeyB, When: s.inLesson, Do: s.view.choiceControl.OnPressed},
		{Label: "Switch the side pane", Key: fyne.KeyE, When: s.inLesson, Do: func() {
			s.view.paneControl.OnPressed()
			kit.Focus(s.view.paneControl)
		}},
	}}
}

func failure(err error) fyne.CanvasObject {
	return kit.Panel(kit.Empty(look.Danger, look.IconWarning, "The lessons could not be read", err.Error()))
}

const tilesAcross = 3

func (s *screen) newGallery() fyne.CanvasObject {
	about := kit.Paragraph("Each lesson runs the real pipeline on a few invented people. "+
		"Change anything you like: the real store is never touched.", large.In(look.Muted))
	rows := []fyne.CanvasObject{kit.Column(2, kit.NewText("See the rules at work", look.Display), about)}
	var tiles []fyne.CanvasObject
	endRow := func() {
		for len(tiles) < tilesAcross {
			tiles = append(tiles, kit.Grow(1))
		}
		rows, tiles = append(rows, kit.Grow(1, kit.Panes(look.Near, tiles...))), nil
	}
	for i := range s.lessons {
		if class := s.lessons[i].Class; class != "" {
			rows = append(rows, kit.NewText(class, asideBold))
		}
		s.tiles = append(s.tiles, kit.Tile(tileFace(i+1, &s.lessons[i]), func() { s.enter(i) }))
		tiles = append(tiles, kit.Grow(1, s.tiles[i]))
		if last := i == len(s.lessons)-1; last || len(tiles) == tilesAcross || s.lessons[i+1].Class != "" {
			endRow()
		}
	}
	return kit.Column(look.Near, rows...)
}

func tileFace(number int, l *lesson.Lesson) fyne.CanvasObject {
	const disc, inset = 40, 54
	return newBoard(350, 56, func(b board) {
		y, title := b.height/2, look.Type{Size: 17, Bold: true, Colour: look.Ink}
		b.dot(disc/2, y, disc/2, look.AccentWash)
		b.aligned(0, y, disc, centred, strconv.Itoa(number), look.Title.In(look.Accent))
		b.fitted(inset, y-11, b.width-inset, l.Title, title)
		b.fitted(inset, y+11, b.width-inset, l.Topic, aside)
	})
}

func (s *screen) inLesson() bool { return s.front.Objects[0] == s.view.content }

func (s *screen) focus() {
	if s.inLesson() {
		kit.Focus(s.view.tryButton())
	} else {
		kit.Focus(s.tiles[s.at])
	}
}

func (s *screen) showGallery() {
	s.front.Set(s.gallery)
	s.focus()
}

// enter opens a lesson, or goes back to the one that was left with its changes.
func (s *screen) enter(place int) {
	if s.view.state.lesson != &s.lessons[place] {
		s.open(place)
		return
	}
	s.front.Set(s.view.content)
	s.focus()
}

func (s *screen) open(place int) {
	s.at = place
	if err := s.view.open(&s.lessons[place], place+1, len(s.lessons)); err != nil {
		s.front.Set(failure(err))
		return
	}
	s.enter(place)
}

func (s *screen) reset() { s.open(s.at) }

func (s *screen) turn(by int) {
	if next := s.at + by; next >= 0 && next < len(s.lessons) {
		s.open(next)
	} else {
		s.showGallery()
	}
}

func (s *screen) moveInGallery(key fyne.KeyName) {
	by := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -tilesAcross, fyne.KeyDown: tilesAcross,
	}[key]
	from := slices.IndexFunc(s.tiles, func(tile *kit.Control) bool { return tile.Focused })
	if to := from + by; from >= 0 && to >= 0 && to < len(s.tiles) {
		kit.Focus(s.tiles[to])
	}
}

func (s *screen) key(key fyne.KeyName) {
	counts := s.view.state.errors
	listing := counts.inView && counts.listed != nil
	switch {
	case !s.inLesson():
		s.moveInGallery(key)
	case key == fyne.KeyPageDown:
		s.view.steps.turn(1)
	case key == fyne.KeyPageUp:
		s.view.steps.turn(-1)
	case listing && (key == fyne.KeyUp || key == fyne.KeyDown):
		s.view.steps.errors.list.Step(key)
	case key == fyne.KeyDown:
		s.view.followNext(1)
	case key == fyne.KeyUp:
		s.view.followNext(-1)
	case listing && key == fyne.KeyEscape:
		counts.list(nil)
	case key == fyne.KeyEscape:
		s.showGallery()
	}
}
