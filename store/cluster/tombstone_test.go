package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	st "namesake/store/storetest"
)

// tombstoneLimit stands in for Cassandra's 100,000 on the tests' node.
const tombstoneLimit = 100

// deadItems returns items that expired long ago, with keys that start with some bytes. Each becomes a tombstone.
func deadItems(count int, prefix ...byte) []store.Item {
	random := rand.NewChaCha8([32]byte{byte(count)})
	items := make([]store.Item, count)
	for i := range items {
		items[i] = store.Item{Sealed: []byte("gone"), Expires: 1}
		_, _ = random.Read(items[i].Key[:])
		copy(items[i].Key[:], prefix)
	}
	return items
}

func recordsPastTombstones(t *testing.T, address string) {
	ctx, backend := t.Context(), connect(t, address)
	s := st.Open(t, backend)
	st.Must(backend.Put(ctx, slices.Concat(deadItems(3*tombstoneLimit, 0, 0), deadItems(500)), false))(t)
	crowd, moved := st.People(0, 3*tombstoneLimit), st.People(3, 3*tombstoneLimit)
	for i := range crowd {
		crowd[i].Phones = crowd[0].Phones
	}
	st.Put(t, s, crowd...)
	st.Put(t, s, moved...)
	st.Equal(t, "stale postings", st.Must(s.Verify(ctx, true))(t).StaleTerms, len(moved))

	st.Equal(t, "found among removed postings", st.WithPhone(t, s, 0), []string{"0", "1", "2"})
	view := st.Must(backend.View(ctx, store.Records))(t)
	st.Equal(t, "size", view.Size(), len(crowd))
	st.Equal(t, "count", st.Must(s.Count(ctx))(t), len(crowd))
	st.Equal(t, "verified", st.Must(s.Verify(ctx, false))(t), store.Report{Records: len(crowd)})
}

func notesPastTombstones(t *testing.T, address string) {
	ctx, backend := t.Context(), connect(t, address)
	s := st.Open(t, backend)
	notes := make([]store.Note, 3*tombstoneLimit)
	for i := range notes {
		notes[i] = st.Note(fmt.Sprint(i), "x")
		if i >= 3 {
			notes[i].Expires = time.Now().Add(3 * time.Second)
		}
	}
	st.Must(s.Commit(ctx, store.Write{Notes: notes}))(t)
	st.Must(backend.Commit(ctx, store.Batch{Notes: deadItems(3*tombstoneLimit, 1, 2, 3, 4, 5, 6)}))(t)
	time.Sleep(4 * time.Second)

	st.Equal(t, "found among expired postings", st.NotesUnder(t, s, "x"), []string{"0", "1", "2"})
	scanned := slices.Concat(st.Collect(t, backend.Scan(ctx, store.Notes))...)
	st.Equal(t, "notes scanned", len(scanned), len(notes))
	st.Equal(t, "verified", st.Must(s.Verify(ctx, false))(t), store.Report{})
}

// logsPastTombstones relies on each change leaving the tombstone of its pending entry.
func logsPastTombstones(t *testing.T, address string) {
	ctx, backend := t.Context(), connect(t, address)
	s := st.Open(t, backend)
	const changes = 3 * tombstoneLimit
	for i := range changes {
		st.Must(s.Commit(ctx, store.Write{Notes: []store.Note{st.Note(fmt.Sprint(i), "x")}}))(t)
		st.OK(t, backend.Unlist(ctx, "names/case/", fmt.Sprint("case/", i)))
	}
	forward := st.Collect(t, backend.Read(ctx, store.Notes.Changes(), store.Cursor{}, false))
	st.Equal(t, "changes", len(forward), changes)

	st.OK(t, backend.DeleteEntries(ctx, forward[1:changes-1]))
	cursors := func(from store.Cursor, backward bool) (all []store.Cursor) {
		for _, entry := range st.Collect(t, backend.Read(ctx, store.Notes.Changes(), from, backward)) {
			all = append(all, entry.Cursor())
		}
		return all
	}
	first, last := forward[0].Cursor(), forward[changes-1].Cursor()
	st.Equal(t, "read forward", cursors(store.Cursor{}, false), []store.Cursor{first, last})
	st.Equal(t, "read backward", cursors(store.End, true), []store.Cursor{last, first})

	st.Must(s.Swap(ctx, "case/open", store.Absent, []byte("open")))(t)
	st.Equal(t, "values", len(st.Collect(t, s.Values(ctx, "case/"))), 1)
}

func tokensAgree(t *testing.T, address string) {
	backend := connect(t, address)
	st.Open(t, backend)
	for _, bucket := range []int64{0, 1, 0x80, 0xfff, 0x7f80ff0081, 1<<48 - 1} {
		var token int64
		st.OK(t, backend.Session().Query("INSERT INTO notes (bucket, key) VALUES (?, 0x00)", bucket).Exec())
		st.OK(t, backend.Session().Query("SELECT token(bucket) FROM notes WHERE bucket = ?", bucket).Scan(&token))
		st.Equal(t, fmt.Sprint("the token of ", bucket), cluster.TokenOf(bucket), token)
	}
}
