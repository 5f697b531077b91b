package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/local"
	"namesake/store/replica"
	st "namesake/store/storetest"
)

// tablesOf returns the bytes of every cell that can be read in a keyspace.
func tablesOf(t *testing.T, address string) map[string][]byte {
	backend := connect(t, address)
	defer func() { st.OK(t, backend.Close()) }()
	tables := map[string][]byte{}
	for table, partition := range map[string]string{
		"records": "bucket", "postings": "bucket", "notes": "bucket", "note_postings": "bucket",
		"logs": "log, period", "listings": "listing", "named_values": "name",
	} {
		const parts, width = 128, 1 << 57 // each of which has fewer tombstones than the node's limit
		statement := fmt.Sprintf("SELECT * FROM %s WHERE token(%s) >= ? AND token(%[2]s) <= ?", table, partition)
		for part := range int64(parts) {
			first := (part - parts/2) * width
			for _, row := range st.Must(backend.Session().Query(statement, first, first+width-1).Iter().SliceMap())(t) {
				for _, cell := range row {
					tables[table] = fmt.Appendf(tables[table], "%s", cell)
				}
			}
		}
	}
	return tables
}

func rotationStoppedAnywhere(t *testing.T, address string) {
	st.RotationsStoppedAnywhere(t, 2,
		func() store.Backend { return connect(t, address) },
		func() map[string][]byte { return tablesOf(t, address) })
}

func openWith(t *testing.T, backend store.Backend, keyFile string) *store.Store {
	s := st.Must(store.Open(t.Context(), backend, store.Options{KeyFile: keyFile}))(t)
	t.Cleanup(func() { st.OK(t, s.Close()) })
	return s
}

func rotationStopsOtherDesks(t *testing.T, address string) {
	other, idle, keyFile := st.Open(t, connect(t, address)), st.Open(t, connect(t, address)), st.KeyFile(t)
	st.Put(t, idle, st.Person(0, 0))
	var acknowledged atomic.Int64
	stopped := make(chan error)
	go func() {
		for i := 1; ; i++ {
			_, err := other.Put(t.Context(), st.People(i, i+1), false)
			if err == nil {
				_, err = other.Commit(t.Context(), store.Write{Entries: []store.LogEntry{st.Inquiry(other, fmt.Sprint(i))}})
			}
			if err != nil {
				stopped <- err
				return
			}
			acknowledged.Store(int64(i))
		}
	}()
	st.Rotate(t, connect(t, address), keyFile)
	st.Equal(t, "the busy desk is stopped", errors.Is(<-stopped, store.ErrRotating), true)

	_, putting := idle.Put(t.Context(), st.People(0, 1), false)
	_, swapping := idle.Swap(t.Context(), "case/1", store.AnyVersion, []byte("late"))
	_, reading := idle.Count(t.Context())
	for _, err := range []error{putting, swapping, reading} {
		st.Equal(t, fmt.Sprint("the idle desk is refused: ", err), errors.Is(err, store.ErrRotated), true)
	}
	s := openWith(t, connect(t, address), keyFile)
	for i := range int(acknowledged.Load()) + 1 {
		st.Equal(t, "an acknowledged record", st.WithPhone(t, s, i), []string{fmt.Sprint(i)})
	}
	logged := st.Collect(t, s.Entries(t.Context(), store.Inquiries, store.Cursor{}))
	st.Equal(t, "every acknowledged entry", len(logged) >= int(acknowledged.Load()), true)
	st.Equal(t, "sound", st.Must(s.Verify(t.Context(), false))(t).Sound(), true)
}

// swapCatcher keeps the swaps that it is given, in place of making them.
type swapCatcher struct {
	store.Backend
	swaps []store.Replacement
}

func (c *swapCatcher) Commit(_ context.Context, batch store.Batch) (store.Receipt, error) {
	c.swaps = append(c.swaps, batch.Swaps...)
	return batch.Receipt(), nil
}

func rotationKeepsPromises(t *testing.T, address string) {
	backend, catcher, keyFile := connect(t, address), new(swapCatcher), st.KeyFile(t)
	s := st.Open(t, backend)
	for i, name := range []string{"made", "not made"} {
		event := store.LogEntry{Log: store.Audit, ID: store.NewID(), Body: []byte(name)}
		st.Must(s.On(catcher).Swap(t.Context(), "case/"+name, store.Absent, []byte(name), event))(t)
		st.OK(t, backend.SwapAndDie(t.Context(), catcher.swaps[i], name == "made"))
	}
	st.Rotate(t, connect(t, address), keyFile)
	backend = connect(t, address)
	events := st.Collect(t, openWith(t, backend, keyFile).Entries(t.Context(), store.Audit, store.Cursor{}))
	st.Equal(t, "events", st.Bodies(events), []string{"made", "rotated"})
	st.Equal(t, "promises", st.Must(backend.PromisesHeld(t.Context()))(t), 0)
}

func followsRotations(p *pair) {
	model, keyFile := st.NewModel(5), st.KeyFile(p)
	work := func() {
		for range 10 {
			model.Step(p, p.source)
		}
	}
	work()
	st.Must(p.source.Commit(p.Context(), store.Write{Notes: []store.Note{st.Note("withdrawn", "x")}}))(p)
	p.sync()
	name := "case/" + p.copy.IDOf("offline").String()
	event := store.LogEntry{Log: store.Notices, ID: store.NewID(), Body: []byte("opened")}
	removal := st.Note("withdrawn", "x")
	removal.Body = nil
	st.Must(p.copy.Commit(p.Context(), store.Write{
		Entries: []store.LogEntry{st.Inquiry(p.copy, "offline")},
		Notes:   []store.Note{st.Note("applied", "x"), removal},
		Swaps:   []store.Swap{{Name: name, Body: []byte("offline"), Entries: []store.LogEntry{event}}},
	}))(p)
	st.OK(p, p.copy.Close())
	for range 2 { // The replica misses both, and the changes before each.
		work()
		st.Rotate(p, connect(p.T, p.address), keyFile)
		p.source = openWith(p.T, connect(p.T, p.address), keyFile)
	}
	work()

	backend := st.Must(replica.Of(p.Context(), st.Must(local.Open(p.folder, false))(p)))(p)
	stopped, stop := context.WithCancel(p.Context())
	err := p.source.CarryOver(stopped, backend, func(float64) { stop() })
	st.Equal(p, "stopped", errors.Is(err, context.Canceled), true)
	st.OK(p, p.source.CarryOver(p.Context(), backend, func(float64) {}))
	p.copy, p.follower = openWith(p.T, backend, keyFile), st.Must(replica.Follow(p.Context(), backend, p.source))(p)
	st.Equal(p, "waiting", st.Bodies(p.inquiries(p.copy)), []string{"offline"})
	p.sync()
	st.AwaitSettling(p, p.source)
	p.sync()
	for _, s := range []*store.Store{p.source, p.copy} {
		model.Check(p, s)
		st.Equal(p, "inquiries", st.Bodies(p.inquiries(s)), []string{"offline"})
		notices := st.Collect(p, s.Entries(p.Context(), store.Notices, store.Cursor{}))
		st.Equal(p, "notices", st.Bodies(notices), []string{"opened"})
		st.Equal(p, "notes", st.NotesUnder(p, s, "x"), []string{"applied"})
		st.Equal(p, "the case", string(st.Must(s.Value(p.Context(), name))(p).Body), "offline")
	}
	st.Equal(p, "sound", st.Must(p.copy.Verify(p.Context(), false))(p).Sound(), true)
}

func stopsAfterARotation(p *pair) {
	p.sync()
	source := st.Open(p, connect(p.T, p.address))
	link := replica.StartLink(p.Context(), p.copy.Backend().(*replica.Backend), source, nil)
	defer func() { st.OK(p, link.Close()) }()
	st.Rotate(p, connect(p.T, p.address), st.KeyFile(p))
	for began := time.Now(); link.Trouble() == nil && time.Since(began) < time.Minute; {
		time.Sleep(10 * time.Millisecond)
	}
	_, searching := p.copy.Search(p.Context())
	_, logging := p.copy.Commit(p.Context(), store.Write{Entries: []store.LogEntry{st.Inquiry(p.copy, "late")}})
	for _, err := range []error{searching, logging} {
		st.Equal(p, fmt.Sprint("refused: ", err), errors.Is(err, store.ErrRotated), true)
	}
}
