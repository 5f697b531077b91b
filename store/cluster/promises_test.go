package cluster_test

import (
	"context"
	"slices"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	st "namesake/store/storetest"
)

// dyingWriter dies in each commit, before its one swap is made or just after.
type dyingWriter struct {
	*cluster.Backend
	afterSwap bool
}

func (w dyingWriter) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	return batch.Receipt(), w.SwapAndDie(ctx, batch.Swaps[0], w.afterSwap)
}

func eventsOfDeadWriters(p *pair) {
	ctx, backend := p.Context(), connect(p.T, p.address)
	defer func() { st.OK(p, backend.Close()) }()
	backend.SlowClock(time.Hour)
	early := p.source.On(dyingWriter{backend, false})
	st.Must(early.Swap(ctx, "case/1", store.Absent, []byte("never"), st.Event("not made")))(p)

	late := p.source.On(dyingWriter{p.source.Backend().(*cluster.Backend), true})
	first := st.Must(late.Swap(ctx, "case/1", store.Absent, []byte("open"), st.Event("1 opened")))(p)
	st.Must(late.Swap(ctx, "case/1", first, nil, st.Event("2 removed")))(p)
	st.Equal(p, "the removed value", st.Must(p.source.Value(ctx, "case/1"))(p), store.Value{Name: "case/1"})
	st.Must(late.Swap(ctx, "case/1", store.Absent, []byte("open"), st.Event("3 opened again")))(p)

	want := []string{"1 opened", "2 removed", "3 opened again"}
	p.sync()
	st.Equal(p, "promises left", st.Must(backend.PromisesHeld(ctx))(p), 0)
	st.Equal(p, "the cluster's events", st.Events(p, p.source), want)
	st.AwaitSettling(p, p.source)
	p.sync()
	st.Equal(p, "the replica's events", st.Events(p, p.copy), want)
}

func sendsEventsWithTheirSwaps(p *pair) {
	ctx := p.Context()
	p.sync()
	st.Must(p.copy.Swap(ctx, "case/1", store.Absent, []byte("here"), st.Event("lost")))(p)
	st.Must(p.copy.Commit(ctx, store.Write{Entries: []store.LogEntry{st.Event("viewed")}}))(p)
	st.Must(p.copy.Swap(ctx, "case/2", store.Absent, []byte("here"), st.Event("won")))(p)
	st.Equal(p, "events while offline", st.Events(p, p.copy), []string{"lost", "viewed", "won"})
	newest := st.Bodies(st.Collect(p, p.copy.Newest(ctx, store.Audit, store.End)))
	slices.Reverse(newest)
	st.Equal(p, "the same, read backward", newest, st.Events(p, p.copy))

	st.Must(p.source.Swap(ctx, "case/1", store.Absent, []byte("there")))(p)
	p.sync()
	st.AwaitSettling(p, p.source)
	p.sync()
	st.Equal(p, "the cluster's events", st.Events(p, p.source), []string{"viewed", "won"})
	st.Equal(p, "the replica's events", st.Events(p, p.copy), []string{"viewed", "won"})
}
