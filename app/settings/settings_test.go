package settings

import (
	"os"
	"strings"
	"testing"
)

func TestSettingsLastAndDamageIsReported(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	for _, change := range []func(*Settings){func(s *Settings) { s.Theme = "dark" }, func(s *Settings) { s.Bank = "B1" }} {
		if err := Update(change); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Load(); err != nil || got != (Settings{Theme: "dark", Bank: "B1"}) {
		t.Errorf("got %+v, %v", got, err)
	}
	path, _ := Path()
	if err := os.WriteFile(path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names the file", err)
	}
}
