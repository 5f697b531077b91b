package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/matching/keys"
	"namesake/store"
)

// Inquiry returns an entry whose ID follows from its text.
func Inquiry(s *store.Store, text string) store.LogEntry {
	return store.LogEntry{Log: store.Inquiries, ID: s.IDOf(text), Body: []byte(text)}
}

// Bodies returns the text of each entry.
func Bodies(entries []store.LogEntry) (bodies []string) {
	for _, entry := range entries {
		bodies = append(bodies, string(entry.Body))
	}
	return bodies
}

func appendAll(t *testing.T, s *store.Store, entries ...store.LogEntry) []bool {
	return Must(s.Commit(t.Context(), store.Write{Entries: entries}))(t).Repeated
}

func logs(t *testing.T, s *store.Store) {
	ctx, again := t.Context(), Inquiry(s, "a")
	again.Body = []byte("not a")
	Equal(t, "repeated", appendAll(t, s, Inquiry(s, "a"), Inquiry(s, "b"), again), []bool{false, false, true})
	Equal(t, "repeated later", appendAll(t, s, again, Inquiry(s, "c")), []bool{true, false})
	Equal(t, "repeated in another log", appendAll(t, s, store.LogEntry{Log: store.Audit, ID: again.ID}), []bool{false})

	all := Collect(t, s.Entries(ctx, store.Inquiries, store.Cursor{}))
	Equal(t, "all", Bodies(all), []string{"a", "b", "c"})
	Equal(t, "after the first", Bodies(Collect(t, s.Entries(ctx, store.Inquiries, all[0].Cursor()))), []string{"b", "c"})
	sinceThird := Collect(t, s.Entries(ctx, store.Inquiries, store.CursorAt(all[2].Recorded)))
	Equal(t, "from a time", Bodies(sinceThird), []string{"c"})
	Equal(t, "newest first", Bodies(Collect(t, s.Newest(ctx, store.Inquiries, store.End))), []string{"c", "b", "a"})
	Equal(t, "before the last", Bodies(Collect(t, s.Newest(ctx, store.Inquiries, all[2].Cursor()))), []string{"b", "a"})
	Equal(t, "an empty log", len(Collect(t, s.Entries(ctx, store.Decisions, store.Cursor{}))), 0)
	Equal(t, "recorded about now", time.Since(all[0].Recorded).Abs() < time.Hour, true)

	byID := Must(s.Entry(ctx, store.Inquiries, again.ID))(t)
	Equal(t, "by ID", []any{string(byID.Body), byID.Cursor()}, []any{"a", all[0].Cursor()})
	Equal(t, "an unknown ID", Must(s.Entry(ctx, store.Inquiries, store.NewID()))(t) == nil, true)
}

// exactlyOnce follows a log while several writers append to it, each of them everything.
func exactlyOnce(t *testing.T, s *store.Store) {
	const entries = 60
	var writers errgroup.Group
	var fresh atomic.Int64
	for range 3 {
		writers.Go(func() error {
			for i := range entries {
				entry := Inquiry(s, strconv.Itoa(i))
				entry.Body = append(entry.Body, bytes.Repeat([]byte(" "), 2000)...) // more than a page in all
				receipt, err := s.Commit(t.Context(), store.Write{Entries: []store.LogEntry{entry}})
				if err != nil {
					return err
				}
				if !receipt.Repeated[0] {
					fresh.Add(1)
				}
			}
			return nil
		})
	}
	var cursor store.Cursor
	var seen int
	follow := func() {
		for _, entry := range Collect(t, s.Entries(t.Context(), store.Inquiries, cursor)) {
			if !entry.Settled {
				return
			}
			cursor, seen = entry.Cursor(), seen+1
		}
	}
	for range 20 {
		follow()
		time.Sleep(time.Millisecond)
	}
	OK(t, writers.Wait())
	AwaitSettling(t, s)
	follow()
	Equal(t, "entries read, and receipts for new ones", []any{seen, fresh.Load()}, []any{entries, entries})
	Equal(t, "entries read backwards", len(Collect(t, s.Newest(t.Context(), store.Inquiries, store.End))), entries)
}

func retention(t *testing.T, s *store.Store) {
	for _, text := range []string{"a", "b", "kept", "c", "d", "new"} {
		appendAll(t, s, Inquiry(s, text))
	}
	all := Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))
	spans := []store.Span{{Through: all[1].Cursor()}, {After: all[2].Cursor(), Through: all[4].Cursor()}}
	OK(t, s.Trim(t.Context(), store.Inquiries, spans...))
	OK(t, s.Purge(t.Context()))
	Equal(t, "kept", Bodies(Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))), []string{"kept", "new"})
	Equal(t, "gone by ID too", Must(s.Entry(t.Context(), store.Inquiries, s.IDOf("c")))(t) == nil, true)
	Equal(t, "kept by ID too", Must(s.Entry(t.Context(), store.Inquiries, s.IDOf("kept")))(t) != nil, true)
	Equal(t, "how far", Must(s.Trimmed(t.Context(), store.Inquiries))(t).Through, all[4].Cursor())
	Equal(t, "a leap", Must(s.Tick(t.Context(), false))(t).Leap(), time.Duration(0))
}

func values(t *testing.T, s *store.Store) {
	ctx, large := t.Context(), bytes.Repeat([]byte("listed "), 750_000)
	start := Must(s.Now(ctx))(t)
	first := Must(s.Swap(ctx, "list/a", store.Absent, large))(t)
	value := Must(s.Value(ctx, "list/a"))(t)
	Equal(t, "a large value", []any{value.Version, bytes.Equal(value.Body, large)}, []any{first, true})
	second := Must(s.Swap(ctx, "list/a", first, []byte("short")))(t)
	for _, stale := range []store.Version{store.Absent, first} {
		_, err := s.Swap(ctx, "list/a", stale, []byte("lost"))
		Equal(t, "swapping a stale version", err, store.ErrConflict)
	}
	Equal(t, "version", Must(s.Version(ctx, "list/a"))(t), second)
	Must(s.Swap(ctx, "list/a", second, nil))(t)
	Equal(t, "removed", Must(s.Value(ctx, "list/a"))(t), store.Value{Name: "list/a"})

	var write store.Write
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprintf("case/%d", i))
		write.Swaps = append(write.Swaps, store.Swap{Name: names[i], Body: large[:1000]})
	}
	write.Swaps = append(write.Swaps, store.Swap{Name: "cases/other", Old: 5, Body: large[:1]})
	Equal(t, "conflicts", slices.Index(Must(s.Commit(ctx, write))(t).Conflicts, true), 40)
	slices.Sort(names)
	for prefix, want := range map[string][]string{"case/": names, "case/1": names[1:12], "case/x": nil, "list/": nil} {
		var got []string
		for _, value := range Collect(t, s.Values(ctx, prefix)) {
			got = append(got, value.Name)
		}
		Equal(t, "listing "+prefix, got, want)
	}
	Equal(t, "spaces", slices.Contains(Must(s.Backend().Spaces(ctx))(t), "case/"), true)
	var changed []string
	for _, group := range Collect(t, s.ChangedValues(ctx, start)) {
		changed = append(changed, group.Things...)
	}
	for _, name := range append(names, "list/a") {
		Equal(t, name+" is in the feed", slices.Contains(changed, name), true)
	}
}

// Event returns an entry of the audit log.
func Event(text string) store.LogEntry {
	return store.LogEntry{Log: store.Audit, ID: store.NewID(), Body: []byte(text)}
}

// Events returns the text of each entry of the audit log, oldest first.
func Events(t testing.TB, s *store.Store) []string {
	t.Helper()
	return Bodies(Collect(t, s.Entries(t.Context(), store.Audit, store.Cursor{})))
}

func swapEntries(t *testing.T, s *store.Store) {
	ctx := t.Context()
	made := Must(s.Swap(ctx, "case/1", store.Absent, []byte("open"), Event("opened")))(t)
	_, err := s.Swap(ctx, "case/1", store.Absent, []byte("open"), Event("opened twice"))
	Equal(t, "a second opening", err, store.ErrConflict)
	receipt := Must(s.Commit(ctx, store.Write{Swaps: []store.Swap{
		{Name: "case/1", Old: made, Body: []byte("taken"), Entries: []store.LogEntry{Event("taken")}},
		{Name: "case/1", Old: made, Entries: []store.LogEntry{Event("removed unseen")}},
	}}))(t)
	Equal(t, "conflicts", receipt.Conflicts, []bool{false, true})
	Must(s.Swap(ctx, "case/1", store.AnyVersion, nil, Event("removed")))(t)
	Equal(t, "the removed value", Must(s.Value(ctx, "case/1"))(t), store.Value{Name: "case/1"})
	Must(s.Swap(ctx, "case/1", store.Absent, []byte("open"), Event("opened again")))(t)
	Equal(t, "events", Events(t, s), []string{"opened", "taken", "removed", "opened again"})
}

func contendedSwaps(t *testing.T, s *store.Store) {
	var investigators errgroup.Group
	for range 3 {
		investigators.Go(func() error {
			for done := 0; done < 5; {
				value, err := s.Value(t.Context(), "case/1")
				if err == nil {
					_, err = s.Swap(t.Context(), value.Name, value.Version, append(value.Body, 'x'))
				}
				if err == nil {
					done++
				} else if !errors.Is(err, store.ErrConflict) {
					return err
				}
			}
			return nil
		})
	}
	OK(t, investigators.Wait())
	Equal(t, "swaps kept", len(Must(s.Value(t.Context(), "case/1"))(t).Body), 15)
}

// Note returns a note whose body is its name, under one made-up key.
func Note(name, key string) store.Note {
	return store.Note{Topic: "test", Name: name, Keys: []keys.Key{{A: key}}, Body: []byte(name)}
}

// NotesUnder returns, sorted, the bodies of the notes found under made-up keys.
func NotesUnder(t testing.TB, s *store.Store, wanted ...string) (bodies []string) {
	t.Helper()
	var sought []keys.Key
	for _, key := range wanted {
		sought = append(sought, keys.Key{A: key})
	}
	found, _, err := s.FindNotes(t.Context(), store.NoteQuery{Topic: "test", Keys: sought, Limit: 1000})
	OK(t, err)
	for _, note := range found {
		bodies = append(bodies, string(note.Body))
	}
	slices.Sort(bodies)
	return bodies
}

func notes(t *testing.T, s *store.Store) {
	write := func(notes ...store.Note) { Must(s.Commit(t.Context(), store.Write{Notes: notes}))(t) }
	both, expired, lasting, elsewhere := Note("both", "x"), Note("expired", "x"), Note("lasting", "x"), Note("both", "x")
	both.Keys = append(both.Keys, keys.Key{A: "y"}, keys.Key{A: "y"})
	expired.Expires, lasting.Expires, elsewhere.Topic = time.Now().Add(-time.Second), time.Now().Add(time.Hour), "other"
	write(both, expired, lasting, elsewhere, Note("moved", "y"), Note("moved", "x"), Note("removed", "y"))
	Equal(t, "under two keys", NotesUnder(t, s, "x", "y"), []string{"both", "lasting", "moved", "removed"})

	crowd := make([]store.Note, 2500) // more than a local store keeps in memory
	for i := range crowd {
		crowd[i] = Note(strconv.Itoa(i), "crowd")
	}
	write(crowd...)
	write(Note("moved", "z"), store.Note{Topic: "test", Name: "removed"})
	Equal(t, "after changes", NotesUnder(t, s, "x", "y"), []string{"both", "lasting"})
	Equal(t, "under a new key", NotesUnder(t, s, "z"), []string{"moved"})
	some, more, err := s.FindNotes(t.Context(), store.NoteQuery{Topic: "test", Keys: crowd[0].Keys, Limit: 20})
	Equal(t, "a crowd", []any{len(some), more, err}, []any{20, true, nil})
	scanned := slices.DeleteFunc(slices.Concat(Collect(t, s.Backend().Scan(t.Context(), store.Notes))...),
		func(item store.Item) bool { return !item.Live(time.Now()) })
	Equal(t, "live notes in a scan", len(scanned), len(crowd)+4)
	Equal(t, "missing terms", Must(s.Verify(t.Context(), false))(t).MissingTerms, 0)
}
