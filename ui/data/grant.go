package data

import (
	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/shell"
)

var roleWords = map[access.Role]string{
	access.Officer: "You can check and refer your bank's applicants.",
	access.Agent:   "You can serve consumers: their files, disputes, freezes, alerts and blocks.",
	access.Monitor: "You can see the store's status.",
}

// paneOrGrant shows the pane of loads and sources, or else says what the user's token is for.
func paneOrGrant(sh *shell.Shell, pane fyne.CanvasObject) fyne.CanvasObject {
	s, signOut := sh.Session, kit.Button(kit.Secondary, "Sign out", "", sh.SignOut)
	instead := kit.NewSlot()
	s.OnStatus(func() {
		kit.Show(pane, s.May(app.ListLoads.UseCase))
		switch grant := s.Status.Grant; {
		case pane.Visible():
			instead.Set()
		case grant == nil:
			instead.Set(kit.Panel(kit.Empty(look.Neutral, look.IconKey, "Not connected yet",
				"Enter the service's address and press Sign in. If you were given a token, enter it and press Open.")))
		case grant.IsSignedIn():
			instead.Set(kit.Panel(kit.Empty(look.Info, look.IconKey, "Signed in as "+grant.String(),
				roleWords[grant.Role]+" Your sign-in is renewed as you work.", signOut)))
		default:
			instead.Set(kit.Panel(kit.Empty(look.Info, look.IconKey, "Connected as "+grant.String(),
				roleWords[grant.Role]+" Your token lasts until "+words.Day(grant.Expires)+". It cannot load records.")))
		}
	})
	return kit.Layers(pane, instead.Container)
}
