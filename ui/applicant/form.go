package applicant

import (
	"time"

	"fyne.io/fyne/v2"

	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Form takes a person or a company, and says under each box how its value was read.
// Enter and Esc go to the window, so the screen decides what they do.
type Form struct {
	Content fyne.CanvasObject

	values  values
	changed func()
	// writing is set while the form itself changes a text box.
	writing bool
	// typing is the box whose value may be unfinished, and so is not yet found fault with.
	typing box
	masked bool

	kind       int
	kindChoice *kit.Control
	nameLabel  *kit.Text
	bornField  fyne.CanvasObject
	textBoxes  [boxCount]*kit.TextBox
	hints      [boxCount]*kit.Text
}

const notTyping = boxCount

// NewForm returns an empty form, which calls changed whenever what it says has.
func NewForm(changed func()) *Form {
	f := &Form{changed: changed, typing: notTyping, nameLabel: kit.NewText("Name", look.Label)}
	placeholders := [boxCount]string{born: "MM/DD/YYYY", expires: "MM/DD/YY", taxID: "Whole, or last four"}
	placeholders[boxOf(record.Document)] = "License, passport"
	for b := range boxCount {
		f.textBoxes[b] = f.newTextBox(b, placeholders[b])
		f.hints[b] = kit.Paragraph("", look.Caption).Lines(3)
	}
	f.textBoxes[taxID].BeforeInput = func() { f.mask(false) }
	f.kindChoice = kit.Segments([]string{"Person", "Company"}, &f.kind, f.kindChanged)

	field := func(label string, b box) fyne.CanvasObject {
		return kit.Column(1, kit.Labelled(label, f.textBoxes[b]), f.hints[b])
	}
	plain := func(of record.PlainField) fyne.CanvasObject { return field(of.Field().Label, boxOf(of)) }
	f.bornField = kit.Grow(1, field(record.BirthDateField.Label, born))
	rows := []fyne.CanvasObject{
		kit.Header("Applicant", f.kindChoice),
		kit.Column(1, kit.Column(3, f.nameLabel, f.textBoxes[name]), f.hints[name]),
		kit.Panes(look.Near, f.bornField, kit.Grow(1, field(record.TaxIDField.Label, taxID))),
		field(record.AddressField.Label, street),
		kit.Column(1, kit.Panes(look.Near,
			kit.Grow(5, kit.Labelled("City", f.textBoxes[city])),
			kit.Grow(2, kit.Labelled("State", f.textBoxes[state])),
			kit.Grow(3, kit.Labelled("ZIP", f.textBoxes[zip]))), f.hints[zip]),
		kit.Panes(look.Near, kit.Grow(1, plain(record.Phone)), kit.Grow(1, plain(record.Document))),
		// The expiry date is under its document, and after the boxes that every form has.
		kit.Panes(look.Near, kit.Grow(2, plain(record.Email)), kit.Grow(1, field("ID expires", expires))),
	}
	for other := range record.PlainFields {
		if other != record.Phone && other != record.Document && other != record.Email {
			rows = append(rows, plain(other))
		}
	}
	f.Content = kit.Column(look.Near-2, rows...)
	return f
}

func (f *Form) newTextBox(b box, placeholder string) *kit.TextBox {
	textBox := kit.NewTextBox(placeholder)
	textBox.EditPasted = onOneLine
	textBox.OnChanged = func(text string) {
		if !f.writing {
			f.values.text[b], f.typing = text, b
			f.showReadings()
			f.changed()
		}
	}
	textBox.OnFocusChanged = func(focused bool) {
		if !focused {
			f.Settle()
		}
	}
	return textBox
}

// Applicant returns what the form says.
func (f *Form) Applicant() record.Applicant { return f.values.applicant() }

// Set fills the form.
func (f *Form) Set(applicant record.Applicant) {
	f.values, f.masked = valuesOf(&applicant), true
	for b := range boxCount {
		f.write(b)
	}
	f.kind = 0
	if f.values.company {
		f.kind = 1
	}
	f.kindChanged()
}

// Clear empties the form, and with it what Undo could bring back.
func (f *Form) Clear() { f.Set(record.Applicant{}) }

// Focus puts the cursor in the first box.
func (f *Form) Focus() { kit.Focus(f.textBoxes[name]) }

// SwapKind switches between a person and a company.
func (f *Form) SwapKind() {
	f.kindChoice.OnPressed()
	f.Focus()
}

// Settle takes every value as finished: faults are pointed out, and the tax ID is masked.
func (f *Form) Settle() {
	f.typing = notTyping
	f.mask(true)
	f.showReadings()
}

func (f *Form) kindChanged() {
	f.values.company = f.kind == 1
	label := "Name"
	if f.values.company {
		label = "Company"
	}
	f.nameLabel.Set(label, look.Label)
	f.kindChoice.Refresh()
	kit.Show(f.bornField, !f.values.company)
	f.Settle()
	f.changed()
}

func (f *Form) mask(masked bool) {
	if f.masked != masked {
		f.masked = masked
		f.write(taxID)
	}
}

func (f *Form) write(b box) {
	text := f.values.text[b]
	if b == taxID && f.masked {
		text = starred(text)
	}
	f.writing = true
	f.textBoxes[b].Replace(text)
	f.writing = false
}

func (f *Form) showReadings() {
	for b, reading := range f.values.readings(time.Now()) {
		switch {
		case !reading.bad:
			f.hints[b].Set(reading.text, look.Caption.In(look.Accent))
		case hintOf(f.typing) == box(b):
			f.hints[b].Set("", look.Caption)
		default:
			f.hints[b].Set(reading.text, look.Label.In(look.Red))
		}
	}
}
