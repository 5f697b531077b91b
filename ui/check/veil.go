package check

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
)

// veil dims what is under it, and says why.
func veil(why string) fyne.CanvasObject {
	label := kit.Layers(kit.Fill(look.Ink, look.CardRadius), kit.Pad(look.Margin, look.Gap, kit.Row(look.Near,
		kit.Icon(look.IconClock, 18, look.Card),
		kit.NewText(why, look.Strong.In(look.Card)))))
	return kit.Layers(kit.Fill(look.Veil, 0), kit.Centre(label))
}
