//go:build drills

package drills

import (
	"errors"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/matching/record"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// asInUse undoes the shortcuts that suit a node which is never killed.
const asInUse = "CLUSTER_JAVA_OPTIONS=-XX:TieredStopAtLevel=1"

func TestStoresAgreeOnAHundredThousand(t *testing.T) {
	storesAgree(t, clustertest.New(t, 1).Start(t, "CLUSTER_HEAP=2g", "CLUSTER_JAVA_OPTIONS=").Address(1, "drill"), 100_000)
}

func TestThreeNodes(t *testing.T) {
	nodes := clustertest.New(t, 3).Start(t, asInUse)
	options := at(t, nodes.Address(1, "drill"))
	st.Equal(t, "copies", st.Must(app.InitCluster(t.Context(), options, nil))(t).Copies, map[string]int{"dc1": 3})
	desk := open(t, options)
	st.Must(desk.Put(t.Context(), bobs("a")))(t)
	records, _ := invent(4000, 0)

	var loading errgroup.Group
	begun := make(chan struct{}, len(records))
	loading.Go(func() error {
		defer close(begun)
		for batch := range slices.Chunk(records, 1000) {
			begun <- struct{}{}
			if _, err := desk.Put(t.Context(), batch); err != nil {
				return err
			}
		}
		return nil
	})
	<-begun
	<-begun
	time.Sleep(500 * time.Millisecond)
	nodes.Kill(t, 1)
	st.OK(t, loading.Wait())
	nodes.Start(t)

	var checking errgroup.Group
	var slowest time.Duration
	warm := make(chan struct{})
	checking.Go(func() (err error) {
		defer close(warm)
		for i := 0; i < 40 && err == nil; i++ {
			if i == 10 {
				warm <- struct{}{}
			}
			began := time.Now()
			_, err = checkBob(t, desk)
			if i >= 10 {
				slowest = max(slowest, time.Since(began))
			}
		}
		return err
	})
	<-warm
	nodes.Kill(t, 2)
	st.OK(t, checking.Wait())
	t.Logf("the slowest check as a node was killed took %.1f s", slowest.Seconds())
	// Node 1 was down for much of the load, and is now one of only two.
	st.Equal(t, "after the kills",
		st.Must(desk.Verify(t.Context(), false))(t), onfile.Verification{Records: len(records) + 1})

	fails := func(when string) {
		began := time.Now()
		_, err := checkBob(t, desk)
		t.Logf("%s, after %.1f s: %v", when, time.Since(began).Seconds(), err)
		st.Equal(t, when+", a check fails as unreachable", errors.Is(err, app.ErrUnreachable), true)
	}
	nodes.Kill(t, 3)
	fails("with two down")
	nodes.Kill(t, 1)
	fails("with all down")
	nodes.Start(t)
	await(t, "the same desk answered again", func() bool { _, err := checkBob(t, desk); return err == nil })
}

func TestTwoDataCenters(t *testing.T) {
	nodes := clustertest.New(t, 2).Start(t, "CLUSTER_CENTRES=2")
	east := at(t, nodes.Address(1, "drill"))
	st.Equal(t, "copies", st.Must(app.InitCluster(t.Context(), east, nil))(t).Copies, map[string]int{"dc1": 1, "dc2": 1})
	st.Must(open(t, east).Put(t.Context(), bobs("a")))(t)

	west := open(t, app.StoreOptions{Location: nodes.Address(1, "drill") + "?dc=dc2", KeyFile: east.KeyFile})
	await(t, "the other centre had the record", func() bool { return st.Must(west.Status(t.Context()))(t).Records == 1 })
	nodes.Kill(t, 1)
	st.Must(checkBob(t, west))(t)
	st.Equal(t, "missing", st.Must(west.Delete(t.Context(), []record.Ref{{Source: "BANK", ID: "a"}}))(t), []record.Ref{})
}
