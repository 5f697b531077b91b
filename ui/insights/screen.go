// Package insights is the screen that sums up the checks, and answers questions about them and about the records.
package insights

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Insights screen's entry in the rail.
var Screen = shell.Screen{Title: "Insights", Icon: look.IconChart, Needs: app.Ask.UseCase, Build: build}

func build(sh *shell.Shell) shell.Page {
	overview, explorer := newOverview(sh), newExplorer(sh)
	views := []struct {
		*work
		content fyne.CanvasObject
		load    func()
	}{{overview.work, overview.body.Container, overview.load}, {explorer.work, explorer.content, explorer.load}}
	var front int
	body, note := kit.NewSlot(), kit.NewSlot()
	show := func() {
		kit.Show(overview.controls, front == 0)
		body.Set(views[front].content)
		note.Set(views[front].note.Container)
		views[front].load()
	}
	tabs := kit.Segments([]string{"Overview", "Explore"}, &front, show)
	sh.Session.OnSwitch(func() {
		overview.forget()
		explorer.forget()
	})
	title := kit.NewText("Insights", look.Title)
	bar := kit.Row(look.Margin, title, kit.Edged(tabs), note.Container, kit.Grow(1), overview.controls)
	return shell.Page{
		Content: kit.Column(look.Gap, kit.Sized(0, headerHeight, bar), kit.Grow(1, body.Container)),
		OnShown: func() {
			show()
			kit.Focus(tabs)
		},
		OnKey: func(key fyne.KeyName) {
			if key == fyne.KeyEscape {
				views[front].job.Cancel()
			}
		},
		Actions: []shell.Action{{Label: "Count again", Key: fyne.KeyR, Do: show}},
	}
}
