//go:build drills

package drills

import (
	"strings"
	"testing"

	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

func TestStartingWithAnotherNumberOfNodes(t *testing.T) {
	nodes := clustertest.New(t, 2).Start(t)
	address := nodes.Address(1, "drill")
	st.Put(t, onCluster(t, address), st.People(0, 50)...)
	nodes.Stop(t)

	said, err := nodes.Script("start", "3")
	st.Equal(t, "more nodes are refused: "+said, err != nil && strings.Contains(said, "made with NODES=2"), true)
	said = st.Must(nodes.Script("start", "1"))(t)
	st.Equal(t, "fewer are made up: "+said, strings.Contains(said, "all are started"), true)
	s := onCluster(t, address)
	st.Put(t, s, st.People(50, 100)...)
	st.Equal(t, "records", st.Must(s.Count(t.Context()))(t), 100)
}
