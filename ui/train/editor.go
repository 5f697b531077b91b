package train

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"namesake/app/lesson"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// editor edits a lesson's applicant, or any of its records.
type editor struct {
	content fyne.CanvasObject
	state   *state
	// editing names the form that the entries hold.
	editing string
	writing bool
	chips   kit.Slot
	entries map[string]*kit.Entry
	rows    map[string]fyne.CanvasObject
	follow  func(name string)
}

var editedColumns = []string{"name", "company", "dob", "tax_id", "address", "city", "state", "zip", "phone", "email", "closed_for_fraud"}

func newEditor(s *state, follow func(string)) *editor {
	const labelWidth, entryHeight = 72, 37
	e := &editor{state: s, follow: follow, chips: kit.NewSlot(), entries: map[string]*kit.Entry{}, rows: map[string]fyne.CanvasObject{}}
	rows := []fyne.CanvasObject{kit.Pad(0, look.Tight, e.chips.Container)}
	for _, column := range editedColumns {
		entry, title := kit.NewEntry(""), answer.Title(column)
		if column == "closed_for_fraud" {
			title, entry.PlaceHolder = "Fraud on", "date of a closure"
		}
		entry.OnChanged = func(text string) {
			if !e.writing {
				s.setup.Forms[e.editing][column] = text
				s.play()
			}
		}
		e.entries[column] = entry
		e.rows[column] = kit.Row(look.Tight, kit.Sized(labelWidth, 0, kit.NewText(title, aside)),
			kit.Grow(1, kit.Sized(0, entryHeight, container.NewThemeOverride(entry, largeEntries{}))))
		rows = append(rows, e.rows[column])
	}
	e.content = kit.Column(2, rows...)
	return e
}

// rebuild offers the setup's forms, and edits one of them.
func (e *editor) rebuild(editing string) {
	setup := e.state.setup
	chips := []fyne.CanvasObject{e.chip(lesson.Applicant)}
	for _, name := range setup.Records() {
		chips = append(chips, e.chip(name))
	}
	if setup.Forms[lesson.Listed] != nil {
		chips = append(chips, e.chip(lesson.Listed))
	} else if len(setup.Records()) < lesson.MostRecords {
		chips = append(chips, chip("+", func() bool { return false }, func() {
			e.rebuild(setup.AddRecord())
			e.follow(e.editing)
			e.state.play()
			e.focus()
		}))
	}
	e.chips.Set(kit.Row(look.Tight, chips...))
	e.edit(editing)
}

func (e *editor) chip(name string) fyne.CanvasObject {
	return chip(words.Capital(name), func() bool { return e.editing == name }, func() {
		if e.edit(name); lesson.IsRecord(name) {
			e.follow(name)
		}
	})
}

func (e *editor) edit(name string) {
	form := e.state.setup.Forms[name]
	_, company := form["company"]
	hidden := map[string]bool{"name": company, "dob": company, "company": !company, "closed_for_fraud": !lesson.IsRecord(name)}
	e.editing, e.writing = name, true
	for column, entry := range e.entries {
		entry.Replace(form[column])
		kit.Show(e.rows[column], !hidden[column])
	}
	e.writing = false
	e.chips.Refresh()
}

func (e *editor) focus() {
	if e.rows["company"].Visible() {
		kit.Focus(e.entries["company"])
	} else {
		kit.Focus(e.entries["name"])
	}
}

func chip(label string, chosen func() bool, pressed func()) *kit.Control {
	size := mediumBold.Measure(label)
	return kit.NewControl(kit.Sized(max(32, size.Width+2*look.Near+2), 32), func(c *kit.Control, p *kit.Pen) {
		paintChoice(c, p, chosen(), look.Inset)
		style := asideBold
		if chosen() {
			style = style.In(look.Accent)
		}
		p.Text((p.Width-size.Width)/2, (p.Height-size.Height)/2, label, style)
	}, pressed)
}

// paintChoice paints the ground of a control that is one of several.
func paintChoice(c *kit.Control, p *kit.Pen, chosen bool, idle look.Colour) {
	const radius = look.ControlRadius + 2
	if chosen || c.Hovered {
		idle = look.AccentWash
	}
	p.Box(0, 0, p.Width, p.Height, radius, idle)
	switch {
	case c.Focused:
		p.Outline(radius, 2, look.Accent)
	case chosen:
		p.Outline(radius, 1, look.Accent)
	}
}

// largeEntries is whichever theme the window has, with larger text.
type largeEntries struct{}

func windowTheme() fyne.Theme { return fyne.CurrentApp().Settings().Theme() }

func (largeEntries) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	return windowTheme().Color(name, variant)
}

func (largeEntries) Font(style fyne.TextStyle) fyne.Resource    { return windowTheme().Font(style) }
func (largeEntries) Icon(name fyne.ThemeIconName) fyne.Resource { return windowTheme().Icon(name) }

func (largeEntries) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameText {
		return large.Size - 1
	}
	return windowTheme().Size(name)
}
