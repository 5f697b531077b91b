package recent

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Recent screen's entry in the rail.
var Screen = shell.Screen{Title: "Recent", Icon: look.IconClock, Needs: app.Check.UseCase, Build: build}

func build(sh *shell.Shell) shell.Page {
	opened := newOpenCheck(sh)
	list := newCheckList(sh.Session, opened.show)
	opened.onChanged, opened.goTo = list.refresh, list.goTo
	sh.Session.OnSwitch(list.startOver)

	const listWidth, leastAnswerWidth = 280, 480
	return shell.Page{
		Content: kit.Panes(look.Gap, kit.Flex(listWidth, 1, list.content), kit.Flex(leastAnswerWidth, 5, opened.content)),
		OnShown: func() {
			list.clearSearch() // which would hide the checks that were made since
			list.refresh()
		},
		OnKey: func(key fyne.KeyName) {
			if !list.key(key) {
				opened.view.Key(key)
			}
		},
		Actions: append([]shell.Action{
			{Label: "Search your checks", Key: fyne.KeyF, Do: list.focus},
			{Label: "Correct this check", Key: fyne.KeyE, Do: opened.correct, When: opened.stands},
			{Label: "Record the outcome", Key: fyne.KeyO, Do: opened.askOutcome, When: opened.stands},
			{Label: "Print", Key: fyne.KeyP, Do: opened.print, When: opened.isShown},
			{Label: "Go to the correction, or back to the mistake", Key: fyne.KeyG, Do: opened.follow, When: opened.isLinked},
			{Label: "Choose a check", Bare: "Up, Down"},
			{Label: "Clear the search", Bare: "Esc", Do: list.clearSearch},
		}, opened.notice().Actions(opened.isDeclined)...),
	}
}
