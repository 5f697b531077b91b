//go:build drills

package drills

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/onfile"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// timings gathers how long things took, by what they were.
type timings map[string][]time.Duration

func (all timings) measure(what string, work func()) {
	began := time.Now()
	work()
	all[what] = append(all[what], time.Since(began))
}

func (all timings) log(t *testing.T, when string) {
	t.Helper()
	for _, what := range slices.Sorted(maps.Keys(all)) {
		times := slices.Sorted(slices.Values(all[what]))
		at := func(percent int) int64 { return times[(len(times)*percent+99)/100-1].Milliseconds() }
		t.Logf("%s, %s: median %d ms, 99th percentile %d ms, slowest %d ms, of %d",
			when, what, at(50), at(99), at(100), len(times))
	}
}

// TestAPausedNode pauses each node in turn, for less time than the others take to give it up.
func TestAPausedNode(t *testing.T) {
	for _, paxos := range []string{"v1", "v2"} {
		t.Run("Paxos "+paxos, func(t *testing.T) { pausedInTurn(t, clustertest.New(t, 3).Start(t, "CLUSTER_PAXOS="+paxos)) })
	}
}

func pausedInTurn(t *testing.T, nodes *clustertest.Nodes) {
	options := at(t, nodes.AddressOfAll("drill"))
	service := open(t, options)
	records, applicants := invent(3000, 400)
	st.Must(service.Put(t.Context(), append(records, bobs("a")...)))(t)
	st.Must(service.FinishLoad(t.Context(), onfile.Ending{}))(t)
	counters := onCluster(t, nodes.AddressOfAll("counters"))
	sample := applicants[:20]
	want := findings(t, service, sample)
	check := func(desk *app.Desk) {
		st.Must(desk.Check(t.Context(), applicants[len(applicants)-1:], check.Options{}))(t)
		applicants = applicants[:len(applicants)-1]
	}
	work := func(all timings) {
		for range 8 {
			for range 5 {
				all.measure("a running desk's check", func() { check(service) })
			}
			all.measure("opening, a check and closing", func() {
				desk := st.Must(app.Open(t.Context(), options))(t)
				check(desk)
				st.OK(t, desk.Close())
			})
		}
	}
	work(timings{}) // a node's first requests are slow, and it takes five seconds to act on a new table's options
	healthy, paused := timings{}, timings{}
	work(healthy)
	healthy.log(t, "with every node")

	for node := 1; node <= 3; node++ {
		earlier := st.Must(app.Open(t.Context(), options))(t)
		nodes.Pause(t, node)
		work(paused)
		paused.measure("closing a desk that was open before", func() { st.OK(t, earlier.Close()) })
		paused.measure("status", func() { st.Must(service.Status(t.Context()))(t) })
		id := fmt.Sprint("paused", node)
		paused.measure("storing a record", func() { st.Must(service.Put(t.Context(), bobs(id)))(t) })
		paused.measure("deleting a record", func() {
			st.Must(service.Delete(t.Context(), []record.Ref{{Source: "BANK", ID: id}}))(t)
		})
		st.Equal(t, "answers", findings(t, service, sample), want)
		nodes.Resume(t, node)
	}
	for node := 1; node <= 3; node++ {
		swapsThroughAPause(t, nodes, node, counters)
	}
	paused.log(t, "with a node paused")
	found := st.Must(service.Verify(t.Context(), false))(t)
	st.Equal(t, "records and wrong keys at the end", []int{found.Records, found.WrongKeys()}, []int{len(records) + 1, 0})
}

// onCluster opens a store with no desk.
func onCluster(t *testing.T, address string) *store.Store {
	parsed := st.Must(cluster.ParseAddress(address))(t)
	return st.Open(t, st.Must(cluster.Open(t.Context(), parsed, cluster.Options{Create: true}))(t))
}

// swapsThroughAPause pauses a node amid conditional writes. A false conflict would have a value count too high.
func swapsThroughAPause(t *testing.T, nodes *clustertest.Nodes, node int, s *store.Store) {
	const writers, each = 4, 15
	ctx := t.Context()
	name := func(writer int) string { return fmt.Sprintf("counter/%d-%d", node, writer/2) } // two share each
	increase := func(name string) error {
		for {
			value, err := s.Value(ctx, name)
			if err == nil {
				_, err = s.Swap(ctx, name, value.Version, append(value.Body, 'x'))
			}
			if !errors.Is(err, store.ErrConflict) {
				return err
			}
		}
	}
	var writing errgroup.Group
	for writer := range writers {
		writing.Go(func() error {
			for i := range each {
				receipt, err := s.Commit(ctx, store.Write{Entries: []store.LogEntry{st.Inquiry(s, fmt.Sprint(node, writer, i))}})
				if err == nil && receipt.Repeated[0] {
					err = errors.New("a new entry was called a repeat")
				}
				if err := errors.Join(err, increase(name(writer))); err != nil {
					return err
				}
			}
			return nil
		})
	}
	time.Sleep(200 * time.Millisecond)
	nodes.Pause(t, node)
	st.OK(t, writing.Wait())
	nodes.Resume(t, node)
	time.Sleep(time.Second) // for the node to act on what it was sent
	for writer := range writers {
		st.Equal(t, "increases", len(st.Must(s.Value(ctx, name(writer)))(t).Body), 2*each)
	}
}

// TestALongPause runs what reads everything, and makes a keyspace, before and after the others give a node up.
func TestALongPause(t *testing.T) {
	nodes := clustertest.New(t, 3).Start(t)
	options := at(t, nodes.AddressOfAll("drill"))
	desk := open(t, options)
	records, _ := invent(1000, 0)
	st.Must(desk.Put(t.Context(), append(records, bobs("a")...)))(t)
	st.Must(desk.FinishLoad(t.Context(), onfile.Ending{}))(t)
	time.Sleep(5 * time.Second) // for the nodes to act on the new tables' options
	s := onCluster(t, nodes.AddressOfAll("plain"))
	st.Put(t, s, st.People(0, 500)...)

	nodes.Pause(t, 1)
	all := timings{}
	all.measure("counting", func() { st.Equal(t, "count", st.Must(s.Count(t.Context()))(t), 500) })
	all.measure("init", func() { st.Must(app.InitCluster(t.Context(), at(t, nodes.AddressOfAll("another")), nil))(t) })
	all.measure("verify", func() { st.Equal(t, "records", st.Must(desk.Verify(t.Context(), false))(t).Records, 1001) })
	all.measure("sync", func() {
		withReplica := app.StoreOptions{Location: options.Location, KeyFile: options.KeyFile, Replica: t.TempDir()}
		st.Must(app.Sync(t.Context(), withReplica, nil))(t)
	})
	all.measure("a check", func() { st.Must(checkBob(t, desk))(t) })
	all.measure("a check from a new desk", func() { st.Must(checkBob(t, open(t, options)))(t) })
	all.log(t, "with a node paused")
}
