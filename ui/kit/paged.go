package kit

import (
	"fmt"

	"fyne.io/fyne/v2"

	"namesake/matching/words"
	"namesake/ui/look"
)

// PageRows is how many rows Paged builds at a time. A customer may have thousands, which would take seconds.
const PageRows = 20

// Paged is Ruled for rows that are built a page at a time, with a button for the next page.
func Paged(count int, row func(place int) fyne.CanvasObject) fyne.CanvasObject {
	return pagesFrom(0, count, row)
}

func pagesFrom(first, count int, row func(place int) fyne.CanvasObject) fyne.CanvasObject {
	end := min(first+PageRows, count)
	rows := make([]fyne.CanvasObject, 0, end-first+1)
	for place := first; place < end; place++ {
		rows = append(rows, row(place))
	}
	if end == count {
		return Ruled(rows...)
	}
	rest := NewSlot()
	more := Button(Plain, "Show more", "", func() { rest.Set(pagesFrom(end, count, row)) })
	shown := NewText(fmt.Sprintf("These are the first %s of %s.", words.Number(end), words.Number(count)), look.Caption)
	rest.Set(Row(look.Near, shown, more))
	return Ruled(append(rows, rest.Container)...)
}
