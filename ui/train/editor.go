package train

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// editor edits a lesson's applicant, or any of its records and earlier applications.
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
	"name", "company", "dob", "tax_id", "document", "document_expires", "address", "city", "state", "zip", "phone",
	"email", "alert", lesson.ClosureColumn, lesson.UnpaidColumn, lesson.OwedColumn, lesson.DaysAgoColumn,
}

// shortTitles are for the columns whose own would not fit.
var shortTitles = map[string]string{
	"document": "ID number", "document_expires": "Expires",
	lesson.ClosureColumn: "Fraud on", lesson.UnpaidColumn: "Closed on", lesson.FindingColumn: "Finding",
}

const editorLabelWidth, editorRowHeight = 72, 37

func newEditor(s *state, z *zoom, follow func(string)) *editor {
	e := &editor{
		state: s, zoom: z, follow: follow, chips: kit.NewSlot(),
		textBoxes: map[string]*kit.TextBox{}, rows: map[string]fyne.CanvasObject{},
	}
	rows := []fyne.CanvasObject{kit.Pad(0, look.Tight, e.chips.Container)}
	for _, column := range editedColumns {
		e.rows[column] = e.labelled(column, e.newTextBox(column))
		switch column {
		case "state":
		case "zip":
			rows = append(rows, kit.Row(look.Near, kit.Grow(1, e.rows["state"]), kit.Grow(1, e.rows["zip"])))
		default:
			rows = append(rows, e.rows[column])
		}
	}
	e.textBoxes[lesson.ClosureColumn].PlaceHolder = "date of a closure"
	e.rows[lesson.FindingColumn] = e.labelled(lesson.FindingColumn, kit.Row(look.Tight,
		e.findingChip(""), e.findingChip(fraud.Confirmed), e.findingChip(fraud.Impostor)))
	e.content = kit.Column(2, append(rows, e.rows[lesson.FindingColumn])...)
	return e
}

func (e *editor) labelled(column string, control fyne.CanvasObject) fyne.CanvasObject {
	title, width := cmp.Or(shortTitles[column], answer.Title(column)), float32(editorLabelWidth)
	if column == "zip" { // It shares the state's row.
		width = aside.Measure(title).Width + look.Tight
	}
	return kit.Row(look.Tight, e.zoom.label(width, editorRowHeight, title, aside), kit.Grow(1, control))
}

func (e *editor) newTextBox(column string) fyne.CanvasObject {
	textBox := kit.NewTextBox("")
	textBox.OnChanged = func(text string) {
		if !e.writing {
			e.set(column, text)
		}
	}
	e.textBoxes[column] = textBox
	return e.zoom.sized(0, editorRowHeight, e.zoom.textBox(textBox))
}

func (e *editor) set(column, value string) {
	e.state.setup.Forms[e.editing][column] = value
	e.state.play()
}

func (e *editor) findingChip(kind fraud.FindingKind) fyne.CanvasObject {
	chosen := func() bool {
		return e.state.setup != nil && e.state.setup.Forms[e.editing][lesson.FindingColumn] == string(kind)
	}
	return e.chip(findingTitles[kind], chosen, func() {
		e.set(lesson.FindingColumn, string(kind))
		e.rows[lesson.FindingColumn].Refresh()
	})
}

// rebuild offers the setup's forms, and edits one of them.
func (e *editor) rebuild(editing string) {
	setup := e.state.setup
	chips := []fyne.CanvasObject{e.formChip(lesson.Applicant)}
	for _, name := range slices.Concat(setup.Records(), setup.Earlier()) {
		chips = append(chips, e.formChip(name))
	}
	for _, name := range []string{lesson.Listed, lesson.Scanned} {
		if setup.Forms[name] != nil {
			chips = append(chips, e.formChip(name))
		}
	}
	if setup.HasRoom() {
		chips = append(chips, e.chip("+", func() bool { return false }, e.addForm))
	}
	e.chips.Set(kit.Row(look.Tight, chips...))
	e.edit(editing)
}

func (e *editor) addForm() {
	e.rebuild(e.state.setup.AddForm())
	if lesson.IsRecord(e.editing) {
		e.follow(e.editing)
	}
	e.state.play()
	e.focus()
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
	has := func(column string) bool {
		_, found := form[column]
		return found
	}
	// The rarer columns appear only on a form to which its lesson gives them.
	hidden := map[string]bool{
		"name": has("company"), "dob": has("company"), "company": !has("company"),
		"document": !has("document"), "document_expires": !has("document_expires"), "alert": !has("alert"),
		lesson.ClosureColumn: !lesson.IsRecord(name) || has(lesson.UnpaidColumn),
		lesson.UnpaidColumn:  !has(lesson.UnpaidColumn), lesson.OwedColumn: !has(lesson.UnpaidColumn),
		lesson.DaysAgoColumn: !lesson.IsEarlier(name), lesson.FindingColumn: !lesson.IsEarlier(name),
	}
	e.editing, e.writing = name, true
	for column, textBox := range e.textBoxes {
		textBox.Replace(form[column])
	}
	for column, row := range e.rows {
		kit.Show(row, !hidden[column])
	}
	e.writing = false
	e.chips.Refresh()
	e.rows[lesson.FindingColumn].Refresh()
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
