package screening

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
)

var errKilled = errors.New("killed")

// mortal is a back end that takes some commits and then no more.
type mortal struct {
	store.Backend
	commitsLeft atomic.Int64
}

func (m *mortal) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	if m.commitsLeft.Add(-1) < 0 {
		return store.Receipt{}, errKilled
	}
	return m.Backend.Commit(ctx, batch)
}

type bench struct {
	*testing.T
	ctx     context.Context
	backend store.Backend
	Screener
}

func screenerOf(s *store.Store) Screener {
	return Screener{Store: s, Checker: check.New(s, nil), Queue: new(queue.Queue)}
}

func newBench(t *testing.T) *bench {
	backend := memory.New()
	ctx := caller.With(t.Context(), caller.Caller{User: "ines"})
	s, err := store.Open(ctx, backend, store.Options{Secret: new(store.NewSecret()), Create: true})
	if err != nil {
		t.Fatal(err)
	}
	return &bench{t, ctx, backend, screenerOf(s)}
}

func everyBank(string) bool { return true }

func (b *bench) ok(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) load(line string) *record.Record {
	b.Helper()
	r := recordtest.Record(line)
	_, err := b.Store.Put(b.ctx, []record.Record{*r}, false)
	b.ok(err)
	return r
}

// list loads an edition of some names, by their IDs, among so many others that a few changes call for no whole pass.
func (b *bench) list(names map[string]string) {
	b.Helper()
	var entries []watchlist.Entry
	for i := range 100 {
		entries = append(entries, watchlist.Entry{ID: "x" + strconv.Itoa(i), Names: []watchlist.Name{{Text: "Office 1"}}})
	}
	for _, id := range slices.Sorted(maps.Keys(names)) {
		entries = append(entries, watchlist.Entry{ID: id, Names: []watchlist.Name{{Text: names[id], Person: true}}})
	}
	b.ok(watchlists.Put(b.ctx, b.Store, []watchlists.Edition{{Name: "List", Entries: entries}}))
}

func (b *bench) catchUp(isShown func(string) bool, want Report) {
	b.Helper()
	got, err := b.CatchUp(b.ctx, isShown)
	if err != nil || got != want {
		b.Errorf("got %+v and the error %v, want %+v", got, err, want)
	}
}

func TestAlertsAreThoseOfScreeningAfreshThoughRunsAreKilled(t *testing.T) {
	given := []string{"Stanimir", "Stanimri", "Tarvel", "Yusuf", "Youssef", "Ondine"}
	family := []string{"Brenkovar", "Brinkuvar", "Ozdoev", "Qantari", "Quillfeather", "Vostrel"}
	for seed := range uint64(4) {
		b, random := newBench(t), rand.New(rand.NewPCG(seed, 21))
		name := func() string { return given[random.IntN(len(given))] + " " + family[random.IntN(len(family))] }
		var customers []*record.Record
		names := map[string]string{"0": name()}
		b.list(names)
		for step := range 40 {
			switch random.IntN(4) {
			case 0:
				names[strconv.Itoa(step)] = name()
				b.list(names)
			case 1:
				delete(names, strconv.Itoa(random.IntN(step+1)))
				b.list(names)
			default: // Each is at a bank of their own, so that each hit is an alert.
				customers = append(customers, b.load(fmt.Sprintf("source=B%d; record_id=1; name=%s", step, name())))
			}
			dying := &mortal{Backend: b.backend}
			dying.commitsLeft.Store(random.Int64N(4))
			if _, err := screenerOf(b.Store.On(dying)).CatchUp(b.ctx, everyBank); !errors.Is(err, errKilled) {
				b.ok(err)
			}
			if random.IntN(3) == 0 {
				b.checkAgainstFresh(customers)
			}
		}
		if b.checkAgainstFresh(customers) == 0 {
			t.Errorf("seed %d gave no hit to compare", seed)
		}
	}
}

func (b *bench) checkAgainstFresh(customers []*record.Record) (hits int) {
	b.Helper()
	_, err := b.CatchUp(b.ctx, everyBank)
	b.ok(err)
	matcher, err := b.Checker.Matcher(b.ctx, check.Options{})
	b.ok(err)
	var got, want []string
	for _, r := range customers {
		for _, hit := range matcher.Screener().Screen(&r.Identity, new(normalise.Of(&r.Identity))).Hits {
			want = append(want, r.Source+" "+hit.EntryID)
		}
	}
	for c, err := range queue.All(b.ctx, b.Store) {
		b.ok(err)
		if c.Alert.Withdrawn.IsZero() {
			got = append(got, c.Bank+" "+c.ListedEntry())
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		b.Fatalf("the alerts are %v, want %v", got, want)
	}
	return len(want)
}

func TestOnlyWhatIsDueIsScreenedAndOnlyOwnBanksAreCounted(t *testing.T) {
	b := newBench(t)
	b.load("source=B; record_id=1; name=Tarvel Ozdoev")
	b.load("source=B; record_id=2; name=Tarvel Ozdoev; status=closed")
	b.load("source=C; record_id=1; name=Tarvel Ozdoev")
	b.list(map[string]string{"1": "Tarvel Ozdoev"})
	b.catchUp(func(bank string) bool { return bank == "B" }, Report{Screened: 1, Raised: 1})
	b.catchUp(everyBank, Report{})
	b.load("source=B; record_id=3; name=Ada Quillfeather")
	b.catchUp(everyBank, Report{Screened: 1})
	b.list(nil)
	b.catchUp(everyBank, Report{Withdrawn: 2})
}

func TestNewLimitsScreenEveryoneAgain(t *testing.T) {
	b := newBench(t)
	b.load("source=B; record_id=1; name=Stanimri Brenkovar")
	b.list(map[string]string{"1": "Stanimir Brenkovar"})
	strict, err := rules.Builtin(rules.Default)
	b.ok(err)
	strict = strict.Clone()
	strict.Watchlist.Hit = 1
	b.ok(b.Checker.UseRules(b.ctx, strict.TOML()))
	b.catchUp(everyBank, Report{Screened: 1})
	b.ok(b.Checker.UseRules(b.ctx, rules.Default))
	b.catchUp(everyBank, Report{Screened: 1, Raised: 1})
}

func TestUndoingAClearanceRaisesTheAlert(t *testing.T) {
	b := newBench(t)
	customer := b.load("source=B; record_id=1; name=Tarvel Ozdoev")
	matter := decision.Matter{Record: customer.Ref(), Entry: "List/1"}
	made, err := decision.Make(b.ctx, b.Store, decision.Request{Matter: matter, Ruling: answer.RuledDifferent}, nil)
	b.ok(err)
	b.list(map[string]string{"1": "Tarvel Ozdoev"})
	b.catchUp(everyBank, Report{Screened: 1})
	_, err = decision.Undo(b.ctx, b.Store, made.ID)
	b.ok(err)
	b.catchUp(everyBank, Report{Screened: 1, Raised: 1})
}

func TestAClearanceWithdrawsThePersonsAlertsAtOtherBanksUntilItIsUndone(t *testing.T) {
	const ivo = "record_id=1; name=Ivo Brenkovar; dob=1961-03-14; tax_id=531-27-6408"
	b := newBench(t)
	cleared := b.load("source=A; " + ivo)
	b.load("source=B; " + ivo)
	b.load("source=C; record_id=1; name=Ivo Brenkovar; dob=1990-11-02; tax_id=412-55-9071")
	b.list(map[string]string{"1": "BRENKOVAR, Ivo"})
	b.catchUp(everyBank, Report{Screened: 3, Raised: 3})

	made, err := queue.Decide(b.ctx, b.Store, decision.Request{
		Matter: decision.Matter{Record: cleared.Ref(), Entry: "List/1"}, Ruling: answer.RuledDifferent, Note: "Born here.",
	}, nil)
	b.ok(err)
	b.catchUp(everyBank, Report{Withdrawn: 1})
	cases, err := b.Queue.Alerted(b.ctx, b.Store)
	b.ok(err)
	for _, c := range cases {
		if isWithdrawn := c.Outcome == answer.Withdrawn; isWithdrawn != (c.Bank == "B") {
			t.Errorf("the alert of %s has the outcome %q", c.Bank, c.Outcome)
		}
	}

	_, err = decision.Undo(b.ctx, b.Store, made.ID)
	b.ok(err)
	b.catchUp(everyBank, Report{Screened: 3, Raised: 1})
}
