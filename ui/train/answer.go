package train

import (
	"fyne.io/fyne/v2"

	"namesake/app/train/lesson"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
)

// banners shows the Check screen's own banner for each run.
func banners(runs []lesson.Run, heading look.Type) fyne.CanvasObject {
	const leastBannerWidth = 335
	var parts []fyne.CanvasObject
	for i := range runs {
		title := "What the officer sees under the " + runs[i].Rules.Name + " rules"
		parts = append(parts, kit.Column(look.Near, kit.Paragraph(title, heading), result.Banner(&runs[i].Trace.Answer)))
	}
	return kit.Grid(look.Gap, leastBannerWidth, parts...)
}
