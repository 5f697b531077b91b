package shell

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestAKeyThatIsTakenIsRefused(t *testing.T) {
	s := &Shell{looks: &looks{}, screens: []Screen{{Title: "Check"}}}
	for key, taken := range map[fyne.KeyName]bool{
		fyne.KeyT: true, fyne.Key1: true, fyne.Key0: true, fyne.KeyEqual: true, fyne.KeyP: true, fyne.KeyW: false, "": false,
	} {
		page := Page{Actions: []Action{{Label: "Print", Key: fyne.KeyP}, {Label: "Clear"}, {Label: "Alerts", Key: key}}}
		err := distinctKeys(s.actions(page))
		if (err != nil) != taken || taken && !strings.Contains(err.Error(), `"Alerts"`) {
			t.Errorf("with the key %q, the error is %v", key, err)
		}
	}
}
