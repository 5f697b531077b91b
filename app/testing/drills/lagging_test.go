//go:build drills

package drills

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/cluster/clustertest"
	"namesake/store/local"
	"namesake/store/replica"
	st "namesake/store/storetest"
)

// relaySlowly passes on each connection at about 200 kB a second. Nodes send small and large messages on separate
// connections, so a large write arrives after the small entry that reports it.
func relaySlowly(t *testing.T, from, to string) {
	listener := st.Must(net.Listen("tcp", from))(t)
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(near net.Conn) {
		defer func() { _ = near.Close() }()
		far, err := net.Dial("tcp", to)
		if err != nil {
			return
		}
		defer func() { _ = far.Close() }()
		go func() {
			_, _ = io.Copy(near, far)
			_ = near.Close()
		}()
		buffer := make([]byte, 4096)
		for err == nil {
			var n int
			n, err = near.Read(buffer)
			time.Sleep(time.Duration(n) * 5 * time.Microsecond)
			_, _ = far.Write(buffer[:n]) // a failure ends the copy above, and so the next read
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go pass(near)
		}
	}()
}

func TestALaggingDataCenter(t *testing.T) {
	ctx := t.Context()
	nodes := clustertest.New(t, 2)
	relay := "127.251" + nodes.Network[strings.LastIndex(nodes.Network, "."):]
	for node := 1; node <= 2; node++ {
		relaySlowly(t, fmt.Sprintf("%s.%d:7000", relay, node), fmt.Sprintf("%s.%d:7000", nodes.Network, node))
	}
	nodes.Start(t, "CLUSTER_CENTRES=2", "CLUSTER_RELAY="+relay)
	east := onCluster(t, nodes.Address(1, "drill"))
	time.Sleep(time.Second) // for the store's manifest to arrive
	west := onCluster(t, nodes.Address(2, "drill"))
	backend := st.Must(replica.Make(ctx, st.Must(local.Open(t.TempDir(), true))(t), "west", west.Manifest()))(t)
	copied, follower := st.Open(t, backend), st.Must(replica.Follow(ctx, backend, west))(t)
	st.Must(follower.Sync(ctx))(t)
	start := st.Must(west.Now(ctx))(t)

	large := strings.Repeat(rand.Text(), 8000) // a second's worth
	person, note := st.Person(1, 1), st.Note("applied", "x")
	person.Other, note.Body = []record.Column{{Name: "remarks", Value: large}}, []byte(large)
	// Each is followed while its change is there and its write is not, which is when it could be missed.
	follow := func(log store.Log, arrived func(*store.Store) bool) {
		hasChange := func() bool { return len(st.Collect(t, west.ChangeLog(ctx, log, start))) > 0 }
		await(t, string(log)+" had the change", hasChange)
		st.Must(follower.Sync(ctx))(t)
		st.Equal(t, "the write of "+string(log)+" arrived with its change", arrived(copied), false)
		await(t, "the other data center had the write", func() bool { return arrived(west) })
	}
	hasRecord := func(s *store.Store) bool { return len(st.WithPhone(t, s, 1)) == 1 }
	hasNote := func(s *store.Store) bool { return len(st.NotesUnder(t, s, "x")) == 1 }
	st.Put(t, east, person)
	follow(store.Records.Changes(), hasRecord)
	st.Must(east.Commit(ctx, store.Write{Notes: []store.Note{note}}))(t)
	follow(store.Notes.Changes(), hasNote)
	st.Must(east.Swap(ctx, "case/1", store.Absent, []byte(large[:len(large)/3])))(t)
	st.Must(follower.Sync(ctx))(t)

	await(t, "the replica had everything", func() bool {
		st.Must(follower.Sync(ctx))(t)
		return hasRecord(copied) && hasNote(copied) && st.Must(copied.Version(ctx, "case/1"))(t) != store.Absent
	})
}
