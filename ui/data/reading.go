package data

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// mostColumns is how many columns get a drop-down.
const mostColumns = 200

// choice is an option of a drop-down.
type choice struct{ label, value string }

var (
	dateOrders = []choice{
		{"As the file proves", ""}, {"Month first", string(intake.MonthFirst)}, {"Day first", string(intake.DayFirst)},
	}
	encodings = []choice{
		{"UTF-8", "utf-8"}, {"Windows-1252", "windows-1252"}, {"Windows-1251", "windows-1251"}, {"Mac Roman", "macintosh"},
		{"UTF-16", "utf-16le"}, {"Shift JIS", "shift_jis"}, {"GB 18030", "gb18030"},
	}
)

func fieldChoices() []choice {
	choices := []choice{{"Kept, not matched", intake.Keep}}
	for _, field := range intake.RecordFields() {
		choices = append(choices, choice{field.Label, field.Name})
	}
	return append(choices, tickChoices...)
}

// tickChoices are for a column of yes and no, or of dates. Each value is a heading that stands for one.
var tickChoices = []choice{
	{"Deceased, if yes", "deceased"}, {"Fraud alert, if yes", "fraud_alert"}, {"Freeze, if yes", "freeze"},
	{"Closed, if yes", "is_closed"}, {"Charged off, if yes", "charged_off"},
	{"Fraud closure, if yes", "closed_for_fraud"},
}

// chosenFor returns the label of the way that a column is read. One that may carry risk awaits a choice.
func chosenFor(choices []choice, column intake.Column) string {
	if column.MayCarryRisk {
		return ""
	}
	for _, c := range tickChoices {
		if column.Tick != "" && column.Tick == intake.TickOf(c.value) {
			return c.label
		}
	}
	return labelOf(choices, column.Field)
}

func headingOf(column intake.Column) fyne.CanvasObject {
	switch {
	case column.MayCarryRisk:
		return kit.NewText(column.Heading, look.Label.In(look.Red))
	case column.Field == intake.Keep && !column.Understood:
		return kit.NewText(words.Join(column.Heading, "not recognized"), look.Label.In(look.Amber))
	}
	return kit.NewText(column.Heading, look.Label)
}

// readingPanel shows how a file would be read, and lets that be corrected.
type readingPanel struct {
	content fyne.CanvasObject
	state   *loading

	trouble, options, columns, rows kit.Slot
	source                          *kit.TextBox
	dateOrder, encoding             *kit.Select
	extras                          *extraChoices
	// The drop-downs are kept for as long as the headings stay the same, and so keep the focus.
	headings []string
	fields   []*kit.Select
	labels   []kit.Slot
	shown    *intake.Sample
}

func newReadingPanel(state *loading) *readingPanel {
	r := &readingPanel{
		state: state, extras: newExtraChoices(state),
		trouble: kit.NewSlot(), options: kit.NewSlot(), columns: kit.NewSlot(), rows: kit.NewSlot(),
	}
	r.content = kit.Column(look.Margin, r.trouble.Container, r.options.Container, r.rows.Container, r.columns.Container)
	return r
}

// reset forgets the choices made for the last file.
func (r *readingPanel) reset() {
	r.options.Set()
	r.headings = nil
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
		r.headings = nil
		r.columns.Set()
		r.rows.Set()
		return
	}
	r.drawColumns(r.shown.Columns)
	r.rows.Set(kit.Column(look.Tight, kit.Header("The first rows, as they are read"), sampleTable(r.shown.Rows)))
}

// drawOptions shows the choices that are in force, whether they were made here or remembered.
func (r *readingPanel) drawOptions() {
	reading := &r.state.reading
	if r.source.PlaceHolder != reading.Source {
		r.source.SetPlaceHolder(reading.Source)
	}
	showChoice(r.dateOrder, dateOrders, string(reading.DateOrder))
	showChoice(r.encoding, encodings, reading.Encoding)
	r.extras.draw()
}

// showChoice shows a value as it is if the drop-down does not offer it, as the command line may have chosen it.
func showChoice(dropDown *kit.Select, choices []choice, value string) {
	label := value
	if value == "" || slices.ContainsFunc(choices, func(c choice) bool { return c.value == value }) {
		label = labelOf(choices, value)
	}
	if dropDown.Selected != label {
		dropDown.Selected = label
		dropDown.Refresh()
	}
}

func (r *readingPanel) newOptions() fyne.CanvasObject {
	textBox := func(placeholder string, set func(*intake.Options, string)) *kit.TextBox {
		box := kit.NewTextBox(placeholder)
		box.OnChanged = func(text string) { r.state.adjust(func(o *intake.Options) { set(o, strings.TrimSpace(text)) }) }
		return box
	}
	r.source = textBox("", func(o *intake.Options, text string) { o.Source = text })
	r.dateOrder = r.dropDown(dateOrders, "", func(o *intake.Options, value string) {
		o.DateOrder = intake.DateOrder(value)
	})
	r.encoding = r.dropDown(encodings, "", func(o *intake.Options, value string) { o.Encoding = value })
	last := kit.Labelled("Encoding", r.encoding)
	if strings.HasPrefix(strings.ToLower(filepath.Ext(r.state.paths[0])), ".xls") {
		sheet := textBox("The one with a header", func(o *intake.Options, text string) { o.Sheet = text })
		last = kit.Labelled("Sheet", sheet)
	}
	return kit.Column(look.Near, kit.Grid(look.Gap, 180,
		kit.Labelled("Bank, if the rows don't say", r.source),
		kit.Labelled("Date order", r.dateOrder),
		last), r.extras.content)
}

func (r *readingPanel) dropDown(choices []choice, value string, set func(*intake.Options, string)) *kit.Select {
	labels := labelsOf(choices)
	return kit.NewSelect(labels, labelOf(choices, value), func(label string) {
		r.state.adjust(func(o *intake.Options) { set(o, choices[slices.Index(labels, label)].value) })
	})
}

func labelsOf(choices []choice) []string {
	labels := make([]string, len(choices))
	for i, c := range choices {
		labels[i] = c.label
	}
	return labels
}

func labelOf(choices []choice, value string) string {
	return choices[max(0, slices.IndexFunc(choices, func(c choice) bool { return c.value == value }))].label
}

func (r *readingPanel) drawColumns(columns []intake.Column) {
	title := "Columns"
	if len(columns) > mostColumns {
		title, columns = "The first "+words.Count(mostColumns, "column"), columns[:mostColumns]
	}
	choices := fieldChoices()
	if slices.EqualFunc(columns, r.headings, func(c intake.Column, heading string) bool { return c.Heading == heading }) {
		for i, column := range columns {
			r.labels[i].Set(headingOf(column))
			r.fields[i].Selected = chosenFor(choices, column)
			r.fields[i].Refresh()
		}
		return
	}
	r.headings, r.fields, r.labels = nil, nil, nil
	var cells []fyne.CanvasObject
	for _, column := range columns {
		field := r.dropDown(choices, column.Field, func(o *intake.Options, value string) { o.Map[column.Heading] = value })
		field.Selected, field.PlaceHolder = chosenFor(choices, column), "May carry risk"
		label := kit.NewSlot()
		label.Set(headingOf(column))
		r.headings = append(r.headings, column.Heading)
		r.fields = append(r.fields, field)
		r.labels = append(r.labels, label)
		cells = append(cells, kit.Column(3, label.Container, field))
	}
	r.columns.Set(kit.Column(look.Near, kit.Header(title), kit.Grid(look.Near+2, 170, cells...), kit.Sized(0, look.Tight)))
}

func sampleTable(rows []intake.Row) fyne.CanvasObject {
	table := kit.Table{
		{Title: "Line", Width: 30},
		{Title: "Name", Width: 130, Share: 2},
		{Title: "Born", Width: 84, Share: 0.5},
		{Title: "Tax ID", Width: 84, Share: 0.5},
		{Title: "Address", Width: 150, Share: 4},
		{Title: "Record", Width: 100, Share: 1.5},
	}
	refused := kit.Table{table[0], table[1:].Merged()}
	lines := []fyne.CanvasObject{table.Head()}
	for i := range rows {
		row, r := &rows[i], &rows[i].Record
		if row.Refusal != "" {
			cause := "Refused: " + kit.Reworded(row.Refusal)
			lines = append(lines, refused.TextRow(look.Body.In(look.Red), words.Number(row.Line), cause))
			continue
		}
		born, address := "", ""
		if date := normalise.Of(&r.Identity).Born; date.Known() {
			born = words.ShortDay(date.Time())
		}
		if len(r.Addresses) > 0 {
			address = r.Addresses[0].String()
		}
		lines = append(lines, table.TextRow(look.Body,
			words.Number(row.Line), r.Title(), born, record.MaskTaxID(r.TaxID), address, words.Join(r.Source, r.ID)))
	}
	return kit.Ruled(lines...)
}
