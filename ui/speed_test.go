package ui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/train/demo"
	"namesake/ui/look"
	"namesake/ui/windowtest"
)

func reportTimes(b *testing.B, times []time.Duration) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-worst")
}

// BenchmarkStart times from starting the process to the first frame on the display.
func BenchmarkStart(b *testing.B) {
	options := windowtest.Options{Home: b.TempDir(), Store: filledStore(b), Height: 800}
	var times []time.Duration
	for b.Loop() {
		w := windowtest.Launch(b, options)
		times = append(times, w.Painted(barX, barY, colour(look.Card, theme.VariantLight)).Sub(w.Started))
		w.Close()
	}
	reportTimes(b, times)
}

// BenchmarkAnswer times from pressing Enter to the answer on the display, for each of the demo's examples in turn.
func BenchmarkAnswer(b *testing.B) {
	w := windowtest.Open(b, windowtest.Options{})
	w.See("Demo store")
	var times []time.Duration
	for b.Loop() {
		examples := demo.Examples()
		id := examples[len(times)%len(examples)].Applicant.Identity
		w.Press("Escape")
		w.See("Who is asking")
		if len(id.Companies) > 0 {
			w.Press("ctrl+k")
			w.Type(id.Title() + "\t" + id.TaxID)
		} else {
			w.Type(id.Title() + "\t" + id.BirthDate + "\t" + id.TaxID)
		}
		time.Sleep(300 * time.Millisecond)
		// A neutral banner has the page's color, so the row that is watched reaches its headline.
		const width = 700
		times = append(times, w.TimeToChange("Return", bannerX-width, bannerY, width))
	}
	reportTimes(b, times)
}

// BenchmarkSlider times from an arrow on a slider to the new counts on the display, always to a value that has
// not been counted yet. A count may stay the same, so it watches the note above the curve, which changes in
// the same frame.
// The line alone leaves the curve as it is, so there the new counts are the last thing to change.
// The net and the cap have few stops, so run it with -benchtime 8x.
func BenchmarkSlider(b *testing.B) {
	const noteX, noteY, noteWidth = 1040, 249, 40
	classic := []string{"ctrl+g", "ctrl+b", "ctrl+b"}
	for _, slider := range []struct {
		label, arrow string
		before       []string
	}{
		{"Tax ID", "Right", classic},
		{"Match line", "Left", []string{"ctrl+g"}},
		{"Net", "Right", nil},
		{"Cap", "Left", []string{"ctrl+g"}},
	} {
		b.Run(slider.label, func(b *testing.B) {
			w := openTrain(b, windowtest.Options{Store: filledStore(b)})
			w.TabTo("The net")
			w.Press(slices.Concat([]string{"Return"}, slider.before, []string{"Next", "Next", "Next"})...)
			w.TabTo(slider.label)
			w.TimeToSettle("Shift_L", "Each dot")
			var times []time.Duration
			for b.Loop() {
				w.See("Each dot")
				time.Sleep(250 * time.Millisecond) // for the frame that shows the curve
				if slider.label == "Match line" {
					times = append(times, w.TimeToSettle(slider.arrow, "Each dot"))
				} else {
					times = append(times, w.TimeToChange(slider.arrow, noteX, noteY, noteWidth))
				}
			}
			reportTimes(b, times)
		})
	}
}

var trial = flag.String("trial", "",
	"a `folder` written by namesake demo, in which store, sealed with key, "+
		"holds its records and its applicants' checks")

func copyOfTrial(b *testing.B) app.StoreOptions {
	b.Helper()
	store := app.StoreOptions{Location: filepath.Join(b.TempDir(), "store"), KeyFile: filepath.Join(*trial, "key")}
	must(b, os.CopyFS(store.Location, os.DirFS(filepath.Join(*trial, "store"))))
	syscall.Sync() // or the window's first write would wait for the whole copy
	return store
}

// BenchmarkActions goes once through what a screen can do, on a copy of a store that no screen has summed up yet.
func BenchmarkActions(b *testing.B) {
	if *trial == "" {
		b.Skip("name a folder with -trial")
	}
	type timer func(action, key string, texts ...string)
	screen := func(name string, walk func(*windowtest.Window, timer)) {
		b.Run(name, func(b *testing.B) {
			w := windowtest.Open(b, windowtest.Options{Store: copyOfTrial(b)})
			w.See("Local store")
			w.TimeToSettle("Escape")
			walk(w, func(action, key string, texts ...string) {
				fmt.Printf("%-32s %6d ms\n", action, w.TimeToSettle(key, texts...).Milliseconds())
			})
		})
	}
	screen("Train", func(w *windowtest.Window, timed timer) {
		timed("open Train", keyOf("Train"), "See the rules")
		timed("first lesson and its errors", "Return", "missed")
		timed("Show me, and Why not", "ctrl+g", "Why not A?")
		timed("next step", "Next")
		timed("next lesson", "ctrl+n", "2 of")
		timed("both rule sets", "ctrl+b")
		w.Press("Next", "Next", "Next", "Next", "Prior")
		timed("both curves", "Next", "Each dot")
		w.TabTo("missed")
		w.TimeToSettle("Shift_L")
		timed("list the missed", "Return", "On file")
		timed("open Save", "ctrl+s", "the default")
		timed("save the rules", "Return", "Saved.")
	})
	screen("Insights", func(w *windowtest.Window, timed timer) {
		timed("open Insights, first count", keyOf("Insights"), "Backlog by age")
		w.TimeToSettle(keyOf("Check"))
		timed("open Insights again", keyOf("Insights"), "Backlog by age")
		step := func(action, control, key string, texts ...string) {
			w.TabTo(control)
			w.TimeToSettle("Shift_L")
			timed(action, key, texts...)
		}
		timed("the checks, first count", "Right", "Top flags")
		step("one bank", "All banks", "Right")
		step("another period", "Last 90 days", "Right")
		step("table", "Table", "Right")
		step("another branch", " · ", "Right")
		w.Press(keyOf("Insights"))
		step("Explore, first question", "Explore", "Right", "by bank and risk")
		w.TabTo("Count practice")
		step("measure", "Checks", "Right", "Share of checks by")
		step("group by", "Bank", "Right", "by branch")
		step("then by", "Risk", "Right", "and flag")
		step("filter by", "Nothing", "Right")
		step("which is", "Anything", "Right", "Bank: ")
		step("period", "Last 90", "Left", "Last 30 days ·")
		step("open Save", "Save", "Return", "Save PNG")
		timed("save a PNG", "Return", "Saved")
		step("save a CSV", "Save CSV", "Return", ".csv")
		w.Press("Escape", keyOf("Insights"))
		w.TabTo("Share of checks")
		w.TimeToSettle("Left", "Checks by")
		timed("first question of the records", "Left", "Amount owed by")
		timed("next question of the records", "Left", "Share of records by")
	})
	screen("Data", func(w *windowtest.Window, timed timer) {
		timed("open Data", keyOf("Data"), "Drop a bank")
		w.Type(filepath.Join(*trial, "records.csv"))
		w.TimeToSettle("Shift_L")
		timed("preview records.csv", "Return", "The first rows")
		w.TabTo("Detect from the file")
		w.TimeToSettle("Shift_L")
		timed("a drop-down", "Right", "Month first")
		timed("load it again", "ctrl+Return", "rows loaded")
		w.Press("Escape")
		w.TabTo("Verify")
		timed("verify", "Return", "keys agree")
	})
}
