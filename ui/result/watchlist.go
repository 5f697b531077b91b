package result

import (
	"strings"

	"fyne.io/fyne/v2"

	"namesake/matching/answer"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// HitDetail is all that is known of a hit: where it is listed, the breakdown, and what the list says of it.
func HitDetail(hit *answer.Hit) fyne.CanvasObject {
	detail, _ := hitDetail(hit, "")
	return detail
}

func hitDetail(hit *answer.Hit, arithmeticKey fyne.KeyName) (fyne.CanvasObject, *fold) {
	compared, arithmetic := breakdown(hit.Breakdown(), arithmeticKey)
	sections := []fyne.CanvasObject{kit.Column(look.Near-2,
		kit.Column(0, kit.Paragraph(hit.Name, look.Title), kit.Paragraph(hit.Listing(), look.Quiet)),
		compared)}
	add := func(title, text string) {
		if text != "" {
			sections = append(sections, kit.Column(look.Tight, kit.Header(title), kit.Paragraph(text, look.Body)))
		}
	}
	add("Addresses", strings.Join(hit.Addresses, "; "))
	add("Remarks on the list", hit.Remarks)
	return kit.Column(look.Margin, sections...), arithmetic
}
