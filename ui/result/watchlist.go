package result

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// screeningLine says which lists were screened, and stands out where none was.
func screeningLine(a *answer.Answer) fyne.CanvasObject {
	s := a.Watchlist
	icon, colour := look.IconShield, look.Muted
	if s.Status != answer.NoHit && s.Status != answer.HasHits {
		icon, colour = look.IconCaution, look.Amber
	}
	summary := kit.Paragraph(a.ScreeningSummary(), look.Caption.In(colour))
	return kit.Row(look.Near-2, kit.Icon(icon, 15, colour), kit.Grow(1, summary))
}

// HitDetail is all that is known of a hit: where it is listed, the breakdown, and what the list says of it.
func HitDetail(hit *answer.Hit) fyne.CanvasObject {
	sections := []fyne.CanvasObject{kit.Column(look.Near-2,
		kit.Column(0, kit.Paragraph(hit.Name, look.Title), kit.Paragraph(hit.Listing(), look.Quiet)),
		Breakdown(hit.Breakdown()))}
	add := func(title, text string) {
		if text != "" {
			sections = append(sections, kit.Column(look.Tight, kit.Header(title), kit.Paragraph(text, look.Body)))
		}
	}
	add("Addresses", strings.Join(hit.Addresses, "; "))
	add("Remarks on the list", hit.Remarks)
	return kit.Column(look.Margin, sections...)
}
