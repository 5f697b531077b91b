package train

import (
	"fmt"
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/matching/rules"
	"namesake/ui/kit"
	"namesake/ui/look"
)

var choices = []lesson.Choice{lesson.Classic, lesson.Evidence, lesson.Both}

// The panes beside the steps.
const (
	formsPane = iota
	rulesPane
)

// lessonView is an open lesson: its words, what can be changed, and the steps.
type lessonView struct {
	content fyne.CanvasObject
	state   *state
	steps   *stepsView
	editor  *editor

	number *kit.Text
	zoom   *zoom
	// These set the lesson's title, its words and the thing to try.
	setTitle, setStory, setSuggestion func(string)
	showMe, nextTry                   *kit.Control
	choice, pane                      int
	choiceControl                     *kit.Control
	paneControl                       *kit.Control
	sliders                           kit.Slot
	// paneOpen says that a narrow window shows the pane beside the steps, as a wide one always does.
	paneOpen bool
	side     *fyne.Container
	opener   *kit.Control
}

func newLessonView(s *screen) *lessonView {
	const paneWidth = 324
	v := &lessonView{
		number: kit.NewText("", aside), sliders: kit.NewSlot(), zoom: &zoom{by: 1},
	}
	v.state = newState(s.shell.Session, func() { v.steps.drawRuns() }, func() { v.steps.drawCounts() })
	v.steps = newStepsView(v.state, v.zoom, v.follow)
	v.editor = newEditor(v.state, v.zoom, v.follow)
	v.showMe = kit.Button(kit.Primary, "Show me", "Ctrl+G", v.tryIt)
	v.nextTry = kit.Button(kit.Secondary, "Try more", "Ctrl+G", v.tryIt)
	v.choiceControl = kit.Segments([]string{"Classic", "Evidence", "Both"}, &v.choice, func() {
		v.state.setup.Rules = choices[v.choice]
		v.replay(v.editor.editing)
	})
	v.paneControl = kit.Segments([]string{"Edit the forms", "Tune the rules"}, &v.pane, v.showPane)

	text, try := kit.Paragraph("", large), kit.Paragraph("", large)
	v.setStory = v.zoom.text(text, large)
	v.setSuggestion = v.zoom.text(try, largeBold.In(look.Accent))
	story := kit.Panel(kit.Pad(look.Margin, look.Near+1, kit.Column(look.Tight, text,
		kit.Row(look.Near, kit.Icon(look.IconLesson, 22, look.Accent), kit.Grow(1, try), v.showMe, v.nextTry))))
	v.side = v.zoom.sized(paneWidth, 0, kit.Panel(kit.Column(0,
		kit.Pad(look.Near, look.Near+2, kit.Centre(v.paneControl)),
		kit.Grow(1, kit.Scroll(kit.Pad(look.Gap, 0, kit.Layers(v.editor.content, v.sliders.Container)))))))
	panes := kit.Panes(look.Near, v.side, kit.Grow(1, v.steps.content))
	v.content = v.zoom.around(kit.Column(look.Near, v.newHeader(s), story, kit.Grow(1, panes)))
	return v
}

// newHeader has the lesson's title and its controls, on two lines in a narrow window.
func (v *lessonView) newHeader(s *screen) fyne.CanvasObject {
	title := kit.NewText("", look.Title)
	v.setTitle = v.zoom.text(title, look.Title)
	v.opener = kit.Switch("Show the forms", &v.paneOpen, v.fitPane)
	tools := kit.Row(look.Near, v.opener, kit.Grow(1), kit.Edged(v.choiceControl),
		kit.Button(kit.Secondary, "Reset", "", s.reset),
		kit.Button(kit.Secondary, "Save…", "", s.save),
		kit.Button(kit.Secondary, "Next lesson", "", func() { s.turn(1) }))
	beside, below := kit.NewSlot(), kit.NewSlot()
	v.zoom.watch(func() {
		from, to := below, beside
		if v.zoom.narrow {
			from, to = beside, below
		}
		from.Objects, from.Hidden = nil, true
		to.Objects, to.Hidden = []fyne.CanvasObject{tools}, false
		v.opener.Hidden = !v.zoom.narrow
		v.side.Hidden = v.zoom.narrow && !v.paneOpen
	})
	return kit.Column(look.Tight, kit.Row(look.Near, kit.Button(kit.Secondary, "Lessons", "", s.showGallery),
		kit.Sized(look.Tight, 0), v.number, kit.Grow(1, title), beside.Container), below.Container)
}

func (v *lessonView) fitPane() { kit.Show(v.side, v.paneOpen || !v.zoom.narrow) }

// nextPane opens the pane if it is shut, and otherwise changes between the forms and the sliders.
func (v *lessonView) nextPane() {
	if v.side.Visible() {
		v.paneControl.OnPressed()
	} else {
		v.opener.OnPressed()
	}
	kit.Focus(v.paneControl)
}

func (v *lessonView) open(l *lesson.Lesson, number, of int) error {
	if err := v.state.open(l); err != nil {
		return err
	}
	v.number.Set(fmt.Sprintf("%d of %d", number, of), aside)
	v.setTitle(l.Title)
	v.setStory(l.Start.Text)
	v.offerTry()
	return nil
}

// offerTry puts in view whatever the lesson asks the trainer to change.
func (v *lessonView) offerTry() {
	v.setSuggestion(v.state.suggestion().Text)
	hadFocus := v.showMe.Focused || v.nextTry.Focused
	kit.Show(v.showMe, !v.state.offersNext())
	kit.Show(v.nextTry, v.state.offersNext())
	if hadFocus {
		kit.Focus(v.tryButton())
	}
	kit.Relayout(v.number) // and with it the words below
	editing := lesson.Applicant
	v.pane = rulesPane
	if forms := v.state.suggestion().Forms; len(forms) > 0 {
		v.pane = formsPane
		// A form that the change will add can't be edited until then.
		names := slices.DeleteFunc(slices.Collect(maps.Keys(forms)), func(name string) bool {
			return v.state.setup.Forms[name] == nil
		})
		if len(names) > 0 {
			editing = slices.Max(names)
		}
	}
	v.replay(editing)
}

func (v *lessonView) tryIt() {
	v.state.advance()
	v.offerTry()
}

func (v *lessonView) tryButton() *kit.Control {
	if v.state.offersNext() {
		return v.nextTry
	}
	return v.showMe
}

// take puts a rule set on the sliders.
func (v *lessonView) take(set *rules.Set) {
	setup := v.state.setup
	setup.Rules = lesson.ChoiceOf(set)
	setup.Sets[setup.Rules] = set
	v.pane = rulesPane
	v.replay(v.editor.editing)
}

// replay brings every control into line with a setup that was changed from outside it, and runs that.
func (v *lessonView) replay(editing string) {
	v.choice = slices.Index(choices, v.state.setup.Rules)
	v.choiceControl.Refresh()
	v.editor.rebuild(editing)
	v.sliders.Set(slidersFor(v.state.setup, v.zoom, func() {
		v.sliders.Refresh()
		v.state.play()
	}))
	v.showPane()
	v.state.play()
	v.steps.draw()
}

func (v *lessonView) showPane() {
	v.paneControl.Refresh()
	kit.Show(v.editor.content, v.pane == formsPane)
	kit.Show(v.sliders.Container, v.pane == rulesPane)
}

// follow chooses the record that the steps speak of.
func (v *lessonView) follow(name string) {
	v.state.setup.Focus = name
	if lesson.IsRecord(v.editor.editing) && name != "" {
		v.editor.edit(name)
	}
	v.steps.draw()
}

// followNext follows the record so many rows before or after this one.
func (v *lessonView) followNext(by int) {
	if runs := v.state.runs; len(runs) > 0 {
		rows := runs[len(runs)-1].Rows
		at := slices.IndexFunc(rows, func(row lesson.Row) bool { return row.Name == v.state.setup.Focus })
		v.follow(nearest(rows, at+by).Name)
	}
}
