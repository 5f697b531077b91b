// Package locale quiets Fyne under C.UTF-8, the usual locale of servers and scheduled jobs. Fyne takes
// the C for a language, and complains on standard error as it starts, whatever the command.
//
// Go starts each package as soon as its imports have started, so this one, which needs only os, runs first.
package locale

import "os"

func init() { setLanguage() }

// setLanguage names English as the language where the locale names none.
func setLanguage() {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		if len(value) > 1 && value[:2] == "C." && os.Getenv("LANGUAGE") == "" {
			_ = os.Setenv("LANGUAGE", "en") // It fails only for a malformed name.
		}
		return
	}
}
