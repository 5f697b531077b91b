package replica

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/local"
	"namesake/store/memory"
	"namesake/store/stored"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

// Following a real cluster is tested in package cluster.

// open makes or opens the replica of a store in a folder. No cluster is ever asked.
func open(t *testing.T, folder string, source *store.Store) (*Backend, *store.Store) {
	t.Helper()
	backend := st.Must(Make(t.Context(), st.Must(local.Open(folder, true))(t), "source", source.Manifest()))(t)
	t.Cleanup(func() { st.OK(t, backend.Close()) })
	return backend, source.On(backend)
}

func inquiries(t *testing.T, s *store.Store) []store.LogEntry {
	t.Helper()
	return st.Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))
}

func TestAReplicaRefusesWhatOnlyItsClusterMayDo(t *testing.T) {
	backend, s := open(t, t.TempDir(), memory.Store())
	_, err := s.Search(t.Context())
	st.Equal(t, "a search before the first copy", err, ErrIncomplete)
	_, err = s.Put(t.Context(), st.People(0, 1), false)
	st.Equal(t, "a load", err, store.ErrReplica)
	version := st.Must(s.Swap(t.Context(), "case/1", store.Absent, []byte("open")))(t)
	_, err = s.Swap(t.Context(), "case/1", version, []byte("closed"))
	st.Equal(t, "replacing a value", err, store.ErrReplica)
	if _, err := Make(t.Context(), backend.Backend, "source", memory.Store().Manifest()); err == nil {
		t.Error("the replica was given to another store")
	}
}

func TestWritesWaitInTheOutboxAcrossARestart(t *testing.T) {
	ctx, folder, source := t.Context(), t.TempDir(), memory.Store()
	backend, s := open(t, folder, source)
	write := store.Write{
		Entries: []store.LogEntry{st.Inquiry(s, "asked")},
		Notes:   []store.Note{st.Note("applied", "key")},
		Swaps:   []store.Swap{{Name: "case/1", Body: []byte("open"), Entries: []store.LogEntry{st.Event("opened")}}},
	}
	st.Must(s.Commit(ctx, write))(t)
	st.OK(t, backend.Close())

	backend, s = open(t, folder, source)
	again := st.Must(s.Commit(ctx, store.Write{Entries: write.Entries}))(t)
	st.Equal(t, "repeated", again.Repeated, []bool{true})
	st.Equal(t, "unsent", st.Must(backend.Unsent(ctx))(t), 2)
	st.Equal(t, "inquiries", st.Bodies(inquiries(t, s)), []string{"asked"})
	st.Equal(t, "settled", inquiries(t, s)[0].Settled, false)
	st.Equal(t, "events", st.Events(t, s), []string{"opened"})

	// What waits is good on the source as it is.
	for _, waiting := range st.Collect(t, backend.Backend.Read(ctx, batchOutbox, store.Cursor{}, false)) {
		var outgoing stored.Outgoing
		st.OK(t, stored.Decode(waiting.Body, &outgoing))
		st.Must(source.Backend().Commit(ctx, *batchOf(&outgoing)))(t)
	}
	st.Equal(t, "the note", st.NotesUnder(t, source, "key"), []string{"applied"})
	st.Equal(t, "the value", st.Must(source.Value(ctx, "case/1"))(t), st.Must(s.Value(ctx, "case/1"))(t))
	st.Equal(t, "the swap's event", st.Events(t, source), []string{"opened"})
}

func TestAnEntryThatCameBackIsReadOnce(t *testing.T) {
	backend, s := open(t, t.TempDir(), memory.Store())
	write := store.Write{Entries: []store.LogEntry{st.Inquiry(s, "back"), st.Inquiry(s, "waiting")}}
	st.Must(s.Commit(t.Context(), write))(t)
	st.Must(s.On(backend.Backend).Commit(t.Context(), store.Write{Entries: write.Entries[:1]}))(t)

	read := inquiries(t, s)
	st.Equal(t, "oldest first", st.Bodies(read), []string{"back", "waiting"})
	st.Equal(t, "settled", []bool{read[0].Settled, read[1].Settled}, []bool{true, false})
	newest := st.Collect(t, s.Newest(t.Context(), store.Inquiries, store.End))
	st.Equal(t, "newest first", st.Bodies(newest), []string{"waiting", "back"})
}

func TestAStateComesBackAsItWasStored(t *testing.T) {
	synced := time.Date(2026, time.March, 14, 9, 30, 0, 0, time.UTC)
	want := State{
		Source: "source", Synced: synced, Copy: &Copy{Parts: 7, Again: true},
		Cursors: map[store.Log]store.Cursor{store.Audit: store.CursorAt(synced), batchOutbox: store.End},
	}
	got := st.Must(decodeState(stateSwap(&want).Body))(t)
	got.Synced = got.Synced.UTC()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := decodeState([]byte{0xff}); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("an unreadable state gives %v", err)
	}
}

func TestAnOutgoingBatchLosesNoField(t *testing.T) {
	want := storedtest.Full[stored.Outgoing]()
	// Keys, terms and IDs have a fixed length.
	for i := range want.Notes {
		want.Notes[i].Key = new(store.NewID())[:]
		want.Notes[i].Terms = stored.PackTerms([]store.Term{1, 1<<store.TermBits - 1})
	}
	for _, value := range want.Values {
		for i := range value.Entries {
			value.Entries[i].ID = new(store.NewID())[:]
		}
	}
	var read stored.Outgoing
	st.OK(t, stored.Decode(stored.Encode(&want), &read))
	if got := outgoingOf(batchOf(&read)); !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
