package cluster_test

import (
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
	return st.Must(cluster.Open(t.Context(), st.Must(cluster.ParseAddress(address))(t), cluster.Options{Create: true, Settle: settle}))(t)
}

// TestOneNode holds every test that one plain node can serve, since a node takes seconds to start.
func TestOneNode(t *testing.T) {
	nodes := clustertest.New(t, 1).Start(t)
	var keyspaces atomic.Int64
	keyspace := func() string { return nodes.Address(1, fmt.Sprint("test", keyspaces.Add(1))) }
	t.Run("conformance", func(t *testing.T) {
		st.Run(t, func(t *testing.T) store.Backend {
			t.Parallel()
			return connect(t, keyspace())
		})
	})
}
