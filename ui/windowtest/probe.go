package windowtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/user"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/go-gl/glfw/v3.3/glfw"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/ui/native"
)

// User is at the window, whoever runs the tests, so that the manual's pictures name nobody real.
const User = "dana"

// storeVariable carries the store's options, and tells the test binary to be the window.
const storeVariable = "NAMESAKE_WINDOWTEST_STORE"

// Main runs a package's tests or, in the process that Open starts, the window.
// run must call started once the window is up.
func Main(m *testing.M, run func(options app.StoreOptions, started func()) error) {
	store, isWindow := os.LookupEnv(storeVariable)
	if !isWindow {
		os.Exit(m.Run())
	}
	caller.SystemUser = func() (*user.User, error) { return &user.User{Username: User}, nil }
	var options app.StoreOptions
	if err := json.Unmarshal([]byte(store), &options); err != nil {
		log.Fatal(err)
	}
	if err := run(options, func() { go serve() }); err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

// view is what the window shows.
type view struct {
	// Width and Height are in pixels, of which Scale make one of Fyne's units.
	Width, Height int
	Scale         float32
	// Faults say what does not fit.
	Faults []string
	// Text is every text that is in view, in drawing order, with a space between each two.
	Text string
	// Focused is the text within the focused control, and FocusID tells one control from another.
	Focused, FocusID string
}

// shows says whether every text is shown, or every one is not.
func (v view) shows(texts []string, shown bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(v.Text, text) != shown })
}

// serve answers each line of standard input with a view, and quits the window at its end.
func serve() {
	for asks := bufio.NewScanner(os.Stdin); asks.Scan(); {
		var v view
		fyne.DoAndWait(func() {
			// Fyne reads keys once a frame, and a view must never be older than a key that was pressed.
			glfw.PollEvents()
			v = viewOf(fyne.CurrentApp().Driver().AllWindows()[0])
		})
		if err := json.NewEncoder(os.Stdout).Encode(v); err != nil {
			log.Fatal(err)
		}
	}
	fyne.Do(fyne.CurrentApp().Quit)
}

func viewOf(window fyne.Window) view {
	c, size := window.Canvas(), native.Pixels(window)
	v := view{Width: int(size.Width), Height: int(size.Height), Scale: c.Scale()}
	v.FocusID, v.Faults = fmt.Sprintf("%p", c.Focused()), faultsOf(c)
	v.Text = textIn(c.Size().Height, append([]fyne.CanvasObject{c.Content()}, c.Overlays().List()...)...)
	if focused, ok := c.Focused().(fyne.CanvasObject); ok {
		v.Focused = textIn(focused.Position().Y+focused.Size().Height, focused)
	}
	return v
}

// textIn reads the text that lies above a height and is not scrolled out of sight.
func textIn(height float32, objects ...fyne.CanvasObject) string {
	var texts []string
	var read func(objects []fyne.CanvasObject, origin, top, bottom float32)
	read = func(objects []fyne.CanvasObject, origin, top, bottom float32) {
		for _, object := range objects {
			if !object.Visible() {
				continue
			}
			y, top, bottom := origin+object.Position().Y, top, bottom
			if _, clips := object.(fyne.Scrollable); clips {
				top, bottom = max(top, y), min(bottom, y+object.Size().Height)
			}
			switch o := object.(type) {
			case *canvas.Text:
				if middle := y + o.MinSize().Height/2; o.Text != "" && top <= middle && middle <= bottom {
					texts = append(texts, o.Text)
				}
			case *fyne.Container:
				read(o.Objects, y, top, bottom)
			case fyne.Widget:
				read(test.WidgetRenderer(o).Objects(), y, top, bottom)
			}
		}
	}
	read(objects, 0, 0, height)
	return strings.Join(texts, " ")
}
