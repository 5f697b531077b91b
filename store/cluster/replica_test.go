package cluster_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/local"
	"namesake/store/memory"
	"namesake/store/replica"
	st "namesake/store/storetest"
)

// pair is a store on a cluster and its replica. These tests are here to share a node.
type pair struct {
	*testing.T
	address, folder string
	source, copy    *store.Store
	follower        *replica.Follower
}

func newPair(t *testing.T, address string) *pair {
	p := &pair{T: t, address: address, folder: t.TempDir(), source: st.Open(t, connect(t, address))}
	p.restart()
	return p
}

// restart opens the replica as a new process would.
func (p *pair) restart() {
	if p.copy != nil {
		st.OK(p, p.copy.Close())
	}
	folder := st.Must(local.Open(p.folder, true))(p)
	backend := st.Must(replica.Make(p.Context(), folder, p.address, p.source.Manifest()))(p)
	p.copy, p.follower = st.Open(p, backend), st.Must(replica.Follow(p.Context(), backend, p.source))(p)
}

func (p *pair) sync() int { return st.Must(p.follower.Sync(p.Context()))(p) }

func (p *pair) inquiries(s *store.Store) []store.LogEntry {
	return st.Collect(p, s.Entries(p.Context(), store.Inquiries, store.Cursor{}))
}

func followsRandomWork(p *pair) {
	model := st.NewModel(4)
	for round := range 8 {
		for range 8 {
			model.Step(p, p.source)
		}
		p.sync()
		if round%3 == 0 {
			p.restart()
		}
		model.Check(p, p.copy)
	}
	st.Equal(p, "verify", st.Must(p.copy.Verify(p.Context(), false))(p).Sound(), true)
}

func resumesItsCopy(p *pair) {
	st.Put(p, p.source, st.People(0, 300)...)
	st.AwaitSettling(p, p.source)
	// Cancelling as the records are written leaves the notes and values to do.
	ctx, cancel := context.WithCancel(p.Context())
	p.follower.OnProgress = func(int, float64) { cancel() }
	_, err := p.follower.Sync(ctx)
	st.Equal(p, "interrupted", errors.Is(err, context.Canceled), true)
	p.restart()
	_, err = p.copy.Search(p.Context())
	st.Equal(p, "searching half a copy", err, replica.ErrIncomplete)

	st.Put(p, p.source, st.Person(1, 2))
	st.Delete(p, p.source, 2)
	st.AwaitSettling(p, p.source)
	st.Equal(p, "records written on resuming", p.sync(), 2)
	st.Equal(p, "changed during the copy", st.WithPhone(p, p.copy, 2), []string{"1"})
	st.Equal(p, "count", st.Must(p.copy.Count(p.Context()))(p), 299)
}

// copiesStraightAfterALoad changes a record that the copy has passed, while the load's own change is unsettled.
func copiesStraightAfterALoad(p *pair) {
	st.Put(p, p.source, st.Person(1, 1), st.Person(2, 1))
	change := sync.OnceFunc(func() { st.Put(p, p.source, st.Person(1, 2)) })
	p.follower.OnProgress = func(int, float64) { change() }
	st.Equal(p, "records written", p.sync(), 3)
	st.Equal(p, "changed during the copy", st.WithPhone(p, p.copy, 2), []string{"1"})
	st.AwaitSettling(p, p.source)
	st.Equal(p, "records written once settled", p.sync(), 0)
	st.Equal(p, "the other", st.WithPhone(p, p.copy, 1), []string{"2"})
}

func troubledWriters(p *pair) {
	p.sync()
	writer := connect(p.T, p.address)
	late := st.Open(p, writer)
	st.Put(p, p.source, st.Person(1, 1))
	p.sync()
	writer.SlowClock(settle / 4)
	st.Put(p, late, st.Person(2, 1))

	elsewhere := p.source.On(memory.New())
	st.Put(p, elsewhere, st.Person(3, 1))
	st.OK(p, writer.PutAndDie(p.Context(), st.Collect(p, elsewhere.Backend().Scan(p.Context(), store.Records))[0]))
	st.OK(p, writer.ClaimAndDie(p.Context(), st.Inquiry(late, "retried")))
	p.sync()
	time.Sleep(settle)
	p.sync()
	st.Equal(p, "records", st.WithPhone(p, p.copy, 1), []string{"1", "2", "3"})

	retry := store.Write{Entries: []store.LogEntry{st.Inquiry(late, "retried")}}
	receipt := st.Must(p.source.Commit(p.Context(), retry))(p)
	st.Equal(p, "the retry is a repeat", receipt.Repeated, []bool{false})
	st.AwaitSettling(p, p.source)
	p.sync()
	st.Equal(p, "inquiries", st.Bodies(p.inquiries(p.copy)), []string{"retried"})
}

// lateWrites has a record, a note and a value arrive after their changes, as they may from another data center.
func lateWrites(p *pair) {
	ctx := p.Context()
	p.sync()
	start := st.Must(p.source.Now(ctx))(p)
	writer := connect(p.T, p.address)
	defer func() { st.OK(p, writer.Close()) }()
	late := &cluster.LateWriter{Backend: writer}
	elsewhere := p.source.On(late)
	st.Put(p, elsewhere, st.Person(1, 1))
	st.Must(elsewhere.Commit(ctx, store.Write{
		Notes: []store.Note{st.Note("applied", "x")},
		Swaps: []store.Swap{{Name: "case/1", Body: []byte("open")}},
	}))(p)
	st.Equal(p, "records written too soon", p.sync(), 0)
	// A reader of the feed keeps the cursor of the last group that it was given.
	records := st.Collect(p, p.source.ChangedRecords(ctx, start))
	values := st.Collect(p, p.source.ChangedValues(ctx, start))

	st.OK(p, late.Arrive(ctx))
	st.AwaitSettling(p, p.source)
	st.Equal(p, "records written once settled", p.sync(), 1)
	st.Equal(p, "records", st.WithPhone(p, p.copy, 1), []string{"1"})
	st.Equal(p, "notes", st.NotesUnder(p, p.copy, "x"), []string{"applied"})
	st.Equal(p, "the value", string(st.Must(p.copy.Value(ctx, "case/1"))(p).Body), "open")

	records = st.Collect(p, p.source.ChangedRecords(ctx, records[len(records)-1].Cursor))
	st.Equal(p, "the feed of records, resumed", records[0].Things[0].ID, "1")
	values = st.Collect(p, p.source.ChangedValues(ctx, values[len(values)-1].Cursor))
	st.Equal(p, "the feed of values, resumed", values[len(values)-1].Things, []string{"case/1"})
}

func copiesAgain(p *pair) {
	commit := func(note store.Note, swaps ...store.Swap) {
		st.Must(p.source.Commit(p.Context(), store.Write{Notes: []store.Note{note}, Swaps: swaps}))(p)
	}
	st.Put(p, p.source, st.Person(1, 1), st.Person(2, 1))
	commit(st.Note("undone", "x"), store.Swap{Name: "list/old", Body: []byte("old")})
	p.sync()

	expired := st.Person(2, 1)
	expired.Expires = "2001-01-01"
	st.Put(p, p.source, expired, st.Person(3, 1))
	commit(store.Note{Topic: "test", Name: "undone"},
		store.Swap{Name: "list/old", Old: store.AnyVersion}, store.Swap{Name: "list/new", Body: []byte("new")})
	st.OK(p, p.source.Sweep(p.Context(), time.Now().Add(store.ChangeRetention+time.Minute)))
	st.Equal(p, "changes left", len(st.Collect(p, p.source.ChangedRecords(p.Context(), store.Cursor{}))), 0)
	time.Sleep(settle)
	p.sync()
	st.Equal(p, "records", st.WithPhone(p, p.copy, 1), []string{"1", "3"})
	st.Equal(p, "notes", st.NotesUnder(p, p.copy, "x"), []string{})
	wantValues := st.Collect(p, p.source.Values(p.Context(), "list/"))
	st.Equal(p, "values", st.Collect(p, p.copy.Values(p.Context(), "list/")), wantValues)
}

func sendsItsOutbox(p *pair) {
	p.sync()
	write := store.Write{
		Entries: []store.LogEntry{st.Inquiry(p.copy, "offline"), st.Inquiry(p.copy, "also sent directly")},
		Notes:   []store.Note{st.Note("applied", "x")},
		Swaps:   []store.Swap{{Name: "case/1", Body: []byte("offline")}, {Name: "case/2", Body: []byte("offline")}},
	}
	st.Must(p.copy.Commit(p.Context(), write))(p)
	direct := store.Write{Entries: write.Entries[1:], Swaps: []store.Swap{{Name: "case/2", Body: []byte("first")}}}
	st.Must(p.source.Commit(p.Context(), direct))(p)
	p.restart()
	again := st.Must(p.copy.Commit(p.Context(), store.Write{Entries: write.Entries[:1]}))(p)
	st.Equal(p, "repeated", again.Repeated, []bool{true})
	st.Equal(p, "waiting", st.Bodies(p.inquiries(p.copy)), []string{"offline", "also sent directly"})
	st.Equal(p, "unsent", st.Must(p.copy.Backend().(*replica.Backend).Unsent(p.Context()))(p), 2)
	st.Equal(p, "its own notes", st.NotesUnder(p, p.copy, "x"), []string{"applied"})

	p.sync()
	st.AwaitSettling(p, p.source)
	p.sync()
	st.Equal(p, "on the cluster", st.Bodies(p.inquiries(p.source)), []string{"also sent directly", "offline"})
	st.Equal(p, "back on the replica", p.inquiries(p.copy), p.inquiries(p.source))
	st.Equal(p, "unsent", st.Must(p.copy.Backend().(*replica.Backend).Unsent(p.Context()))(p), 0)
	st.Equal(p, "notes on the cluster", st.NotesUnder(p, p.source, "x"), []string{"applied"})
	cases := st.Collect(p, p.copy.Values(p.Context(), "case/"))
	st.Equal(p, "cases", cases, st.Collect(p, p.source.Values(p.Context(), "case/")))
	st.Equal(p, "the cluster's case stands", string(cases[1].Body), "first")
}

func refusesTheWrongThing(p *pair) {
	p.sync()
	_, err := p.copy.Put(p.Context(), st.People(0, 1), false)
	st.Equal(p, "a load", err, store.ErrReplica)
	_, err = p.copy.Swap(p.Context(), "case/1", store.AnyVersion, []byte("closed"))
	st.Equal(p, "a swap", err, store.ErrReplica)

	folder := st.Must(local.Open(p.TempDir(), true))(p)
	st.Open(p, folder)
	if _, err := replica.Make(p.Context(), folder, p.address, p.source.Manifest()); err == nil {
		p.Error("an ordinary store was made into a replica")
	}
	made := p.copy.Backend().(*replica.Backend).Backend
	if _, err := replica.Make(p.Context(), made, p.address, memory.Store().Manifest()); err == nil {
		p.Error("a replica was given to another cluster")
	}
}
