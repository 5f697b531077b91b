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

const titledWidth = 900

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
	stop := func() { views[front].job.Cancel() }
	tabs := kit.Segments([]string{"Overview", "Explore"}, &front, show)
	sh.Session.OnSwitch(func() {
		overview.forget()
		explorer.forget()
	})
	title := kit.NewText("Insights", look.Title)
	bar := kit.Flow(look.Margin, title, kit.Sized(0, headerHeight, kit.Edged(tabs)), note.Container,
		kit.Grow(1), kit.Sized(0, headerHeight, overview.controls))
	// The rail names the screen too, so a narrow window can do without the title.
	content := kit.Adapt(kit.Column(look.Gap, bar, kit.Grow(1, body.Container)), func(room fyne.Size) {
		kit.Show(title, room.Width >= titledWidth)
	})
	return shell.Page{
		Content: content,
		OnShown: func() {
			show()
			kit.Focus(tabs)
		},
		OnKey: func(key fyne.KeyName) {
			if key == fyne.KeyEscape {
				stop()
			}
			kit.TurnPage(overview.cards, key)
		},
		Actions: []shell.Action{
			{Label: "Switch between Overview and Explore", Key: fyne.KeyG, Do: tabs.OnPressed},
			{Label: "Count again", Key: fyne.KeyR, Do: show},
			{Label: "Stop counting", Bare: "Esc", Do: stop, When: func() bool { return views[front].job.Busy() }},
		},
	}
}
