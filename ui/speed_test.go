package ui

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2/theme"

	"namesake/app/demo"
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
	options := windowtest.Options{Home: b.TempDir(), Store: filledStore(b)}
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
		times = append(times, w.TimeToChange("Return", bannerX, bannerY))
	}
	reportTimes(b, times)
}
