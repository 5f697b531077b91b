package applicant

import (
	"time"

	"fyne.io/fyne/v2"

	"namesake/matching/record"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// Form takes one or more people or companies, and says under each box how its value was read.
// Enter and Esc go to the window, so the screen decides what they do.
type Form struct {
	Content fyne.CanvasObject
	// TakeBlock is offered each paste, and says whether it has dealt with it.
	TakeBlock func(text string) bool
	// OnParty is told the place, among the Applicants, of each party that the user turns to.
	OnParty func(place int)

	application
	changed func()
	// writing is set while the form itself changes a text box.
	writing bool
	// typing is the box whose value may be unfinished, and so is not yet found fault with.
	typing box
	masked bool

	kind       int
	kindChoice *kit.Control
	nameLabel  *kit.Text
	textBoxes  [boxCount]*kit.TextBox
	hints      [boxCount]*kit.Text

	bornField, addressFields, moreFields, scanLine fyne.CanvasObject
	moreButton                                     *kit.Control
	partyList, sharing                             kit.Slot
	// tabTitle names the party in front, if there are several.
	tabTitle *kit.Text
}

const notTyping = boxCount

// NewForm returns an empty form, which calls changed whenever what it says has.
func NewForm(changed func()) *Form {
	f := &Form{
		application: applicationOf(nil), changed: changed, typing: notTyping, nameLabel: kit.NewText("Name", look.Label),
		partyList: kit.NewSlot(), sharing: kit.NewSlot(),
		TakeBlock: func(string) bool { return false }, OnParty: func(int) {},
	}
	placeholders := [boxCount]string{
		born: "MM/DD/YYYY", expires: "MM/DD/YY", taxID: "SSN, ITIN or EIN",
		previousAddress: "Street, city, state and ZIP", documentType: "Driver's license", issuer: "State, country",
	}
	placeholders[boxOf(record.Document)] = "License, passport"
	for b := range boxCount {
		f.textBoxes[b] = f.newTextBox(b, placeholders[b])
		f.hints[b] = kit.Paragraph("", look.Caption).Lines(3)
	}
	f.textBoxes[taxID].BeforeInput = func() { f.mask(false) }
	f.kindChoice = kit.Segments([]string{"Person", "Company"}, &f.kind, f.kindChanged)
	f.Content = f.layOut()
	return f
}

func (f *Form) layOut() fyne.CanvasObject {
	const gap = look.Tight
	field := func(label string, b box) fyne.CanvasObject {
		return kit.Column(1, kit.Labelled(label, f.textBoxes[b]), f.hints[b])
	}
	plain := func(of record.PlainField) fyne.CanvasObject { return field(of.Field().Label, boxOf(of)) }
	f.bornField = kit.Grow(1, field(record.BirthDateField.Label, born))
	f.addressFields = kit.Column(gap,
		field(record.AddressField.Label, street),
		kit.Column(1, kit.Panes(look.Near,
			kit.Grow(5, kit.Labelled("City", f.textBoxes[city])),
			kit.Grow(2, kit.Labelled("State", f.textBoxes[state])),
			kit.Grow(3, kit.Labelled("ZIP", f.textBoxes[zip]))), f.hints[zip]))
	f.moreFields = kit.Column(gap,
		kit.Panes(look.Near,
			kit.Grow(1, kit.Labelled("ID type", f.textBoxes[documentType])),
			kit.Grow(1, kit.Labelled("ID issued by", f.textBoxes[issuer]))),
		field("Former name", formerName),
		field("Previous address", previousAddress))
	f.moreFields.Hide()
	f.moreButton = kit.Link("Former name, old address, more", f.ShowMore)
	f.scanLine = kit.Row(look.Tight, kit.Icon(look.IconShield, 16, look.Accent),
		kit.Grow(1, kit.NewText("Compared with a scanned ID", look.Caption)),
		kit.Button(kit.Plain, "Remove", "", f.removeScan))
	f.scanLine.Hide()
	rows := []fyne.CanvasObject{
		kit.Header("Applicant", f.kindChoice),
		f.partyList.Container,
		kit.Column(1, kit.Column(3, f.nameLabel, f.textBoxes[name]), f.hints[name]),
		kit.Panes(look.Near, f.bornField, kit.Grow(1, field(record.TaxIDField.Label, taxID))),
		f.sharing.Container,
		f.addressFields,
		kit.Panes(look.Near, kit.Grow(1, plain(record.Phone)), kit.Grow(1, plain(record.Document))),
		// The expiry date is under its document, and after the boxes that every form has.
		kit.Panes(look.Near, kit.Grow(3, plain(record.Email)), kit.Grow(2, field("ID expires", expires))),
	}
	for other := range record.PlainFields {
		if other != record.Phone && other != record.Document && other != record.Email {
			rows = append(rows, plain(other))
		}
	}
	return kit.Column(gap, append(rows, f.moreButton, f.moreFields, f.scanLine)...)
}

func (f *Form) newTextBox(b box, placeholder string) *kit.TextBox {
	textBox := kit.NewTextBox(placeholder)
	textBox.EditPasted = onOneLine
	textBox.TakePasted = func(text string) bool { return b != previousAddress && f.TakeBlock(text) }
	textBox.OnChanged = func(text string) {
		if f.writing {
			return
		}
		f.shown().text[b], f.typing = text, b
		if b == name && f.tabTitle != nil {
			f.tabTitle.Set(f.title(f.front), look.Strong)
		}
		f.showReadings()
		f.changed()
	}
	textBox.OnFocusChanged = func(focused bool) {
		if !focused {
			f.Settle()
		}
	}
	return textBox
}

// Applicants returns what the form says of each party, of whom there is at least one.
func (f *Form) Applicants() []record.Applicant { return f.applicants() }

// Set replaces all that the form says. With no party it empties the form.
func (f *Form) Set(parties ...record.Applicant) {
	f.application = applicationOf(parties)
	f.showParty()
}

// Fill puts what was pasted or scanned into the boxes of the party in front. It returns a sentence on each value that
// has no box.
func (f *Form) Fill(applicant *record.Applicant) []string {
	f.shown().fill(applicant)
	f.showParty()
	return leftOut(applicant)
}

func (f *Form) removeScan() {
	f.shown().scanned = nil
	f.turnTo(f.front)
}

// Other returns the name of the party in front, if a paste or a scan seems to be about someone else.
func (f *Form) Other(applicant *record.Applicant) (title string, isAnother bool) {
	return f.title(f.front), f.shown().isAnother(applicant)
}

// Focus puts the cursor in the first box.
func (f *Form) Focus() { kit.Focus(f.textBoxes[name]) }

// FocusEmpty puts the cursor in the first box that is still empty, such as the tax ID after a scan.
func (f *Form) FocusEmpty() {
	for _, b := range []box{name, taxID, boxOf(record.Phone)} {
		if !f.shown().hasAny(b) {
			kit.Focus(f.textBoxes[b])
			return
		}
	}
	f.Focus()
}

// ShowMore shows the boxes that few applications need, and puts the cursor in the former name.
func (f *Form) ShowMore() {
	f.showMore(true)
	kit.Focus(f.textBoxes[formerName])
}

func (f *Form) showMore(shown bool) {
	kit.Show(f.moreButton, !shown)
	kit.Show(f.moreFields, shown)
}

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

// showParty brings every widget into line with the party in front.
func (f *Form) showParty() {
	f.masked = true
	for b := range boxCount {
		f.write(b)
	}
	f.kind = 0
	if f.shown().company {
		f.kind = 1
	}
	f.drawParties()
	kit.Show(f.addressFields, !f.shown().sharesAddress)
	kit.Show(f.scanLine, f.shown().scanned != nil)
	f.showMore(f.shown().hasAny(moreBoxes...))
	f.kindChanged()
}

func (f *Form) kindChanged() {
	v := f.shown()
	v.company = f.kind == 1
	label, document := "Name", "License, passport"
	if v.company {
		label, document = "Company", "Registration"
	}
	f.textBoxes[boxOf(record.Document)].SetPlaceHolder(document)
	f.nameLabel.Set(label, look.Label)
	f.kindChoice.Refresh()
	kit.Show(f.bornField, !v.company)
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
	text := f.shown().text[b]
	if b == taxID && f.masked {
		text = starred(text)
	}
	f.writing = true
	f.textBoxes[b].Replace(text)
	f.writing = false
}

func (f *Form) showReadings() {
	for b, reading := range f.shown().readings(time.Now()) {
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
