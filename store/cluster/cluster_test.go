package cluster_test

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

const settle = 2 * time.Second

func connect(t *testing.T, address string) *cluster.Backend {
	t.Helper()
	options := cluster.Options{Create: true, Settle: settle}
	return st.Must(cluster.Open(t.Context(), st.Must(cluster.ParseAddress(address))(t), options))(t)
}

// TestOneNode holds every test that one plain node can serve, since a node takes seconds to start.
// It has Cassandra's default Paxos, where the node of package drills has the newer one.
func TestOneNode(t *testing.T) {
	nodes := clustertest.New(t, 1).Start(t, "CLUSTER_PAXOS=v1",
		fmt.Sprintf("CLUSTER_SETTINGS=tombstone_warn_threshold: %d\ntombstone_failure_threshold: %[1]d", tombstoneLimit))
	var keyspaces atomic.Int64
	keyspace := func() string { return nodes.Address(1, fmt.Sprint("test", keyspaces.Add(1))) }
	t.Run("conformance", func(t *testing.T) {
		st.Run(t, func(t *testing.T) store.Backend {
			t.Parallel()
			return connect(t, keyspace())
		})
	})
	t.Run("replicas", func(t *testing.T) {
		for name, test := range map[string]func(*pair){
			"follow random work":                     followsRandomWork,
			"resume a copy, and miss nothing in it":  resumesItsCopy,
			"copy straight after a load":             copiesStraightAfterALoad,
			"miss no change from a troubled writer":  troubledWriters,
			"miss no write that follows its change":  lateWrites,
			"copy again when the feed has moved on":  copiesAgain,
			"send what was written offline, once":    sendsItsOutbox,
			"get the events of writers that died":    eventsOfDeadWriters,
			"send an event only with its swap":       sendsEventsWithTheirSwaps,
			"follow rotations, with their outbox":    followsRotations,
			"stop answering after a rotation":        stopsAfterARotation,
			"refuse loads, and folders of any other": refusesTheWrongThing,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(newPair(t, keyspace()))
			})
		}
	})
	for name, test := range map[string]func(*testing.T, string){
		"the later write wins on any clock":       laterWriteWins,
		"a swap whose answer was lost":            swapWithLostAnswer,
		"a swap that a waking node repeats":       swapOfAWakingNode,
		"records are read past many tombstones":   recordsPastTombstones,
		"notes are read past many tombstones":     notesPastTombstones,
		"logs are read past many tombstones":      logsPastTombstones,
		"tokens are worked out as Cassandra does": tokensAgree,
		"a rotation that is stopped anywhere":     rotationStoppedAnywhere,
		"a rotation stops other desks":            rotationStopsOtherDesks,
		"a rotation keeps dead writers' events":   rotationKeepsPromises,
		"a log is spread over lanes":              logInLanes,
		"a log is read after a lull":              logAfterALull,
		"closing never waits":                     closingNeverWaits,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, keyspace())
		})
	}
	t.Run("mistakes in the address", func(t *testing.T) {
		_, err := cluster.Open(t.Context(), st.Must(cluster.ParseAddress(keyspace()))(t), cluster.Options{})
		st.Equal(t, "a mistyped keyspace is no store", errors.Is(err, store.ErrNoStore), true)
		_, err = cluster.Open(t.Context(), st.Must(cluster.ParseAddress(keyspace()+"?dc=mars"))(t), cluster.Options{})
		st.Equal(t, "a mistyped data center", err, `the cluster has no data center "mars", only dc1`)
		threeCopies := cluster.Options{Create: true, Copies: map[string]int{"dc1": 3}}
		_, err = cluster.Open(t.Context(), st.Must(cluster.ParseAddress(keyspace()))(t), threeCopies)
		st.Equal(t, "too many copies", err, "dc1 cannot hold 3 copies: it needs a node for each, and has 1")
	})
}
