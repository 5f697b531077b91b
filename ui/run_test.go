package ui

import (
	"testing"

	"namesake/app"
	"namesake/app/settings"
)

func TestTheFirstWindowOpensOnAStoreThatACommandMade(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if !firstStore(app.StoreOptions{}, settings.Settings{}).Demo {
		t.Fatal("with no store, the window does not open on the demo")
	}
	desk, err := app.Open(t.Context(), app.StoreOptions{Create: true})
	if err != nil || desk.Close() != nil {
		t.Fatal(err)
	}
	want, _ := app.DefaultLocation()
	if got := firstStore(app.StoreOptions{}, settings.Settings{}); got.Demo || got.Location != want {
		t.Errorf("the window opens on %+v", got)
	}
}
