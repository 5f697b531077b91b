package insights

import (
	"context"
	"errors"
	"flag"
	"iter"
	"os"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/memory"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// now is a week after America's clocks went forward.
var now = time.Date(2026, time.March, 15, 3, 20, 0, 0, time.UTC)

var errCrash = errors.New("the power went")

// unruly is a back end as awkward as a cluster: recent entries are unsettled and land out of order, and writes fail.
type unruly struct {
	store.Backend
	mu sync.Mutex
	// Entries after settled have not settled. The next entry is recorded at recordAt.
	settled, recordAt time.Time
	// swapsLeft counts down to a crash, unless it is negative.
	swapsLeft int
	// beforeSwap runs once, ahead of the next swap.
	beforeSwap  func()
	entriesRead int
}

func (u *unruly) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	u.mu.Lock()
	for i := range batch.Entries {
		batch.Entries[i].Recorded = u.recordAt
	}
	crashed, meanwhile := false, func() {}
	if len(batch.Swaps) > 0 {
		crashed = u.swapsLeft == 0
		if u.swapsLeft > 0 {
			u.swapsLeft--
		}
		if u.beforeSwap != nil {
			meanwhile, u.beforeSwap = u.beforeSwap, nil
		}
	}
	u.mu.Unlock()
	meanwhile()
	if crashed {
		return store.Receipt{}, errCrash
	}
	return u.Backend.Commit(ctx, batch)
}

func (u *unruly) Read(
	ctx context.Context, log store.Log, from store.Cursor, backward bool,
) iter.Seq2[store.LogEntry, error] {
	return func(yield func(store.LogEntry, error) bool) {
		for entry, err := range u.Backend.Read(ctx, log, from, backward) {
			if log == store.Inquiries {
				u.mu.Lock()
				u.entriesRead++
				entry.Settled = entry.Settled && !entry.Recorded.After(u.settled)
				u.mu.Unlock()
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// world is a store, and the truth about its log.
type world struct {
	t       rapid.TB
	backend *unruly
	store   *store.Store
	logged  []inquiry.Summary
	ids     []store.ID
}

func newWorld(t rapid.TB) *world {
	backend := &unruly{Backend: memory.New(), settled: now, swapsLeft: -1}
	s, err := store.Open(context.Background(), backend, store.Options{Secret: new(store.NewSecret()), Create: true})
	must(t, err)
	return &world{t: t, backend: backend, store: s}
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// analyst is a new process, whose blocks are small enough for a test to fill.
func (w *world) analyst() *Analyst {
	a := New(w.store, w.store)
	a.Now, a.blockRows = func() time.Time { return now }, 7
	return a
}

// record logs an inquiry some milliseconds after the log last settled.
func (w *world) record(s inquiry.Summary, after int) {
	w.backend.recordAt = w.backend.settled.Add(time.Duration(after) * time.Millisecond)
	s.Recorded = w.backend.recordAt
	w.logged, w.ids = append(w.logged, s), append(w.ids, store.ID{byte(len(w.ids) >> 8), byte(len(w.ids)), 1})
	w.commit(len(w.ids) - 1)
}

func (w *world) commit(i int) {
	s := w.logged[i]
	in := inquiry.Inquiry{Summary: s}
	in.Answer = answer.Answer{Verdict: s.Verdict, Risk: s.Risk, Timings: s.Timings}
	for _, code := range s.Flags {
		in.Answer.Flags = append(in.Answer.Flags, answer.Flag{Code: code})
	}
	_, err := w.store.Commit(context.Background(), store.Write{Entries: []store.LogEntry{in.Entry(w.ids[i])}})
	must(w.t, err)
}

func (w *world) settle(milliseconds int) {
	w.backend.settled = w.backend.settled.Add(time.Duration(milliseconds) * time.Millisecond)
}

// steps are what may happen to a log between two questions, which use is given to ask.
func (w *world) steps(use func(*Analyst) error) map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"record": func(t *rapid.T) {
			for _, s := range rapid.SliceOfN(anyInquiry, 1, 12).Draw(t, "inquiries") {
				w.record(s, rapid.IntRange(1, 100).Draw(t, "after"))
			}
		},
		"repeat": func(t *rapid.T) {
			if len(w.ids) == 0 {
				t.Skip("nothing to repeat")
			}
			w.commit(rapid.IntRange(0, len(w.ids)-1).Draw(t, "which"))
		},
		"settle": func(t *rapid.T) { w.settle(rapid.IntRange(1, 120).Draw(t, "by")) },
		"crash": func(t *rapid.T) {
			w.backend.swapsLeft = rapid.IntRange(0, 6).Draw(t, "swaps")
			if err := use(w.analyst()); !errors.Is(err, errCrash) {
				must(t, err)
			}
			w.backend.swapsLeft = -1
		},
		"race": func(t *rapid.T) {
			rival := func() error { return use(w.analyst()) }
			if rapid.Bool().Draw(t, "rebuilds") {
				rival = func() error { return w.analyst().Discard(context.Background()) }
			}
			var failure error
			w.backend.beforeSwap = func() { failure = rival() }
			err := use(w.analyst())
			w.backend.beforeSwap = nil
			must(t, errors.Join(err, failure))
		},
	}
}

var anyFlag = rapid.SampledFrom([]string{"deceased", "freeze", "velocity"})

var anyInquiry = rapid.Custom(func(t *rapid.T) inquiry.Summary {
	one := func(name string, of ...string) string { return rapid.SampledFrom(of).Draw(t, name) }
	took := func(name string) float64 { return float64(rapid.IntRange(0, 9_000_000).Draw(t, name)) / 1e3 }
	late := rapid.OneOf(
		rapid.IntRange(-2*hour, 2*day), rapid.IntRange(0, 10*day), rapid.IntRange(0, 800*day),
	).Draw(t, "late")
	return inquiry.Summary{
		At: now.Add(-time.Duration(late) * time.Second), Kind: inquiry.Kind(one("kind", kinds...)),
		Bank:    one("bank", "", "Harbour", "Prairie"),
		Branch:  one("branch", "", "Main", "Quay, East"),
		Officer: one("officer", "ann", "bo", "cy"),
		Verdict: answer.Verdict(one("verdict", verdicts...)), Risk: answer.Risk(one("risk", risks...)),
		State:   one("state", "", "WA", "OR"),
		Flags:   rapid.SliceOfNDistinct(anyFlag, 0, 3, rapid.ID).Draw(t, "flags"),
		Timings: answer.Timings{Search: took("search"), Rank: took("rank"), Total: took("total")},
	}
})

var locationNames = []string{"UTC", "America/Los_Angeles", "Asia/Kathmandu", "Australia/Lord_Howe"}

var anyLocation = rapid.Map(rapid.SampledFrom(locationNames), func(name string) *time.Location {
	location, _ := time.LoadLocation(name) // embedded
	return location
})
