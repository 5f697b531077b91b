package data

import (
	"errors"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/preview"
)

// readingPanel shows how a file would be read, and lets that be corrected.
type readingPanel struct {
	content fyne.CanvasObject
	state   *loading

	trouble, options, rows kit.Slot
	source                 *kit.TextBox
	format                 *preview.Format
	extras                 *extraChoices
	columns                *preview.Columns
	shown                  *intake.Sample
}

func newReadingPanel(state *loading) *readingPanel {
	r := &readingPanel{
		state: state, extras: newExtraChoices(state),
		trouble: kit.NewSlot(), options: kit.NewSlot(), rows: kit.NewSlot(),
		columns: preview.NewColumns(preview.RecordChoices(), state.adjust),
	}
	r.content = kit.Column(look.Margin,
		r.trouble.Container, r.options.Container, r.rows.Container, r.columns.Content.Container)
	return r
}

// reset forgets the choices made for the last file.
func (r *readingPanel) reset() {
	r.options.Set()
	r.columns.Clear()
}

func (r *readingPanel) draw() {
	state := r.state
	kit.Show(r.content, state.progress == nil && (len(state.paths) > 0 || state.unreadable != nil))
	if len(state.paths) > 0 && !r.options.Visible() {
		r.options.Set(r.newOptions())
	}
	switch {
	case state.unreadable != nil:
		r.trouble.Set(kit.Failure("This file can't be read", state.unreadable))
	case state.sample != nil && state.sample.LacksNames:
		hasNone := kit.Button(kit.Secondary, "It has no names", "", func() {
			state.adjust(func(o *intake.Options) { o.NoNames = true })
		})
		message := "This file can't be loaded yet: " + kit.Reworded(state.sample.Refusal) + "."
		r.trouble.Set(kit.Notice(look.Danger, look.IconWarning, message, hasNone))
	case state.sample != nil && state.sample.Refusal != "":
		r.trouble.Set(kit.Failure("This file can't be loaded yet", errors.New(state.sample.Refusal)))
	case state.isUnclear():
		r.trouble.Set(kit.Failure("This file can't be loaded yet", state.reading.Unclear))
	case state.sample != nil && len(intake.Risky(state.sample.Columns)) > 0:
		r.trouble.Set(kit.Notice(look.Caution, look.IconCaution, "These columns may carry risk, but raise no flag: "+
			intake.ListHeadings(intake.Risky(state.sample.Columns))+". Choose how to read each under Columns. "+
			"Otherwise, a record with a value in one is never called clear."))
	default:
		r.trouble.Set()
	}
	if len(state.paths) > 0 && !state.previewing.Busy() {
		r.drawOptions()
	}
	if state.sample == r.shown {
		return
	}
	r.shown = state.sample
	if r.shown == nil {
		r.columns.Clear()
		r.rows.Set()
		return
	}
	r.columns.Show(r.shown.Columns)
	r.rows.Set(preview.Rows(r.shown.Rows, "Record", func(row *intake.Row) string {
		return words.Join(row.Record.Source, row.Record.ID)
	}))
}

// drawOptions shows the choices that are in force, whether they were made here or remembered.
func (r *readingPanel) drawOptions() {
	reading := &r.state.reading
	if r.source.PlaceHolder != reading.Source {
		r.source.SetPlaceHolder(reading.Source)
	}
	r.format.Show(reading.DateOrder, reading.Encoding)
	r.extras.draw()
}

func (r *readingPanel) newOptions() fyne.CanvasObject {
	r.source = preview.TextBox("", r.state.adjust, func(o *intake.Options, text string) { o.Source = text })
	r.format = preview.NewFormat(r.state.paths[0], r.state.adjust)
	controls := append([]fyne.CanvasObject{kit.Labelled("Source (bank or system)", r.source)}, r.format.Controls...)
	return kit.Column(look.Near, kit.Grid(look.Gap, 180, controls...), r.extras.content)
}
