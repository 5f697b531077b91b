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
	side := kit.Column(look.Gap,
		storeCard(sh.Session),
		replicaCard(sh.Session),
		lists.card,
		secretCard(sh.Session),
		chooser.card,
	)
	// The scroll bar lies in the gap between the two panes.
	scrolled := kit.Scroll(kit.Panes(0, kit.Grow(1, side), kit.Sized(look.Near, 0)))
	return shell.Page{
		Content: kit.Panes(look.Tight, kit.Flex(358, 1, scrolled), kit.Flex(660, 4, loaderOrGrant(sh.Session, loader.content))),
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
