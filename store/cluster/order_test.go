package cluster_test

import (
	"testing"
	"time"

	"namesake/matching/record"
	"namesake/store"
	st "namesake/store/storetest"
)

func laterWriteWins(t *testing.T, address string) {
	ctx := t.Context()
	ahead, behind := connect(t, address), connect(t, address)
	fast, slow := st.Open(t, ahead), st.Open(t, behind)
	ahead.SlowClock(-time.Minute)
	note := func(s *store.Store, body string) {
		written := st.Note("name", "x")
		written.Body = []byte(body)
		st.Must(s.Commit(ctx, store.Write{Notes: []store.Note{written}}))(t)
	}

	st.Put(t, fast, st.Person(1, 1), st.Person(2, 1), st.Person(3, 1))
	st.Delete(t, fast, 1)
	st.Must(slow.Put(ctx, []record.Record{st.Person(1, 1)}, true))(t)
	st.Delete(t, slow, 2)
	st.Put(t, slow, st.Person(3, 2))
	st.Equal(t, "restored, deleted and replaced", st.WithPhone(t, fast, 1), []string{"1"})
	st.Equal(t, "a load holds back only what is deleted", st.Put(t, fast, st.Person(1, 1), st.Person(2, 1)), 1)

	st.Equal(t, "stale postings", st.Must(slow.Verify(ctx, true))(t).StaleTerms, 2)
	st.Put(t, slow, st.Person(3, 1))
	st.Equal(t, "a posting written again after its repair", st.WithPhone(t, fast, 1), []string{"1", "3"})

	note(fast, "first")
	note(slow, "second")
	st.Equal(t, "a note replaced", st.NotesUnder(t, fast, "x"), []string{"second"})
	note(fast, "")
	note(slow, "third")
	st.Equal(t, "a note removed and written again", st.NotesUnder(t, fast, "x"), []string{"third"})
}

func swapWithLostAnswer(t *testing.T, address string) {
	ctx := t.Context()
	backend := connect(t, address)
	mine, theirs := st.Open(t, backend), st.Open(t, connect(t, address))
	replace := func() {
		value := st.Must(theirs.Value(ctx, "case/1"))(t)
		st.Must(theirs.Swap(ctx, value.Name, value.Version, append(value.Body, " theirs"...)))(t)
	}
	st.OK(t, backend.LoseAnswer("IF version", replace))
	st.Must(mine.Swap(ctx, "case/1", store.Absent, []byte("mine")))(t)
	st.Equal(t, "the value", string(st.Must(mine.Value(ctx, "case/1"))(t).Body), "mine theirs")

	st.OK(t, backend.LoseAnswer("IF version", func() {}))
	_, err := mine.Swap(ctx, "case/1", store.Absent, []byte("too late"))
	st.Equal(t, "a true conflict", err, store.ErrConflict)

	st.OK(t, backend.LoseAnswer("IF NOT EXISTS", func() {}))
	write := store.Write{Entries: []store.LogEntry{st.Inquiry(mine, "once")}}
	st.Equal(t, "a new entry is repeated", st.Must(mine.Commit(ctx, write))(t).Repeated, []bool{false})
	st.Equal(t, "an old one is", st.Must(mine.Commit(ctx, write))(t).Repeated, []bool{true})
}

func swapOfAWakingNode(t *testing.T, address string) {
	ctx := t.Context()
	backend := connect(t, address)
	s := st.Open(t, backend)
	version := st.Must(s.Swap(ctx, "token/1", store.Absent, []byte("granted")))(t)
	making := store.Replacement{Swap: store.Swap{Name: "token/1", Body: []byte("granted")}, New: version}
	st.Must(s.Swap(ctx, "token/1", version, nil))(t)
	st.OK(t, backend.SwapUnannounced(ctx, making))
	st.Equal(t, "the removed value", st.Must(s.Version(ctx, "token/1"))(t), store.Absent)
	st.Must(s.Swap(ctx, "token/1", store.Absent, []byte("granted again")))(t)
}
