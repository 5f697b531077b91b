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

// correctionVeil dims a real check whose form has changed, and asks whether that check was a mistake.
func correctionVeil(correct, check func()) fyne.CanvasObject {
	const widest = 440
	choice := func(button fyne.CanvasObject, effect string) fyne.CanvasObject {
		return kit.Column(look.Tight, button, kit.Paragraph(effect, look.Caption))
	}
	card := kit.Card(
		kit.Paragraph("Out of date: the form has changed", look.Heading),
		choice(kit.Button(kit.Secondary, "Correct my mistake", "Ctrl+Enter", correct),
			"Choose this if you mistyped or left something out. The new check replaces the last one."),
		choice(kit.Button(kit.Secondary, "Check as a new application", "Enter", check),
			"Choose this for someone else, or if the applicant has changed what they told you. Both checks count."))
	return kit.Layers(kit.Fill(look.Veil, 0), kit.Column(0, kit.Grow(1), kit.AtMost(widest, card), kit.Grow(1)))
}
