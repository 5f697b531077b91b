package insights

import (
	"fyne.io/fyne/v2"

	"namesake/ui/chart"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// card is a chart that can be read as a table, and saved.
type card struct {
	content fyne.CanvasObject
	data    *chart.Data
	chart   *chart.Chart
	table   *chart.Table
	body    kit.Slot
	// view is 0 for the chart and 1 for the table.
	view int
}

// newCard puts a heading, which may hold controls, over a chart.
func newCard(sh *shell.Shell, heading fyne.CanvasObject) *card {
	c := &card{data: &chart.Data{}, table: chart.NewTable(), body: kit.NewSlot()}
	c.chart = chart.New(c.data)
	save := smallButton("Save", func() { offerToSave(sh, c.data, c.data.Sheet()) })
	header := kit.Row(look.Near, kit.Grow(1, heading), kit.Segments([]string{"Chart", "Table"}, &c.view, c.draw), save)
	c.content = panel(kit.Sized(0, headerHeight, header), c.body.Container)
	return c
}

const headerHeight = 30

func panel(header, body fyne.CanvasObject) fyne.CanvasObject {
	// The body asks for no height of its own, so that a table takes just the room that its chart had.
	return kit.Panel(kit.Pad(look.Margin, look.Gap-2, kit.Column(look.Near-2, header, kit.Grow(1, kit.Sized(0, 1, body)))))
}

func smallButton(label string, pressed func()) fyne.CanvasObject {
	return kit.Sized(0, headerHeight-2, kit.Button(kit.Plain, label, "", pressed))
}

func (c *card) set(data *chart.Data) {
	c.data = data
	c.chart.Set(data)
	c.draw()
}

func (c *card) draw() {
	switch {
	case len(c.data.Points) == 0:
		c.body.Set(kit.Centre(kit.NewText("None in this period", look.Quiet)))
	case c.view == 0:
		c.body.Set(c.chart)
	default:
		c.table.Set(c.data.Sheet())
		c.body.Set(c.table.Content)
	}
}

// offer replaces a drop-down's options and its choice, and tells nobody.
func offer(list *kit.Select, options []string, chosen string) {
	list.Options, list.Selected = options, chosen
	list.Refresh()
}
