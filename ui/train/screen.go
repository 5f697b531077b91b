// Package train is the Train screen: lessons that draw each step of a check, sliders that tune the rules, and a course
// for officers. Only putting rules to use, or back, changes the store that the window has open.
package train

import (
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
	gallery *gallery
	inUse   *inUse
	course  *courseView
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
	s.inUse = newInUse(sh.Session, func() bool { return s.front.Visible() })
	s.gallery = newGallery(lessons, s.inUse.content, s.enter, s.showCourse)
	s.course = newCourseView(sh.Session, func() bool { return s.inCourse() && s.front.Visible() }, s.showGallery)
	s.view = newLessonView(s)
	s.front.Set(s.gallery.content)
	return shell.Page{Content: s.front.Container, OnShown: s.shown, OnKey: s.key, Actions: append([]shell.Action{
		{Label: "Show all the lessons", Key: fyne.KeyL, Do: s.showGallery},
		{Label: "Take the course for officers", Key: fyne.KeyO, Do: s.showCourse},
		{Label: "Go to the next lesson", Key: fyne.KeyN, When: s.inLesson, Do: func() { s.turn(1) }},
		{Label: "Go to the previous lesson", Key: fyne.KeyP, When: s.inLesson, Do: func() { s.turn(-1) }},
		{Label: "Try the suggested change", Key: fyne.KeyG, When: s.inLesson, Do: s.view.tryIt},
		{Label: "Start the lesson over", Key: fyne.KeyR, When: s.inLesson, Do: s.reset},
		{Label: "Save the rules", Key: fyne.KeyS, When: s.inLesson, Do: s.save},
		{Label: "Switch the rule set", Key: fyne.KeyB, When: s.inLesson, Do: s.view.choiceControl.OnPressed},
		{Label: "Switch the side pane", Key: fyne.KeyE, When: s.inLesson, Do: s.view.nextPane},
	}, s.inUse.actions()...)}
}

func (s *screen) shown() {
	s.inUse.refresh()
	s.focus()
}

func failure(err error) fyne.CanvasObject {
	return kit.Panel(kit.Empty(look.Danger, look.IconWarning, "The lessons could not be read", err.Error()))
}

func (s *screen) inLesson() bool { return s.front.Objects[0] == s.view.content }

func (s *screen) inCourse() bool { return s.front.Objects[0] == s.course.content }

func (s *screen) focus() {
	switch {
	case s.inLesson():
		kit.Focus(s.view.tryButton())
	case s.inCourse():
		s.course.focus()
	default:
		kit.Focus(s.gallery.tiles[s.at])
	}
}

func (s *screen) showCourse() {
	s.front.Set(s.course.content)
	s.course.resume()
}

func (s *screen) showGallery() {
	s.front.Set(s.gallery.content)
	s.shown()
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

// page goes to the next or the previous step, and from a lesson's last or first on to its neighbor's.
func (s *screen) page(by int) {
	if s.view.steps.turn(by) {
		return
	}
	s.turn(by)
	if by < 0 && s.inLesson() {
		s.view.steps.show(steps[len(steps)-1])
	}
}

func (s *screen) key(key fyne.KeyName) {
	counts := s.view.state.errors
	listing := counts.inView && counts.listed != nil
	switch {
	case s.inCourse() && key == fyne.KeyEscape:
		s.showGallery()
	case s.inCourse():
		s.course.key(key)
	case !s.inLesson():
		s.gallery.key(key)
	case key == fyne.KeyPageDown:
		s.page(1)
	case key == fyne.KeyPageUp:
		s.page(-1)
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
