package insights

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/store"
)

// sums are an overview's every number, by a name for it.
type sums map[string]int64

func (s sums) add(name string, n int64) {
	if n != 0 {
		s[name] += n
	}
}

func sumsOf(o *Overview) sums {
	s := sums{}
	add := func(name string, t Tally) {
		s.add(name+" checks", int64(t.Checks))
		s.add(name+" search", t.Search)
		s.add(name+" rank", t.Rank)
		s.add(name+" total", t.Total)
		for kind, counts := range map[string]Counts{" verdict ": t.Verdicts, " risk ": t.Risks, " flag ": t.Flags} {
			for _, c := range counts {
				s.add(name+kind+c.Key, int64(c.Count))
			}
		}
	}
	add("all", o.All)
	add("before", o.Before)
	for _, p := range o.Periods {
		add(p.Period, p.Tally)
	}
	for _, b := range o.Branches {
		add(b.Bank+"/"+b.Branch, b.Tally)
	}
	return s
}

// recount goes by the standard library's calendar.
func recount(logged []inquiry.Summary, w Window, location *time.Location) sums {
	s := sums{}
	for _, in := range logged {
		at, today := in.At.In(location), now.In(location)
		civil := func(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
		ago, length, period := int(civil(today).Sub(civil(at)).Hours()/24), w.Days, at.Format(time.DateOnly)
		switch w.Days {
		case 1:
			period = at.Format("2006-01-02 15") + ":00"
		case 365:
			ago, length, period = 12*(today.Year()-at.Year())+int(today.Month()-at.Month()), 12, at.Format("2006-01")
		}
		names := []string{"all", period, in.Bank + "/" + in.Branch}
		if ago < 0 || ago >= 2*length || w.Bank != "" && w.Bank != in.Bank || in.Kind == inquiry.Practice && !w.Practice {
			continue
		} else if ago >= length {
			names = []string{"before"}
		}
		for _, name := range names {
			s.add(name+" checks", 1)
			s.add(name+" search", int64(math.Round(in.Timings.Search*1e3)))
			s.add(name+" rank", int64(math.Round(in.Timings.Rank*1e3)))
			s.add(name+" total", int64(math.Round(in.Timings.Total*1e3)))
			s.add(name+" verdict "+string(in.Verdict), 1)
			s.add(name+" risk "+string(in.Risk), 1)
			for _, flag := range in.Flags {
				s.add(name+" flag "+flag, 1)
			}
		}
	}
	return s
}

func TestRollupsEqualARecount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, location := newWorld(t), anyLocation.Draw(t, "zone")
		zone, a := ZoneOf(location), w.analyst()
		steps := w.steps(func(a *Analyst) error {
			_, err := a.Overview(context.Background(), Window{Days: 7, Zone: zone})
			return err
		})
		steps["look"] = func(t *rapid.T) {
			window := Window{
				Days: rapid.SampledFrom([]int{1, 7, 30, 90, 365}).Draw(t, "days"),
				Bank: rapid.SampledFrom([]string{"", "Harbour"}).Draw(t, "bank"), Zone: zone,
				Practice: rapid.Bool().Draw(t, "practice"),
			}
			overview, err := a.Overview(context.Background(), window)
			must(t, err)
			if got, want := sumsOf(&overview), recount(w.logged, window, location); !maps.Equal(got, want) {
				t.Fatalf("rollups: %v\nrecount: %v", got, want)
			}
		}
		t.Repeat(steps)
		steps["look"](t)
	})
}

func TestSummariesReadOnlyWhatIsNew(t *testing.T) {
	w := newWorld(t)
	log := func(n int) {
		for range n {
			w.record(inquiry.Summary{At: now, Verdict: answer.Match}, 1)
			w.settle(1)
		}
	}
	expect := func(what string, read, count int, ask func() (int, error)) {
		t.Helper()
		w.backend.entriesRead = 0
		got, err := ask()
		must(t, err)
		if w.backend.entriesRead != read || got != count {
			t.Errorf("%s read %d entries and counted %d, want %d and %d", what, w.backend.entriesRead, got, read, count)
		}
	}
	overview := func(asKept bool) func() (int, error) {
		return func() (int, error) {
			o, err := w.analyst().Overview(t.Context(), Window{Days: 7, AsKept: asKept})
			return o.All.Checks, err
		}
	}
	question := func() (int, error) {
		table, err := w.analyst().Ask(t.Context(), Question{})
		return table.Rows, err
	}
	log(30)
	expect("the first overview", 30, 30, overview(false))
	// A question also looks at the oldest entry, to see whether the log was trimmed.
	expect("the first question", 1+30, 30, question)
	log(3)
	expect("an overview as kept", 0, 30, overview(true))
	expect("the next overview", 3, 33, overview(false))
	expect("a question in a new process", 1+33%7, 33, question)
	must(t, w.analyst().Discard(t.Context()))
	expect("an overview after a rebuild", 33, 33, overview(false))
	expect("a question after a rebuild", 1+33, 33, question)
}

func TestAveragesFoldByWeight(t *testing.T) {
	w := newWorld(t)
	for i, took := range []float64{1, 1, 1, 9} {
		w.record(inquiry.Summary{
			At: now.AddDate(0, 0, -(i / 3)), Branch: fmt.Sprint(i / 3), Timings: answer.Timings{Total: took},
		}, 1)
	}
	o, err := w.analyst().Overview(t.Context(), Window{Days: 7})
	must(t, err)
	if mean := o.All.Mean(o.All.Total); mean != 3 || len(o.Periods) != 7 {
		t.Errorf("a mean of %v ms over %d days, want 3 over 7", mean, len(o.Periods))
	}
}

func TestAWindowHasLimits(t *testing.T) {
	for _, window := range []Window{{}, {Days: mostDays + 1}, {Days: 7, Zone: Zone{{Offset: 2 * day}}}} {
		if _, err := newWorld(t).analyst().Overview(t.Context(), window); !errors.Is(err, ErrQuestion) {
			t.Errorf("%+v gives %v", window, err)
		}
	}
}

// outbox yields its log, and then an older entry that is still waiting to be sent, as a replica does.
type outbox struct {
	store.Backend
	waiting store.LogEntry
}

func (o outbox) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		for entry, err := range o.Backend.Read(ctx, log, from, backward) {
			if entry.ID != o.waiting.ID && !yield(entry, err) {
				return
			}
		}
		yield(o.waiting, nil)
	}
}

func TestWhatWaitsOnAReplicaIsCounted(t *testing.T) {
	w := newWorld(t)
	for after := range 3 {
		w.record(inquiry.Summary{At: now}, -3+after)
	}
	waiting, err := w.backend.Entry(t.Context(), store.Inquiries, w.ids[0])
	must(t, err)
	waiting.Settled = false
	w.backend.Backend = outbox{w.backend.Backend, *waiting}
	a := w.analyst()
	for range 2 {
		o, err := a.Overview(t.Context(), Window{Days: 7})
		must(t, err)
		table, err := a.Ask(t.Context(), Question{})
		must(t, err)
		if o.All.Checks != 3 || table.Rows != 3 {
			t.Errorf("the rollups count %d and the columns %d, want 3", o.All.Checks, table.Rows)
		}
	}
}
