package recent

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// unscannable is a back end whose logs can be read only by ID.
type unscannable struct{ store.Backend }

func (unscannable) Read(context.Context, store.Log, store.Cursor, bool) iter.Seq2[store.LogEntry, error] {
	return store.Fail[store.LogEntry](errors.New("a log was scanned"))
}

func logChecks(t testing.TB, s *store.Store, user string, times []time.Time) (ids []string) {
	var write store.Write
	for i, at := range times {
		id := store.NewID()
		in := &inquiry.Inquiry{Summary: inquiry.Summary{ID: id.String(), Officer: user}}
		in.Applicant.Names = []record.Name{{Full: fmt.Sprint("Bo Reed", i)}}
		write.Entries = append(write.Entries, in.Entry(id))
		write.Notes = append(write.Notes, Notes(caller.Caller{User: user}, at, false, [][]*inquiry.Inquiry{{in}})...)
		ids = append(ids, in.ID)
	}
	st.Must(s.Commit(t.Context(), write))(t)
	return ids
}

func TestALongListComesInOrderWithoutAScan(t *testing.T) {
	s := st.Open(t, unscannable{memory.New()})
	// The latest are crowded into a second, and the rest are ever further apart, back to 84 days.
	var times []time.Time
	for i, now := 0, time.Now(); i < 900; i++ {
		far := time.Duration(max(0, i-300))
		times = append(times, now.Add(-time.Duration(i)*time.Millisecond-far*far*20*time.Second))
	}
	want := logChecks(t, s, "olga", times)
	logChecks(t, s, "omar", times)
	ctx := caller.With(t.Context(), caller.Caller{User: "olga"})
	var got []string
	for query := (Query{Limit: 70}); ; {
		page := st.Must(List(ctx, s, query))(t)
		for _, c := range page.Checks {
			got = append(got, c.ID)
		}
		query.Before = page.Next
		if page.Next == "" {
			break
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the pages hold %d checks of %d, or are out of order", len(got), len(want))
	}
	oldest := st.Must(List(ctx, s, Query{Text: "reed899"}))(t).Checks
	if len(oldest) != 1 || oldest[0].ID != want[899] {
		t.Errorf("a search for the oldest found %v", oldest)
	}
}
