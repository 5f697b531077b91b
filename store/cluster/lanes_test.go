package cluster_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"namesake/store"
	st "namesake/store/storetest"
)

func cursorsOf(entries []store.LogEntry) (cursors []store.Cursor) {
	for _, entry := range entries {
		cursors = append(cursors, entry.Cursor())
	}
	return cursors
}

// logInLanes has enough entries that each lane takes more than its first page.
func logInLanes(t *testing.T, address string) {
	ctx, one, other := t.Context(), connect(t, address), connect(t, address)
	s := st.Open(t, one)
	st.Open(t, other)
	const count, log = 640, store.Decisions
	entries := make([]store.LogEntry, count)
	for i := range entries {
		entries[i] = store.LogEntry{Log: log, ID: store.NewID(), Body: fmt.Append(nil, i)}
	}
	st.Must(one.Commit(ctx, store.Batch{Entries: entries}))(t)
	st.Equal(t, "partitions", st.Must(one.LanesOf(ctx, log))(t) >= 4, true)
	again := st.Must(other.Commit(ctx, store.Batch{Entries: entries}))(t)
	st.Equal(t, "another desk's repeats that were taken for new", slices.Contains(again.Repeated, false), false)

	all := st.Collect(t, other.Read(ctx, log, store.Cursor{}, false))
	sortedBodies := func(of []store.LogEntry) []string { return slices.Sorted(slices.Values(st.Bodies(of))) }
	st.Equal(t, "each once", sortedBodies(all), sortedBodies(entries))
	for _, entry := range []store.LogEntry{entries[0], entries[20], entries[40], entries[60]} {
		st.Equal(t, "by ID", st.Must(other.Entry(ctx, log, entry.ID))(t).Body, entry.Body)
	}
	cursors := cursorsOf(all)
	st.Equal(t, "in order", slices.IsSortedFunc(cursors, store.Cursor.Compare), true)
	st.Equal(t, "from the middle", cursorsOf(st.Collect(t, other.Read(ctx, log, cursors[99], false))), cursors[100:])
	before := cursorsOf(st.Collect(t, other.Read(ctx, log, cursors[600], true)))
	slices.Reverse(before)
	st.Equal(t, "backward", before, cursors[:600])

	st.OK(t, other.Trim(ctx, log, store.Span{After: cursors[9], Through: cursors[199]}))
	left := cursorsOf(st.Collect(t, one.Read(ctx, log, store.Cursor{}, false)))
	st.Equal(t, "trimmed", left, slices.Concat(cursors[:10], cursors[200:]))
	st.Equal(t, "a trimmed entry is gone", st.Must(s.Entry(ctx, log, all[50].ID))(t) == nil, true)
}

func logAfterALull(t *testing.T, address string) {
	ctx, writer, reader := t.Context(), connect(t, address), connect(t, address)
	write := func(body string, ago time.Duration) {
		writer.SlowClock(ago)
		entry := store.LogEntry{Log: store.Decisions, ID: store.NewID(), Body: []byte(body)}
		st.Must(writer.Commit(ctx, store.Batch{Entries: []store.LogEntry{entry}}))(t)
	}
	read := func(from store.Cursor, backward bool) []store.LogEntry {
		return st.Collect(t, reader.Read(ctx, store.Decisions, from, backward))
	}
	write("first", 2*time.Hour)
	write("second", time.Hour)
	old := cursorsOf(read(store.Cursor{}, false))
	st.Equal(t, "a quiet log", len(read(old[1], false)), 0)
	write("third", 0)
	st.Equal(t, "after the lull", st.Bodies(read(old[1], false)), []string{"third"})
	st.Equal(t, "from before it", st.Bodies(read(old[0], false)), []string{"second", "third"})
	st.Equal(t, "backward", st.Bodies(read(store.End, true)), []string{"third", "second", "first"})
}
