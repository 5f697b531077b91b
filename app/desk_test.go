package app_test

import (
	"path/filepath"
	"testing"

	"namesake/app"
	"namesake/app/testing/desktest"
)

func TestLocalDesk(t *testing.T) {
	desktest.Run(t, func(t *testing.T) (*app.Desk, *app.Desk) {
		desk, err := app.Open(t.Context(), newStoreIn(t.TempDir()))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = desk.Close() })
		return desk, desk
	})
}

func newStoreIn(folder string) app.StoreOptions {
	return app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true}
}
