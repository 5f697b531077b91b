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

// The panes beside the stage.
const (
	formsPane = iota
	rulesPane
)

// room is an open lesson: its words, what can be changed, and the stage.
type room struct {
	content fyne.CanvasObject
	state   *state
	stage   *stage
	editor  *editor

	number *kit.Text
	zoom   *zoom
	// These set the lesson's title, its words and the thing to try.
	name, tell, suggest func(string)
	showMe              *kit.Control
	choice, pane        int
	choiceControl       *kit.Control
	paneControl         *kit.Control
	sliders             kit.Slot
}

func newRoom(s *screen) *room {
	const paneWidth = 324
	r := &room{
		number: kit.NewText("", aside), sliders: kit.NewSlot(), zoom: &zoom{by: 1},
	}
	r.state = newState(s.shell.Session, func() { r.stage.drawRuns() }, func() { r.stage.drawCounts() })
	r.stage, r.editor = newStage(r.state, r.zoom, r.follow), newEditor(r.state, r.zoom, r.follow)
	r.showMe = kit.Button(kit.Primary, "Show me", "Ctrl+G", r.tryIt)
	r.choiceControl = kit.Segments([]string{"Classic", "Evidence", "Both"}, &r.choice, func() {
		r.state.setup.Rules = choices[r.choice]
		r.replay(r.editor.editing)
	})
	r.paneControl = kit.Segments([]string{"Edit the forms", "Tune the rules"}, &r.pane, r.showPane)

	title := kit.NewText("", look.Title)
	r.name = r.zoom.text(title, look.Title)
	header := kit.Row(look.Near,
		kit.Button(kit.Secondary, "Lessons", "", s.showGallery), kit.Sized(look.Tight, 0), r.number, kit.Grow(1, title), kit.Edged(r.choiceControl),
		kit.Button(kit.Secondary, "Reset", "", s.reset), kit.Button(kit.Secondary, "Save…", "", s.save),
		kit.Button(kit.Secondary, "Next lesson", "", func() { s.turn(1) }))
	text, try := kit.Paragraph("", large), kit.Paragraph("", large)
	r.tell, r.suggest = r.zoom.text(text, large), r.zoom.text(try, largeBold.In(look.Accent))
	story := kit.Panel(kit.Pad(look.Margin, look.Near+1, kit.Column(look.Tight, text,
		kit.Row(look.Near, kit.Icon(look.IconLesson, 22, look.Accent), kit.Grow(1, try), r.showMe))))
	pane := kit.Panel(kit.Column(0, kit.Pad(look.Gap, look.Near+2, kit.Centre(r.paneControl)),
		kit.Grow(1, kit.Scroll(kit.Pad(look.Gap, 0, kit.Layers(r.editor.content, r.sliders.Container))))))
	r.content = &fyne.Container{Layout: r.zoom, Objects: []fyne.CanvasObject{kit.Column(look.Near, header, story,
		kit.Grow(1, kit.Panes(look.Near, r.zoom.sized(paneWidth, 0, pane), kit.Flex(740, 1, r.stage.content))))}}
	return r
}

func (r *room) open(l *lesson.Lesson, number, of int) error {
	if err := r.state.open(l); err != nil {
		return err
	}
	r.number.Set(fmt.Sprintf("%d of %d", number, of), aside)
	r.name(l.Title)
	r.tell(l.Start.Text)
	r.suggest(l.Try.Text)
	r.offerTry()
	kit.Relayout(r.number) // and with it the words below
	return nil
}

// offerTry puts in view whatever the lesson asks the trainer to change.
func (r *room) offerTry() {
	editing := lesson.Applicant
	r.pane = rulesPane
	if forms := r.state.lesson.Try.Forms; len(forms) > 0 {
		r.pane, editing = formsPane, slices.Max(slices.Collect(maps.Keys(forms)))
	}
	r.replay(editing)
}

func (r *room) tryIt() {
	r.state.setup.Apply(&r.state.lesson.Try)
	r.offerTry()
}

// take puts a rule set on the sliders.
func (r *room) take(set *rules.Set) {
	setup := r.state.setup
	setup.Rules = lesson.ChoiceOf(set)
	setup.Sets[setup.Rules], r.pane = set, rulesPane
	r.replay(r.editor.editing)
}

// replay brings every control into line with a setup that was changed from outside it, and runs that.
func (r *room) replay(editing string) {
	r.choice = slices.Index(choices, r.state.setup.Rules)
	r.choiceControl.Refresh()
	r.editor.rebuild(editing)
	r.sliders.Set(slidersFor(r.state.setup, r.zoom, func() {
		r.sliders.Refresh()
		r.state.play()
	}))
	r.showPane()
	r.state.play()
	r.stage.draw()
}

func (r *room) showPane() {
	r.paneControl.Refresh()
	kit.Show(r.editor.content, r.pane == formsPane)
	kit.Show(r.sliders.Container, r.pane == rulesPane)
}

// follow chooses the record that the steps speak of.
func (r *room) follow(name string) {
	r.state.setup.Focus = name
	if lesson.IsRecord(r.editor.editing) && name != "" {
		r.editor.edit(name)
	}
	r.stage.draw()
}

// followNext follows the record so many rows before or after this one.
func (r *room) followNext(by int) {
	if runs := r.state.runs; len(runs) > 0 {
		rows := runs[len(runs)-1].Rows
		at := slices.IndexFunc(rows, func(row lesson.Row) bool { return row.Name == r.state.setup.Focus })
		r.follow(rows[min(max(at+by, 0), len(rows)-1)].Name)
	}
}
