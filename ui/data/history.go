package data

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app/onfile/loads"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

var loadTable = kit.Table{
	{Title: "When and who", Width: 156},
	{Title: "Source and file", Width: 130, Share: 1},
	{Title: "Added", Width: 62, Numeric: true},
	{Title: "Changed", Width: 62, Numeric: true},
	{Title: "Unchanged", Width: 72, Numeric: true},
	{Title: "Removed", Width: 62, Numeric: true},
	{Width: 64},
}

// historyView lists the loads, and offers to undo them.
type historyView struct {
	history
	changes *changes
	scroll  *container.Scroll
	body    kit.Slot
}

func newHistoryView(c *changes) *historyView {
	v := &historyView{changes: c, body: kit.NewSlot()}
	v.history = history{session: c.session, changed: v.draw}
	v.scroll = kit.Scroll(kit.Pad(look.Margin, 0, v.body.Container))
	v.draw()
	return v
}

func (v *historyView) forget() {
	v.loads.forget()
	v.draw()
}

func (v *historyView) draw() {
	switch all := v.loads.value; {
	case v.loads.err != nil:
		v.body.Set(kit.Trouble("The history can't be read", v.loads.err, tryAgain(v.refresh)))
	case !v.loads.known:
		v.body.Set(kit.Paragraph("Reading the history…", look.Quiet))
	case len(all) == 0:
		v.body.Set(kit.Empty(look.Neutral, look.IconClock, "No loads are listed",
			fmt.Sprintf("Each load appears here, and can be undone for %d days.", loads.UndoDays)))
	default:
		rows := []fyne.CanvasObject{loadTable.Head()}
		for i := range all {
			rows = append(rows, v.row(&all[i]))
		}
		if v.mayHaveOlder() {
			rows = append(rows, kit.Pad(0, look.Near, kit.Row(0, kit.Button(kit.Plain, "Show older loads", "", v.readOlder))))
		}
		v.body.Set(kit.Ruled(rows...))
	}
}

func tryAgain(read func()) *kit.Control { return kit.Button(kit.Secondary, "Try again", "", read) }

func (v *historyView) row(load *loads.Load) fyne.CanvasObject {
	when := words.Moment(load.At.Local())
	count := func(n int) fyne.CanvasObject {
		if n == 0 || load.State == loads.Undone {
			return kit.NewText(words.Number(n), look.Body.In(look.Faint)).Right()
		}
		return kit.NewText(words.Number(n), look.Body).Right()
	}
	var undo fyne.CanvasObject = kit.Layers()
	if v.changes.mayUndo(load) {
		undo = kit.Button(kit.Plain, "Undo", "", func() {
			confirmUndo(v.changes, load.ID, words.Join(load.Source, load.What(), when))
		})
	}
	row := loadTable.Row(
		kit.Column(0, kit.NewText(when, look.Body), kit.NewText(load.User, look.Caption)),
		kit.Column(0, kit.NewText(cmp.Or(load.Source, "No source"), look.Strong),
			kit.NewText(load.What(), look.Caption).Lines(2)),
		count(load.Added), count(load.Changed), count(load.Unchanged), count(load.Removed), undo)
	if load.State == loads.Finished {
		return row
	}
	badge := kit.Badge("Unfinished", look.IconCaution, look.Caution)
	if load.State == loads.Undone {
		badge = kit.Badge("Undone", look.IconInfo, look.Neutral)
	}
	note := kit.Row(look.Near, badge, kit.Grow(1, kit.Paragraph(stateOf(load), look.Quiet)))
	return withNote(loadTable[0].Width, row, note)
}

// withNote puts a note under a table's row, past a first column of some width.
func withNote(indent float32, row, note fyne.CanvasObject) fyne.CanvasObject {
	return kit.Column(0, row, kit.Row(look.Near, kit.Sized(indent, 0), kit.Grow(1, note)), kit.Sized(0, look.Near))
}

// stateOf says how a load stands that has not simply finished.
func stateOf(load *loads.Load) string {
	switch {
	case load.State == loads.Undone:
		return load.UndoneBy + " undid it on " + words.Moment(load.UndoneAt.Local()) + "."
	case load.State == loads.Undoing:
		return "Its undo is still running, or was cut short. Undoing it again finishes the job."
	case load.Kind != loads.OfRows:
		return "It is still running, or was cut short. Asking for it again finishes it."
	}
	return "It is still running, or was cut short. Loading the file again finishes it."
}
