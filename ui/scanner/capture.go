// Package scanner takes a scan out of the keyboard's keys. A scanner types a document's text as a very fast typist
// would, with Enter, Tab, Down or Ctrl and a letter between its values, all of which mean something in the window.
package scanner

import (
	"slices"
	"time"

	"namesake/app/files/scan"
)

const (
	// pause is a silence that no scanner leaves between two keys.
	pause = 200 * time.Millisecond
	// longPause is waited for the rest of a scan that is not yet whole.
	longPause = time.Second
)

// key is a key as it was pressed.
type key struct {
	// char is what it stands for in a scan: see scan.LikenessOf.
	char rune
	// isText says that it only types its character.
	isText bool
	// pass gives it to the window.
	pass func()
}

// otherKey stands for a key that starts no scan, and within one divides two values.
const otherKey = '\x1f'

// capture sorts keys into scans and typing. It knows no window and no clock.
type capture struct {
	// eraser returns what erases a character from the focused text box, or nil if a character could not be taken back.
	eraser func() func()
	onScan func(text string)

	// text is that of a scan, or of keys that may yet turn out to be one.
	text       []rune
	isScanning bool
	// Until that is known, a key is either shown at once, so that typing never lags, or held.
	erasers, held []func()
}

func (c *capture) press(k key) {
	if c.isScanning {
		// What is longer than the limit is refused, whatever the rest is.
		if len(c.text) <= scan.MostBytes {
			c.text = append(c.text, k.char)
		}
		return
	}
	text := slices.Concat(c.text, []rune{k.char})
	switch scan.LikenessOf(string(text)) {
	case scan.Scanning:
		for _, erase := range c.erasers {
			erase()
		}
		c.text, c.isScanning, c.erasers, c.held = text, true, nil, nil
	case scan.Unsure:
		c.text = text
		if erase := c.eraser(); erase != nil && k.isText && c.held == nil {
			c.erasers = append(c.erasers, erase)
			k.pass()
		} else {
			c.held = append(c.held, k.pass)
		}
	case scan.Typing:
		if c.isIdle() {
			k.pass()
		} else {
			c.end()
			c.press(k)
		}
	}
}

func (c *capture) isIdle() bool { return len(c.text) == 0 }

// isUnfinished reports whether more of a scan should come.
func (c *capture) isUnfinished() bool { return c.isScanning && !scan.IsWhole(string(c.text)) }

// end hands over the scan, or else the keys that were held.
func (c *capture) end() {
	ended := *c
	*c = capture{eraser: c.eraser, onScan: c.onScan}
	if ended.isScanning {
		c.onScan(string(ended.text))
	}
	for _, pass := range ended.held {
		pass()
	}
}
