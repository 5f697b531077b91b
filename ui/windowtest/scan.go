package windowtest

import (
	"fmt"
	"time"
)

// Scan types a document's text as a scanner does: fast, and with a key in place of each line feed. The key has
// xdotool's name, such as "Return", "Down" or "ctrl+j". With "", every separator is dropped.
func (w *Window) Scan(text, separatorKey string) {
	w.t.Helper()
	separators := map[rune]string{'\n': separatorKey, '\r': separatorKey}
	if separatorKey == "ctrl+j" {
		separators['\r'], separators['\x1e'] = "ctrl+m", "ctrl+asciicircum"
	}
	keys := []string{"key", "--delay", "2"}
	for _, r := range text {
		if r >= ' ' {
			keys = append(keys, fmt.Sprintf("U%04X", r))
		} else if separators[r] != "" {
			keys = append(keys, separators[r])
		}
	}
	w.run("xdotool", keys...)
	// A key that followed at once would be taken for more of the scan.
	w.look()
	time.Sleep(300 * time.Millisecond)
}
