package train

import (
	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// editor edits a lesson's applicant, or any of its records.
type editor struct {
	content fyne.CanvasObject
	state   *state
	zoom    *zoom
	// editing names the form that the text boxes hold.
	editing   string
	writing   bool
	chips     kit.Slot
	textBoxes map[string]*kit.TextBox
	rows      map[string]fyne.CanvasObject
	follow    func(name string)
}

var editedColumns = []string{
	"name", "company", "dob", "tax_id", "address", "city", "state", "zip", "phone", "email", "closed_for_fraud",
}

func newEditor(s *state, z *zoom, follow func(string)) *editor {
	const labelWidth, boxHeight = 72, 37
	e := &editor{
		state: s, zoom: z, follow: follow, chips: kit.NewSlot(),
		textBoxes: map[string]*kit.TextBox{}, rows: map[string]fyne.CanvasObject{},
	}
	rows := []fyne.CanvasObject{kit.Pad(0, look.Tight, e.chips.Container)}
	for _, column := range editedColumns {
		textBox, title := kit.NewTextBox(""), answer.Title(column)
		if column == "closed_for_fraud" {
			title, textBox.PlaceHolder = "Fraud on", "date of a closure"
		}
		textBox.OnChanged = func(text string) {
			if !e.writing {
				s.setup.Forms[e.editing][column] = text
				s.play()
			}
		}
		e.textBoxes[column] = textBox
		e.rows[column] = kit.Row(look.Tight,
			z.label(labelWidth, boxHeight, title, aside),
			kit.Grow(1, z.sized(0, boxHeight, z.textBox(textBox))))
		rows = append(rows, e.rows[column])
	}
	e.content = kit.Column(2, rows...)
	return e
}

// rebuild offers the setup's forms, and edits one of them.
func (e *editor) rebuild(editing string) {
	setup := e.state.setup
	chips := []fyne.CanvasObject{e.formChip(lesson.Applicant)}
	for _, name := range setup.Records() {
		chips = append(chips, e.formChip(name))
	}
	if setup.Forms[lesson.Listed] != nil {
		chips = append(chips, e.formChip(lesson.Listed))
	} else if len(setup.Records()) < lesson.MostRecords {
		chips = append(chips, e.chip("+", func() bool { return false }, func() {
			e.rebuild(setup.AddRecord())
			e.follow(e.editing)
			e.state.play()
			e.focus()
		}))
	}
	e.chips.Set(kit.Row(look.Tight, chips...))
	e.edit(editing)
}

func (e *editor) formChip(name string) fyne.CanvasObject {
	return e.chip(words.Capital(name), func() bool { return e.editing == name }, func() {
		e.edit(name)
		if lesson.IsRecord(name) {
			e.follow(name)
		}
	})
}

func (e *editor) edit(name string) {
	form := e.state.setup.Forms[name]
	_, company := form["company"]
	hidden := map[string]bool{
		"name": company, "dob": company, "company": !company, "closed_for_fraud": !lesson.IsRecord(name),
	}
	e.editing, e.writing = name, true
	for column, textBox := range e.textBoxes {
		textBox.Replace(form[column])
		kit.Show(e.rows[column], !hidden[column])
	}
	e.writing = false
	e.chips.Refresh()
}

func (e *editor) focus() {
	if e.rows["company"].Visible() {
		kit.Focus(e.textBoxes["company"])
	} else {
		kit.Focus(e.textBoxes["name"])
	}
}

func (e *editor) chip(label string, chosen func() bool, pressed func()) *kit.Control {
	const side = 32
	width := max(side, mediumBold.Measure(label).Width+2*look.Near+2)
	return e.zoom.choice(width, side, look.Inset, chosen, func(b board) {
		style := asideBold
		if chosen() {
			style = style.In(look.Accent)
		}
		b.aligned(0, b.height/2, b.width, centred, label, style)
	}, pressed)
}
