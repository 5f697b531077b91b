package local_test

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/local"
	st "namesake/store/storetest"
)

// holding returns the names of those of some sealed things that are in any file of a folder.
func holding(t *testing.T, folder string, sealed map[string][]byte) (names []string) {
	contents := files(t, folder)
	for name, wanted := range sealed {
		for _, content := range contents {
			if bytes.Contains(content, wanted) {
				names = append(names, name)
				break
			}
		}
	}
	slices.Sort(names)
	return names
}

func sealedRecord(t *testing.T, s *store.Store, id int) []byte {
	key := s.RecordKey(new(st.Person(id, 0)).Ref())
	return st.Must(s.Backend().Get(t.Context(), store.Records, []store.Key{key}))(t)[0].Sealed
}

// commitNote returns the note's sealed bytes.
func commitNote(t *testing.T, s *store.Store, note store.Note) []byte {
	before := st.Must(s.Now(t.Context()))(t)
	st.Must(s.Commit(t.Context(), store.Write{Notes: []store.Note{note}}))(t)
	keys := store.UnpackKeys(st.Collect(t, s.ChangeLog(t.Context(), store.Notes.Changes(), before))[0].Body)
	return st.Must(s.Backend().Get(t.Context(), store.Notes, keys))(t)[0].Sealed
}

func TestWhatIsRemovedLeavesTheFilesAndTheNextBackup(t *testing.T) {
	ctx, folder, sealed := t.Context(), t.TempDir(), map[string][]byte{}
	s := open(t, folder)
	expired := st.Person(3, 3)
	expired.Expires = "2001-01-01"
	st.Put(t, s, append(st.People(0, 500), expired)...)
	for id, name := range []string{"kept record", "deleted record", "replaced record", "expired record"} {
		sealed[name] = sealedRecord(t, s, id)
	}
	for _, name := range []string{"kept note", "expired indexed note", "removed note", "expired fresh note"} {
		note := st.Note(name, "x")
		if strings.HasPrefix(name, "expired") {
			note.Expires = time.Now().Add(-store.ExpiredGrace - time.Hour)
		}
		sealed[name] = commitNote(t, s, note)
		if name == "removed note" { // This indexes the notes so far, and finds none expired.
			st.OK(t, s.Sweep(ctx, time.Now().AddDate(-30, 0, 0)))
		}
	}
	var write store.Write
	for i := range 3000 {
		write.Entries = append(write.Entries, st.Inquiry(s, fmt.Sprintf("%01000d", i)))
	}
	write.Swaps = []store.Swap{{Name: "case/kept", Body: []byte("a")}, {Name: "case/removed", Body: []byte("b")}}
	st.Must(s.Commit(ctx, write))(t)
	entries := st.Collect(t, s.Backend().Read(ctx, store.Inquiries, store.Cursor{}, false))
	sealed["kept entry"], sealed["trimmed entry"] = entries[0].Body, entries[1500].Body
	sealed["kept value"] = st.Must(s.Backend().Value(ctx, "case/kept"))(t).Body
	sealed["removed value"] = st.Must(s.Backend().Value(ctx, "case/removed"))(t).Body
	st.Equal(t, "things in the files at first", len(holding(t, folder, sealed)), len(sealed))
	grown := len(files(t, folder)["journal.db"])

	st.Delete(t, s, 1)
	st.Put(t, s, st.Person(2, 9000))
	st.Must(s.Commit(ctx, store.Write{
		Notes: []store.Note{{Topic: "test", Name: "removed note"}},
		Swaps: []store.Swap{{Name: "case/removed", Old: store.AnyVersion}},
	}))(t)
	st.OK(t, s.Trim(ctx, store.Inquiries, store.Span{After: entries[0].Cursor(), Through: store.End}))
	st.OK(t, s.Sweep(ctx, time.Now()))
	st.OK(t, s.Purge(ctx))
	backup := filepath.Join(t.TempDir(), "backup")
	st.OK(t, s.Backend().(*local.Backend).Backup(backup))

	kept := "[kept entry kept note kept record kept value]"
	st.Equal(t, "in the store", holding(t, folder, sealed), kept)
	st.Equal(t, "in the backup", holding(t, backup, sealed), kept)
	st.Equal(t, "the journal shrank", len(files(t, folder)["journal.db"]) < grown/10, true)
	st.Equal(t, "verify", st.Must(open(t, backup).Verify(ctx, false))(t), store.Report{Records: 498})
}

func TestAnIndexOfOneSegmentIsPurgedToo(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	expired := st.Person(1, 1)
	expired.Expires = "2001-01-01"
	st.Put(t, s, append(st.People(0, 50), expired)...)
	sealed := map[string][]byte{"kept": sealedRecord(t, s, 0), "expired": sealedRecord(t, s, 1)}
	st.OK(t, s.Sweep(t.Context(), time.Now()))
	st.OK(t, s.Close())
	s = open(t, folder)
	st.OK(t, s.Purge(t.Context()))
	st.Equal(t, "in the store", holding(t, folder, sealed), "[kept]")
	st.Equal(t, "verify", st.Must(s.Verify(t.Context(), false))(t), store.Report{Records: 49})

	before := files(t, folder)["journal.db"]
	st.OK(t, s.Purge(t.Context()))
	st.Equal(t, "a second purge leaves the journal alone", bytes.Equal(files(t, folder)["journal.db"], before), true)
}

func TestNothingWrittenDuringAPurgeIsLost(t *testing.T) {
	const writers, each = 4, 150
	folder := t.TempDir()
	s := open(t, folder)
	var writing sync.WaitGroup
	for writer := range writers {
		writing.Go(func() {
			for i := range each {
				name := fmt.Sprint(writer, "-", i)
				_, err := s.Commit(t.Context(), store.Write{
					Entries: []store.LogEntry{st.Inquiry(s, name)}, Notes: []store.Note{st.Note(name, "x")},
					Swaps: []store.Swap{
						{Name: "case/" + name, Body: []byte(name)},
						{Name: fmt.Sprint("case/", writer, "-", i-2), Old: store.AnyVersion},
					},
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	busy, finished := context.WithCancel(t.Context())
	go func() {
		writing.Wait()
		finished()
	}()
	for busy.Err() == nil {
		st.OK(t, s.Purge(t.Context()))
	}
	_, err := local.Open(folder, false)
	st.Equal(t, "the store is still held", strings.Contains(fmt.Sprint(err), store.ErrInUse.Error()), true)
	st.OK(t, s.Close())

	s = open(t, folder)
	entries := st.Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))
	st.Equal(t, "entries", len(entries), writers*each)
	for _, entry := range entries {
		st.Equal(t, "found by ID", st.Must(s.Entry(t.Context(), store.Inquiries, entry.ID))(t) != nil, true)
	}
	st.Equal(t, "notes", len(st.NotesUnder(t, s, "x")), writers*each)
	st.Equal(t, "values", len(st.Collect(t, s.Values(t.Context(), "case/"))), writers*2)
}

// BenchmarkPurge reports the longest that a commit waited while a store of 200,000 checks and records was purged.
func BenchmarkPurge(b *testing.B) {
	const size = 200_000
	ctx, s := b.Context(), open(b, b.TempDir())
	st.Put(b, s, st.People(0, size)...)
	inquiry := func() store.LogEntry {
		return store.LogEntry{Log: store.Inquiries, ID: store.NewID(), Body: make([]byte, 1500)}
	}
	for range size / 1000 {
		var write store.Write
		for range 1000 {
			write.Entries = append(write.Entries, inquiry())
		}
		st.Must(s.Commit(ctx, write))(b)
	}
	var longest time.Duration
	for round := 0; b.Loop(); round++ {
		st.Must(s.Put(ctx, []record.Record{st.Person(round, size+round)}, false))(b)
		st.Must(s.Swap(ctx, "case/1", store.AnyVersion, nil))(b)
		purged := make(chan error, 1)
		go func() { purged <- s.Purge(ctx) }()
		for len(purged) == 0 {
			began := time.Now()
			st.Must(s.Commit(ctx, store.Write{Entries: []store.LogEntry{inquiry()}}))(b)
			longest = max(longest, time.Since(began))
		}
		st.OK(b, <-purged)
	}
	b.ReportMetric(float64(longest.Milliseconds()), "longest-commit-ms")
}
