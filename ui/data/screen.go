// Package data is the screen on which a store is chosen, filled and looked after.
package data

import (
	"fyne.io/fyne/v2"

	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

// Screen is the Data screen's entry in the rail.
var Screen = shell.Screen{Title: "Data", Icon: look.IconStore, Build: build}

func build(sh *shell.Shell) shell.Page {
	chooser := newChooser(sh)
	loader := newLoadPanel(sh, chooser.useOwnStore)
	lists := newWatchlists(sh)
	// The cards about the store, from the top.
	side := kit.Scroll(kit.Column(look.Gap,
		storeCard(sh.Session),
		replicaCard(sh.Session),
		lists.card,
		secretCard(sh.Session),
		chooser.card,
	))
	return shell.Page{
		Content: kit.Panes(look.Gap, kit.Flex(350, 1, side), kit.Flex(660, 4, loaderOrGrant(sh.Session, loader.content))),
		OnShown: func() {
			sh.Session.Refresh()
			if sh.Session.Err != nil || !loader.content.Visible() {
				kit.Focus(chooser.location)
			} else {
				kit.Focus(loader.path)
			}
		},
		OnKey: loader.key,
		OnDrop: func(paths []string) {
			if !lists.takes(paths) {
				loader.choose(paths)
			}
		},
		Shortcuts: map[fyne.KeyName]func(){
			fyne.KeyReturn: func() { loader.load.Tapped(nil) },
			fyne.KeyO:      loader.browse,
			fyne.KeyL:      func() { kit.Focus(chooser.location) },
		},
	}
}
