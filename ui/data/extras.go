package data

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
	"namesake/ui/shell"
)

// extraChoices are those that few files need: a full load, a bank's own codes and a fixed-width layout.
type extraChoices struct {
	content    fyne.CanvasObject
	state      *loading
	isFull     bool
	full, code *kit.Control
	about, own kit.Slot
}

func newExtraChoices(state *loading) *extraChoices {
	e := &extraChoices{state: state, about: kit.NewSlot(), own: kit.NewSlot()}
	e.full = kit.Switch("Full load: remove the source's records that the file leaves out", &e.isFull, func() {
		state.setFull(e.isFull)
	})
	e.code = kit.Button(kit.Plain, "Add a code", "", e.askForCode)
	layout := kit.Button(kit.Plain, "Fixed width", "", e.askForLayout)
	e.content = kit.Column(look.Tight, e.about.Container, kit.Row(0, e.full, kit.Grow(1), e.code, layout), e.own.Container)
	return e
}

func (e *extraChoices) draw() {
	state := e.state
	e.isFull = state.full
	e.full.Refresh()
	e.code.SetEnabled(len(fieldsIn(state.sample)) > 0)
	switch about := state.aboutSource(); {
	case about == "":
		e.about.Set()
	case state.reading.Remembered != nil:
		e.about.Set(kit.Notice(look.Info, look.IconInfo, about))
	default:
		e.about.Set(kit.Paragraph(about, look.Quiet))
	}
	own := intake.Profile{Codes: state.options.Codes, Layout: state.options.Layout}.String()
	if own == "" {
		e.own.Set()
		return
	}
	drop := kit.Button(kit.Plain, "Clear", "", func() {
		state.adjust(func(o *intake.Options) { o.Codes, o.Layout = nil, nil })
	})
	e.own.Set(kit.Notice(look.Neutral, look.IconFile, "You have chosen: "+own+".", drop))
}

// fieldsIn returns the fields that a file's columns are read as.
func fieldsIn(sample *intake.Sample) (fields preview.Choices) {
	if sample == nil {
		return nil
	}
	for _, field := range intake.RecordFields() {
		if slices.ContainsFunc(sample.Columns, func(c intake.Column) bool { return c.Field == field.Name }) {
			fields = append(fields, preview.Choice{Label: field.Label, Value: field.Name})
		}
	}
	return fields
}

func (e *extraChoices) askForCode() {
	fields := fieldsIn(e.state.sample)
	field := kit.NewSelect(fields.Labels(), fields.LabelOf("closure_reason"), nil)
	written, means, failure := kit.NewTextBox("Such as 07"), kit.NewTextBox("Such as fraud"), kit.NewSlot()
	var hide func()
	add := func() {
		code := intake.Code{
			Field:   fields[field.SelectedIndex()].Value,
			Written: strings.TrimSpace(written.Text), Means: strings.TrimSpace(means.Text),
		}
		if code.Written == "" || code.Means == "" {
			failure.Set(kit.Failure("Not added", errors.New("enter the code and what it means")))
			return
		}
		hide()
		e.state.addCode(code)
	}
	written.OnSubmitted = func(string) { kit.Focus(means) }
	means.OnSubmitted = func(string) { add() }
	hide = kit.Dialog("Add a code", kit.DialogWidth,
		kit.Paragraph("Say what one of the bank's own values means. Its source will remember that.", look.Quiet),
		kit.Grid(look.Gap, 140,
			kit.Labelled("Field", field), kit.Labelled("The bank writes", written), kit.Labelled("It means", means)),
		failure.Container,
		kit.Row(0, kit.Grow(1), kit.Button(kit.Primary, "Add", "Enter", add)))
	kit.Focus(written)
}

func (e *extraChoices) askForLayout() {
	kit.Prompt{
		Title: "Read a fixed-width file",
		Detail: "A layout is a CSV file with a line for each column: its heading, start and length, and any decimals, " +
			"as in amount_owed,81,9,2. The source remembers it after a load.",
		Label: "The layout file's path", Action: "Use it",
		Submit: func(path string, done func(error)) { e.state.useLayout(shell.FullPath(path), done) },
	}.Show()
}
