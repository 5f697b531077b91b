package app_test

import (
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/app/testing/desktest"
)

func TestLocalDesk(t *testing.T) {
	desktest.Run(t, func(t *testing.T) (*app.Desk, *app.Desk) {
		folder := t.TempDir()
		desk, err := app.Open(t.Context(), app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = desk.Close() })
		return desk, desk
	})
}
