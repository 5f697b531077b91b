package windowtest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// display is an Xvfb server, whose pixels are mapped to a file.
type display struct {
	name   string
	size   image.Point
	pixels *os.File
}

func startDisplay(t testing.TB, width, height int) *display {
	t.Helper()
	d, folder := &display{size: image.Pt(cmp.Or(width, 1280), cmp.Or(height, 720))}, t.TempDir()
	// With -displayfd the server takes a free number, and prints it when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", d.size.X, d.size.Y))
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("the window's tests need Xvfb, which `make test` installs: %v", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		d.pixels, err = os.Open(filepath.Join(folder, "Xvfb_screen0"))
	}
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	t.Cleanup(func() { _ = d.pixels.Close() })
	d.name = ":" + strings.TrimSpace(number)
	return d
}

func (d *display) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, name, args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.name, "LC_ALL=C.UTF-8")
	return command
}

func (d *display) run(name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	out, err := d.command(ctx, name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", name, args[0], err, out)
	}
	return string(out), nil
}

// Pixel returns the colour that the display shows at a point.
func (w *Window) Pixel(x, y int) color.NRGBA {
	w.t.Helper()
	// An XWD file is a header, 12 bytes for each entry of its colour map, and then 4 bytes a pixel.
	var header [80]byte
	_, err := w.display.pixels.ReadAt(header[:], 0)
	w.must(err)
	field := func(place int) int { return int(binary.BigEndian.Uint32(header[4*place:])) }
	headerSize, bytesPerLine, colours := field(0), field(12), field(19)
	var bgr [3]byte
	_, err = w.display.pixels.ReadAt(bgr[:], int64(headerSize+12*colours+y*bytesPerLine+4*x))
	w.must(err)
	return color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 0xff}
}

// Painted waits until a point has a colour, and returns the time at which it did.
func (w *Window) Painted(x, y int, want color.Color) time.Time {
	w.t.Helper()
	return w.awaitPixel(x, y, func(shown color.NRGBA) bool { return shown == color.NRGBAModel.Convert(want) })
}

// TimeToChange presses a key, and returns how long after that a point changed its colour.
func (w *Window) TimeToChange(key string, x, y int) time.Duration {
	w.t.Helper()
	return w.TimeToRedraw(key, x, y, 1)
}

// TimeToRedraw is TimeToChange for any of a row of points, such as one through a number.
func (w *Window) TimeToRedraw(key string, x, y, width int) time.Duration {
	w.t.Helper()
	row := func() (colours []color.NRGBA) {
		for i := range width {
			colours = append(colours, w.Pixel(x+i, y))
		}
		return colours
	}
	before := row()
	// xdotool prints the pointer's place just before it presses, which leaves its own start out of the time.
	press := w.display.command(context.Background(), "xdotool", "getmouselocation", "key", "--delay", "0", key)
	out, err := press.StdoutPipe()
	w.must(err)
	w.must(press.Start())
	_, err = out.Read(make([]byte, 256))
	w.must(err)
	pressed := time.Now()
	changed := w.awaitPixel(x, y, func(color.NRGBA) bool { return !slices.Equal(row(), before) })
	w.must(press.Wait())
	return changed.Sub(pressed)
}

func (w *Window) awaitPixel(x, y int, holds func(color.NRGBA) bool) time.Time {
	w.t.Helper()
	for deadline := time.Now().Add(patience / 2); !holds(w.Pixel(x, y)); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("the pixel at %d,%d stays %v", x, y, w.Pixel(x, y))
		}
	}
	return time.Now()
}
