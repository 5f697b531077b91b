package windowtest

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"time"
)

// row returns so many of the display's pixels from a point, each as blue, green, red and a spare byte.
func (w *Window) row(x, y, width int) []byte {
	w.t.Helper()
	first, bytesPerLine := w.pixelLayout()
	row := make([]byte, 4*width)
	_, err := w.display.pixels.ReadAt(row, int64(first+y*bytesPerLine+4*x))
	w.must(err)
	return row
}

func (w *Window) pixelLayout() (first, bytesPerLine int) {
	w.t.Helper()
	// An XWD file is a header, 12 bytes for each entry of its color map, and then the pixels.
	var header [80]byte
	_, err := w.display.pixels.ReadAt(header[:], 0)
	w.must(err)
	field := func(place int) int { return int(binary.BigEndian.Uint32(header[4*place:])) }
	headerSize, bytesPerLine, colours := field(0), field(12), field(19)
	return headerSize + 12*colours, bytesPerLine
}

// Pixel returns the color that the display shows at a point.
func (w *Window) Pixel(x, y int) color.NRGBA {
	w.t.Helper()
	bgr := w.row(x, y, 1)
	return color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 0xff}
}

// Painted waits until a point has a color, and returns the time at which it did.
func (w *Window) Painted(x, y int, want color.Color) time.Time {
	w.t.Helper()
	return w.awaitPixel(x, y, func() bool { return w.Pixel(x, y) == color.NRGBAModel.Convert(want) })
}

// TimeToChange presses a key, and returns how long after that any of a row of points changed its color.
func (w *Window) TimeToChange(key string, x, y, width int) time.Duration {
	w.t.Helper()
	before := w.row(x, y, width)
	pressed, wait := w.timedPress(key)
	defer wait()
	return w.awaitPixel(x, y, func() bool { return !bytes.Equal(w.row(x, y, width), before) }).Sub(pressed)
}

// TimeToSettle presses a key, waits until the window shows every text and has stopped changing,
// and returns how long after the key the display last changed.
func (w *Window) TimeToSettle(key string, texts ...string) time.Duration {
	w.t.Helper()
	const still, rowsApart = 400 * time.Millisecond, 8
	// Watching must cost next to nothing, since it shares the cores with what it times.
	first, bytesPerLine := w.pixelLayout()
	line := make([]byte, bytesPerLine)
	sample := func() (sum uint32) {
		for y := 0; y < w.display.size.Y; y += rowsApart {
			if _, err := w.display.pixels.ReadAt(line, int64(first+y*bytesPerLine)); err != nil {
				w.t.Fatal(err)
			}
			sum = crc32.Update(sum, crc32.IEEETable, line)
		}
		return sum
	}
	last := sample()
	pressed, wait := w.timedPress(key)
	defer wait()
	for changed, looked := pressed, pressed; time.Since(pressed) < timeout; time.Sleep(3 * time.Millisecond) {
		if now := sample(); now != last {
			last, changed = now, time.Now()
		}
		if time.Since(changed) > still && time.Since(looked) > still {
			if w.look().shows(texts, true) && sample() == last {
				return changed.Sub(pressed)
			}
			looked = time.Now()
		}
	}
	w.t.Fatalf("waited in vain for %q; the window shows:\n%s", texts, w.look().Text)
	return 0
}

func (w *Window) timedPress(key string) (pressed time.Time, wait func()) {
	w.t.Helper()
	// xdotool prints the pointer's place just before it presses, which leaves its own start out of the time.
	press := w.display.command(context.Background(), "xdotool", "getmouselocation", "key", "--delay", "0", key)
	out, err := press.StdoutPipe()
	w.must(err)
	w.must(press.Start())
	_, err = out.Read(make([]byte, 256))
	w.must(err)
	return time.Now(), func() { w.must(press.Wait()) }
}

func (w *Window) awaitPixel(x, y int, holds func() bool) time.Time {
	w.t.Helper()
	for deadline := time.Now().Add(timeout / 2); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("the pixel at %d,%d stays %v", x, y, w.Pixel(x, y))
		}
	}
	return time.Now()
}
