//go:build drills

package drills

import (
	"fmt"
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// TestSkewedClocks keeps within two seconds, past which Cassandra's nodes drop one another's writes as too old.
func TestSkewedClocks(t *testing.T) {
	ctx := t.Context()
	nodes := clustertest.New(t, 2).Start(t, "CLUSTER_CLOCKS=+0 +1.5")
	// A desk asks the time of either node, and keeps it for a while.
	var slow, fast *store.Store
	await(t, "there was a desk on each clock", func() bool {
		s := onCluster(t, nodes.AddressOfAll("drill"))
		const settling = 10 * time.Second
		if time.Until(st.Must(s.Now(ctx))(t).Time())+settling > time.Second {
			fast = s
		} else {
			slow = s
		}
		return slow != nil && fast != nil
	})
	for round := range 20 {
		first, second := fast, slow
		if round%2 == 1 {
			first, second = slow, fast
		}
		st.Put(t, first, st.Person(round, round))
		st.Delete(t, second, round)
		st.Equal(t, "deleted", st.WithPhone(t, first, round), []string{})
		st.Must(first.Put(ctx, []record.Record{st.Person(round, round)}, true))(t)
		st.Equal(t, "restored", st.WithPhone(t, second, round), []string{fmt.Sprint(round)})
		st.Put(t, second, st.Person(round, 100+round))
		st.Equal(t, "replaced", st.WithPhone(t, first, 100+round), []string{fmt.Sprint(round)})

		for i, s := range []*store.Store{first, second} {
			note := st.Note("ruling", "x")
			note.Body = fmt.Append(nil, round, i)
			st.Must(s.Commit(ctx, store.Write{Notes: []store.Note{note}}))(t)
			st.Equal(t, "the note", st.NotesUnder(t, s, "x"), []string{string(note.Body)})
			st.Must(s.Swap(ctx, "case/1", store.AnyVersion, note.Body))(t)
			st.Equal(t, "the value", st.Must(s.Value(ctx, "case/1"))(t).Body, note.Body)
		}
	}
}
