// Package windowtest drives the real window on a virtual X display, by keyboard, and reads what it shows.
//
// The window runs in a second copy of the test binary, so the package's TestMain must call Main.
// Xvfb, xdotool and ImageMagick are needed; a test fails without them.
package windowtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"namesake/app"
)

// timeout is how long anything may take on a machine that is busy with other work.
const timeout = 2 * time.Minute

// Options say how the window is opened. The zero Options are a first start at 1280 by 720, in the light theme.
type Options struct {
	Store         app.StoreOptions
	Width, Height int
	Dark          bool
	// Scale, if set, is FYNE_SCALE.
	Scale string
	// Home is the user's folder, and the window's working one.
	// Two windows that share one share their settings and demo store.
	Home string
}

// Window is an open window.
type Window struct {
	// Started is when the window's process was.
	Started time.Time

	t       testing.TB
	display *display
	process *exec.Cmd
	ask     io.WriteCloser
	replies *json.Decoder
	log     bytes.Buffer
	id      string
}

// Open opens the window on a display of its own, and closes both with the test.
func Open(t testing.TB, options Options) *Window {
	t.Helper()
	w := Launch(t, options)
	w.id = strings.TrimSpace(w.run("xdotool", "search", "--sync", "--onlyvisible", "--limit", "1", "--name", "^Namesake$"))
	w.look() // The window answers once it has sized itself.
	// There is no window manager to place the window or to give it the keyboard.
	size := w.display.size
	// The window's own first sizing may arrive after this one, and undo it.
	w.await("the window to fill the display", func(v view) bool {
		w.run("xdotool", "windowmove", w.id, "0", "0", "windowsize", w.id, fmt.Sprint(size.X), fmt.Sprint(size.Y))
		return v.Width == size.X && v.Height == size.Y
	})
	w.run("xdotool", "windowfocus", "--sync", w.id, "mousemove", "2", "2")
	return w
}

// Launch is Open without the wait for the window.
func Launch(t testing.TB, options Options) *Window {
	t.Helper()
	w := &Window{t: t, display: startDisplay(t, options.Width, options.Height)}
	home, theme := options.Home, "light"
	if home == "" {
		home = t.TempDir()
	}
	if options.Dark {
		theme = "dark"
	}
	store, err := json.Marshal(options.Store)
	w.must(err)
	self, err := os.Executable()
	w.must(err)
	w.process = exec.Command(self)
	w.process.Env = []string{
		storeVariable + "=" + string(store), "DISPLAY=" + w.display.name, "HOME=" + home, "PATH=" + os.Getenv("PATH"),
		"XDG_RUNTIME_DIR=" + home, "LANG=en_US.UTF-8", "FYNE_THEME=" + theme, "FYNE_DISABLE_DPI_DETECTION=1",
		"FYNE_SCALE=" + options.Scale, "DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(home, "no-bus"),
	}
	w.process.Dir, w.process.Stderr = home, &w.log
	w.ask, err = w.process.StdinPipe()
	w.must(err)
	replies, err := w.process.StdoutPipe()
	w.must(err)
	w.replies = json.NewDecoder(bufio.NewReader(replies))
	w.Started = time.Now()
	w.must(w.process.Start())
	t.Cleanup(w.Close)
	return w
}

// Close quits the window, and fails the test if it does not end well.
func (w *Window) Close() {
	if w.process.ProcessState != nil {
		return
	}
	defer w.watchdog().Stop()
	w.must(w.ask.Close())
	if err := w.process.Wait(); err != nil || strings.Contains(w.log.String(), "Error in Fyne call thread") {
		w.t.Errorf("the window ended with %v:\n%s", err, &w.log)
	}
}

// watchdog makes a window that hangs print its goroutines and end.
func (w *Window) watchdog() *time.Timer {
	return time.AfterFunc(timeout, func() { _ = w.process.Process.Signal(syscall.SIGQUIT) })
}

// Type types text. A tab in it is Tab, and a new line is Enter.
func (w *Window) Type(text string) {
	w.t.Helper()
	for line := range strings.Lines(text) {
		typed, entered := strings.CutSuffix(line, "\n")
		w.run("xdotool", "type", "--delay", "4", "--", typed)
		if entered {
			w.Press("Return")
		}
	}
}

// Press presses keys, by xdotool's names: "Return", "Escape", "ctrl+2", "shift+Tab".
func (w *Window) Press(keys ...string) {
	w.t.Helper()
	w.run("xdotool", append([]string{"key", "--delay", "4"}, keys...)...)
}

// TabTo presses Tab until the focused control shows a text.
func (w *Window) TabTo(text string) {
	w.t.Helper()
	w.PressUntil("Tab", text)
}

// PressUntil presses a key, which must move the focus or change the focused control, until that shows a text.
func (w *Window) PressUntil(key, text string) {
	w.t.Helper()
	const mostPresses = 80
	for range mostPresses {
		before := w.look()
		if strings.Contains(before.Focused, text) {
			return
		}
		w.Press(key)
		w.await(key+" to act", func(v view) bool { return v.FocusID != before.FocusID || v.Focused != before.Focused })
	}
	w.t.Fatalf("%s never reaches %q", key, text)
}

// PageDownTo presses Page Down until the window shows a text.
func (w *Window) PageDownTo(text string) {
	w.t.Helper()
	for before := w.look(); !strings.Contains(before.Text, text); {
		w.Press("Next")
		before = w.await("a page with "+text, func(v view) bool { return v.Text != before.Text })
	}
}

// See waits until the window shows every text, and returns all that it shows. Only what is in view counts.
func (w *Window) See(texts ...string) string {
	w.t.Helper()
	return w.awaitTexts(texts, true)
}

// SeeAfter waits until the window shows a text that is drawn after another.
func (w *Window) SeeAfter(first, text string) {
	w.t.Helper()
	w.await(fmt.Sprintf("%q after %q", text, first), func(v view) bool {
		_, rest, _ := strings.Cut(v.Text, first)
		return strings.Contains(rest, text)
	})
}

// SeeNo waits until the window shows none of the texts.
func (w *Window) SeeNo(texts ...string) {
	w.t.Helper()
	w.awaitTexts(texts, false)
}

func (w *Window) awaitTexts(texts []string, shown bool) string {
	w.t.Helper()
	return w.await(fmt.Sprintf("%q to be shown=%t", texts, shown), func(v view) bool { return v.shows(texts, shown) }).Text
}

func (w *Window) await(what string, holds func(view) bool) view {
	w.t.Helper()
	for deadline := time.Now().Add(timeout / 2); ; time.Sleep(30 * time.Millisecond) {
		v := w.look()
		if holds(v) {
			return v
		}
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s; the window shows:\n%s", what, v.Text)
		}
	}
}

func (w *Window) look() (v view) {
	w.t.Helper()
	defer w.watchdog().Stop()
	_, err := fmt.Fprintln(w.ask)
	w.must(err)
	w.must(w.replies.Decode(&v))
	return v
}

// Photograph saves what is on the display as a PNG file.
func (w *Window) Photograph(path string) {
	w.t.Helper()
	w.settled()
	w.run("import", "-silent", "-window", "root", "-strip", "png24:"+path)
}

func (w *Window) settled() (v view) {
	w.t.Helper()
	// Frames are drawn between looks, so these outlast the drawing of whatever was last seen.
	for range 3 {
		time.Sleep(50 * time.Millisecond)
		v = w.look()
	}
	return v
}

func (w *Window) run(name string, args ...string) string {
	w.t.Helper()
	out, err := w.display.run(name, args...)
	w.must(err)
	return out
}

func (w *Window) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}
