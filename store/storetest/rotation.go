package storetest

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"

	"namesake/matching/record"
	"namesake/store"
)

// KeyFile returns the path of a new file that holds Secret.
func KeyFile(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "key")
	OK(t, store.SecretPlace(path).Keep(Secret))
	return path
}

// Rotate runs a rotation to its end, and closes the back end.
func Rotate(t testing.TB, backend store.Backend, keyFile string) store.Rotation {
	t.Helper()
	return Must(store.Rotate(t.Context(), backend, store.Options{KeyFile: keyFile}, rotationEvent(), func(float64) {}))(t)
}

func rotationEvent() store.LogEntry {
	return store.LogEntry{Log: store.Audit, ID: store.NewID(), Body: []byte("rotated")}
}

// Contents describes everything that features can read in a store, with the logs up to a cursor.
func Contents(t testing.TB, s *store.Store, through store.Cursor) (lines []string) {
	t.Helper()
	ctx := t.Context()
	add := func(parts ...any) { lines = append(lines, fmt.Sprintf("%+v", parts)) }
	for _, r := range Collect(t, s.All(ctx)) {
		add("record", *r, s.RecordKey(r.Ref()), s.TermsFor(Keys(*r)))
	}
	for _, ref := range Collect(t, s.Deleted(ctx)) {
		add("deleted", ref)
	}
	for _, note := range Must(s.OpenNotes(slices.Concat(Collect(t, s.Backend().Scan(ctx, store.Notes))...)))(t) {
		add("note", note)
	}
	slices.Sort(lines)
	for _, log := range slices.Concat(store.Logs, store.ChangeLogs) {
		read := s.Entries
		if slices.Contains(store.ChangeLogs, log) {
			read = s.ChangeLog
		}
		for _, entry := range Collect(t, read(ctx, log, store.Cursor{})) {
			if entry.Cursor().Compare(through) < 0 {
				add(log, entry.Cursor(), entry.Recorded.UnixMicro(), string(entry.Body))
			}
		}
	}
	for _, space := range Must(s.Backend().Spaces(ctx))(t) {
		if space == store.SpaceOf(store.ManifestName) {
			continue
		}
		for _, value := range Collect(t, s.Values(ctx, space)) {
			add(value.Name, value.Version, string(value.Body))
		}
	}
	return lines
}

// SameContents ends the test at the first difference between two results of Contents.
func SameContents(t testing.TB, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		Equal(t, "after the rotation", got[i], want[i])
	}
	Equal(t, "things in the store", len(got), len(want))
}

// Traces are what a secret has left on a back end, each of which it could open or test a guess against.
type Traces struct {
	// starts holds the first bytes of every key, sealed body and hash in a name, with what it is.
	starts map[[traceBytes]byte]string
	terms  [2][]store.Term
}

const traceBytes = 12

// hashInName finds hashes of any length, and not only the IDs that a rotation knows how to hide.
var hashInName = regexp.MustCompile(`[0-9a-fA-F]{20,}|[A-Z2-7]{20,}|[a-z2-7]{20,}`)

// TracesOf gathers the traces of a store's present secret.
func TracesOf(t testing.TB, s *store.Store) *Traces {
	t.Helper()
	ctx, backend := t.Context(), s.Backend()
	traces := &Traces{starts: map[[traceBytes]byte]string{}}
	add := func(what string, b []byte) { traces.starts[[traceBytes]byte(b)] = what }
	for _, shelf := range store.Shelves {
		for _, item := range slices.Concat(Collect(t, backend.Scan(ctx, shelf))...) {
			add("an item's key", item.Key[:])
			add("a sealed item", item.Sealed)
			traces.terms[shelf] = append(traces.terms[shelf], Must(s.TermsOf(shelf, item))(t)...)
		}
	}
	for _, log := range store.Logs {
		for _, entry := range Collect(t, backend.Read(ctx, log, store.Cursor{}, false)) {
			add("an entry of "+string(log), entry.Body)
		}
	}
	for _, space := range Must(backend.Spaces(ctx))(t) {
		for _, value := range Collect(t, backend.Values(ctx, space)) {
			if value.Name != store.ManifestName {
				add("the value "+value.Name, value.Body)
			}
			for _, hash := range hashInName.FindAllString(value.Name, -1) {
				add("the name "+value.Name+", in which a hash must be a store.ID", []byte(hash[len(hash)-traceBytes:]))
			}
		}
	}
	return traces
}

// NoneIn fails the test if a file's or a table's bytes hold any of the traces.
func (tr *Traces) NoneIn(t testing.TB, where string, raw []byte) {
	t.Helper()
	for ; len(raw) >= traceBytes; raw = raw[1:] {
		if what, found := tr.starts[[traceBytes]byte(raw)]; found {
			t.Fatalf("%s still holds %s", where, what)
		}
	}
}

// NoneFiled fails the test if any of the old terms finds anything.
func (tr *Traces) NoneFiled(t testing.TB, backend store.Backend) {
	t.Helper()
	for shelf, terms := range tr.terms {
		view := Must(backend.View(t.Context(), store.Shelf(shelf)))(t)
		for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(terms))), 20) {
			for _, posting := range Must(view.Find(t.Context(), some, 10))(t) {
				Equal(t, "items under a term of the old secret", len(posting.Handles), 0)
			}
		}
		OK(t, view.Close())
	}
}

// stopping is a back end whose rotation stops at one of its steps, as if killed.
type stopping struct {
	store.Backend
	stepsLeft *atomic.Int64
	stop      func()
}

func (b stopping) step() {
	if b.stepsLeft.Add(-1) < 0 {
		b.stop()
	}
}

func (b stopping) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	b.step()
	defer b.step()
	return b.Backend.Commit(ctx, batch)
}

func (b stopping) Reseal(ctx context.Context, resealing store.Resealing) error {
	var last atomic.Int64
	resealing.Progress = func(done float64) {
		// A step is each twentieth, and each of a cluster's last short stages.
		if twentieth := int64(done * 20); last.Swap(twentieth) != twentieth && done > 0.6 || done == 0 {
			b.step()
		}
	}
	return b.Backend.(store.Resealer).Reseal(ctx, resealing)
}

// fillForRotation adds what a Model does not: entries, values under IDs, and a regrouping.
func fillForRotation(t *testing.T, s *store.Store, round int) {
	name := fmt.Sprint("round ", round)
	id := s.IDOf(name).String()
	Must(s.Commit(t.Context(), store.Write{
		Entries: append(s.Regrouping([]record.Ref{{Source: "BANK", ID: "1"}}), Inquiry(s, name)),
		Swaps: []store.Swap{
			{Name: "case/" + id, Body: []byte(name)}, {Name: "case/" + store.NewID().String(), Body: []byte(name)},
			{Name: "paper/" + id + "/1", Body: []byte(name)}, {Name: "paper/" + id + "/2", Body: []byte(name)},
			{Name: "plain/" + name, Body: []byte(name)}, {Name: "gone/" + id, Body: []byte(name)},
		},
	}))(t)
	Must(s.Swap(t.Context(), "gone/"+id, store.AnyVersion, nil))(t)
	Equal(t, "values under an ID", len(Collect(t, s.Values(t.Context(), "paper/"+id+"/"))), 2)
	found := Collect(t, s.Values(t.Context(), "paper/"+id[:9]))
	Equal(t, "values under part of an ID", []any{len(found), found[0].Name}, []any{2, "paper/" + id + "/1"})
}

// RotationsStoppedAnywhere rotates one store again and again, and stops each rotation some steps later than the last.
// open opens the store's back end, and raw returns all that it holds, by the name of each file or table.
func RotationsStoppedAnywhere(t *testing.T, stride int, open func() store.Backend, raw func() map[string][]byte) {
	options, model := store.Options{KeyFile: KeyFile(t), Create: true}, NewModel(7)
	s := Must(store.Open(t.Context(), open(), options))(t)
	defer func() { OK(t, s.Close()) }()
	for round, wasStopped := 0, true; wasStopped; round++ {
		for range 12 {
			model.Step(t, s)
		}
		fillForRotation(t, s, round)
		AwaitSettling(t, s)
		through := Must(s.Now(t.Context()))(t)
		before, traces := Contents(t, s, through), TracesOf(t, s)
		old := Must(store.SecretPlace(options.KeyFile).Read())(t)
		OK(t, s.Close())

		wasStopped = rotateWithStop(t, open, options, round*stride)
		s = Must(store.Open(t.Context(), open(), options))(t)
		SameContents(t, Contents(t, s, through), before)
		model.Check(t, s)
		report := Must(s.Verify(t.Context(), false))(t)
		Equal(t, "what verify finds wrong", []int{report.Unreadable, report.MissingTerms, report.StaleTerms}, []int{0, 0, 0})
		Equal(t, "audit events", len(Collect(t, s.Entries(t.Context(), store.Audit, store.Cursor{}))), round+1)
		traces.NoneFiled(t, s.Backend())
		for where, held := range raw() {
			traces.NoneIn(t, where, held)
			Equal(t, "the old secret in "+where, bytes.Contains(held, old[:]), false)
			Equal(t, "the old secret's digits in "+where, bytes.Contains(held, []byte(hex.EncodeToString(old[:]))), false)
		}
		retired := store.SecretPlace(fmt.Sprintf("%s.retired-%d", options.KeyFile, round+1))
		Equal(t, "the retired secret", Must(retired.Read())(t), old)
		_, err := store.Open(t.Context(), shared{s.Backend()}, store.Options{Secret: &old})
		Equal(t, "the old secret is refused", errors.Is(err, store.ErrRotated), true)
	}
}

// rotateWithStop reports whether the first try was stopped. The store has been rotated once when it returns.
func rotateWithStop(t *testing.T, open func() store.Backend, options store.Options, steps int) (wasStopped bool) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	backend := stopping{open(), new(atomic.Int64), stop}
	backend.stepsLeft.Store(int64(steps))
	_, err := store.Rotate(ctx, backend, options, rotationEvent(), func(float64) {})
	if err == nil {
		return ctx.Err() != nil
	}
	Equal(t, fmt.Sprint("stopped by ", err), errors.Is(err, context.Canceled), true)
	s, err := store.Open(t.Context(), open(), options)
	if err == nil {
		OK(t, s.Close())
	}
	Equal(t, fmt.Sprint("opens, or says what to do: ", err), err == nil || errors.Is(err, store.ErrRotating), true)
	Equal(t, "resumed", Rotate(t, open(), options.KeyFile).Resumed, err != nil)
	return true
}
