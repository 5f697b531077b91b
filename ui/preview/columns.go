package preview

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/files/intake"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// mostColumns is how many columns get a drop-down.
const mostColumns = 200

// tickChoices are for a column of yes and no, or of dates. Each value is a heading that stands for one.
var tickChoices = Choices{
	{"Deceased, if yes", "deceased"}, {"Fraud alert, if yes", "fraud_alert"}, {"Freeze, if yes", "freeze"},
	{"Closed, if yes", "is_closed"}, {"Charged off, if yes", "charged_off"},
	{"Fraud closure, if yes", "closed_for_fraud"},
}

// RecordChoices are the ways to read a column of a file of records.
func RecordChoices() Choices {
	return append(fieldChoices("Kept, not matched", intake.RecordFields()), tickChoices...)
}

// ApplicantChoices are those for a file of applicants.
func ApplicantChoices() Choices {
	// A record's ID stands in for an applicant's.
	return append(fieldChoices("Not used", intake.ApplicantFields()), Choice{"Record ID", "record_id"})
}

func fieldChoices(kept string, fields []intake.Field) Choices {
	choices := Choices{{kept, intake.Keep}}
	for _, field := range fields {
		choices = append(choices, Choice{field.Label, field.Name})
	}
	return choices
}

// chosenFor returns the label of the way that a column is read. One that may carry risk awaits a choice.
func (all Choices) chosenFor(column intake.Column) string {
	if column.MayCarryRisk {
		return ""
	}
	for _, c := range tickChoices {
		if column.Tick != "" && column.Tick == intake.TickOf(c.Value) {
			return all.LabelOf(c.Value)
		}
	}
	return all.LabelOf(column.Field)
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

// Columns has a drop-down for each column of a file.
type Columns struct {
	Content kit.Slot

	choices Choices
	adjust  Adjust
	// The drop-downs are kept for as long as the headings stay the same, and so keep the focus.
	headings []string
	fields   []*kit.Select
	labels   []kit.Slot
}

// NewColumns returns them with no file.
func NewColumns(choices Choices, adjust Adjust) *Columns {
	return &Columns{Content: kit.NewSlot(), choices: choices, adjust: adjust}
}

// Clear removes the drop-downs.
func (c *Columns) Clear() {
	c.headings, c.fields, c.labels = nil, nil, nil
	c.Content.Set()
}

// Show shows how each column is read.
func (c *Columns) Show(columns []intake.Column) {
	title := "Columns"
	if len(columns) > mostColumns {
		title, columns = "The first "+words.Count(mostColumns, "column"), columns[:mostColumns]
	}
	isUnder := func(column intake.Column, heading string) bool { return column.Heading == heading }
	if !slices.EqualFunc(columns, c.headings, isUnder) {
		c.build(title, columns)
	}
	for i, column := range columns {
		c.labels[i].Set(headingOf(column))
		c.fields[i].Selected = c.choices.chosenFor(column)
		c.fields[i].Refresh()
	}
}

func (c *Columns) build(title string, columns []intake.Column) {
	c.Clear()
	var cells []fyne.CanvasObject
	for _, column := range columns {
		field := c.choices.dropDown(c.adjust, func(o *intake.Options, value string) { o.Map[column.Heading] = value })
		field.PlaceHolder = "May carry risk"
		label := kit.NewSlot()
		label.Set(headingOf(column))
		c.headings = append(c.headings, column.Heading)
		c.fields = append(c.fields, field)
		c.labels = append(c.labels, label)
		cells = append(cells, kit.Column(3, label.Container, field))
	}
	c.Content.Set(kit.Column(look.Near, kit.Header(title), kit.Grid(look.Near+2, 170, cells...), kit.Sized(0, look.Tight)))
}
