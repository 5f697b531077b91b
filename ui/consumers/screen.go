package consumers

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Consumers screen's entry in the rail.
var Screen = shell.Screen{Title: "Consumers", Icon: look.IconPerson, Needs: app.FindConsumers.UseCase, Build: build}

const listWidth, leastFileWidth = 280, 480

func build(sh *shell.Shell) shell.Page {
	opened := newFilePane(sh.Session)
	list := newWorkList(sh.Session, opened.show)
	agency := &agency{session: sh.Session, warning: kit.NewSlot()}
	opened.onChanged = list.refresh
	sh.Session.OnSwitch(func() {
		list.startOver()
		agency.warning.Set()
	})

	panes := kit.Panes(look.Gap, kit.Flex(listWidth, 1, list.content), kit.Flex(leastFileWidth, 5, opened.content))
	return shell.Page{
		Content: kit.Column(look.Near, agency.warning.Container, kit.Grow(1, panes)),
		OnShown: func() {
			list.focus()
			list.refresh()
			opened.reread()
			agency.read()
		},
		OnDue: list.showDue,
		OnKey: func(key fyne.KeyName) {
			if !list.key(key) {
				kit.TurnPage(opened.scroll, key)
			}
		},
		Actions: []shell.Action{
			{Label: "Find a consumer", Key: fyne.KeyF, Do: list.focus},
			{Label: "Disclose their file", Key: fyne.KeyP, Do: opened.askDisclosure, When: opened.isOnFile},
			{Label: "Open a dispute", Key: fyne.KeyD, Do: opened.chooseDisputed, When: opened.isOnFile},
			{Label: "Record a step of the dispute", Key: fyne.KeyN, Do: opened.chooseFirstStep, When: opened.hasSteps},
			{Label: "Print the dispute's letter", Key: fyne.KeyL, Do: opened.chooseFirstLetter, When: opened.hasLetters},
			{Label: "Freeze, lift or place an alert", Key: fyne.KeyE, Do: opened.chooseProtection, When: opened.isOnFile},
			{Label: "Block a record after identity theft", Key: fyne.KeyB, Do: opened.chooseBlocked, When: opened.isOnFile},
			{Label: "Change the agency's details", Key: fyne.KeyG, Do: agency.ask, When: agency.mayChange},
			{Label: "Choose a dispute or a consumer", Bare: "Up, Down"},
			{Label: "Scroll their file", Bare: "Page Up, Page Down"},
			{Label: "Go back to what is due", Bare: "Esc", Do: list.startOver},
		},
	}
}
