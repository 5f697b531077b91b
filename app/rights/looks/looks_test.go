package looks

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/purpose"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

func candidate(verdict answer.Verdict, id string) answer.Candidate {
	return answer.Candidate{Verdict: verdict, Records: []answer.Record{{Record: record.Record{Source: "B", ID: id}}}}
}

// logOldChecks logs checks as a release without purposes did, and returns the last one's ID.
func logOldChecks(t *testing.T, s *store.Store, count int) string {
	in := inquiry.Inquiry{Summary: inquiry.Summary{Kind: inquiry.Application, Bank: "First"}}
	in.Answer.Candidates = []answer.Candidate{
		candidate(answer.Match, "sure"), candidate(answer.Review, "maybe"), candidate(answer.Different, "other"),
	}
	var write store.Write
	for range count {
		write.Entries = append(write.Entries, in.Entry(store.NewID()))
	}
	st.Must(s.Commit(t.Context(), write))(t)
	return write.Entries[count-1].ID.String()
}

func seen(t *testing.T, s *store.Store, id string) []Look {
	st.OK(t, CatchUp(t.Context(), s))
	return st.Must(At(t.Context(), s, record.Ref{Source: "B", ID: id}))(t)
}

func TestWhatAnEarlierReleaseLoggedIsFoundForAYear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := memory.Store()
		id := logOldChecks(t, s, 1)
		time.Sleep(time.Hour)
		ctx := caller.With(t.Context(), caller.Caller{User: "ines"})
		st.OK(t, audit.RecordOn(ctx, s, id, audit.View, "The file of Ada"))
		describe := func(l Look) string { return l.Bank + " " + string(l.Purpose) + " " + string(l.Kind) }
		opened := " " + string(purpose.FraudInvestigation) + " opened"
		st.Equal(t, "a match", stored.Each(seen(t, s, "sure"), describe), []string{"First account_opening matched", opened})
		st.Equal(t, "a possible one", stored.Each(seen(t, s, "maybe"), describe),
			[]string{"First account_opening possible", opened})
		st.Equal(t, "someone else", len(seen(t, s, "other")), 0)
		time.Sleep(364 * 24 * time.Hour)
		st.Equal(t, "within the year", len(seen(t, s, "sure")), 2)
		time.Sleep(3 * 24 * time.Hour)
		st.Equal(t, "after it", len(seen(t, s, "sure")), 0)
	})
}

func TestNoEntryIsReadTwice(t *testing.T) {
	s := memory.Store()
	logOldChecks(t, s, entriesPerCommit+1)
	st.Equal(t, "looks", len(seen(t, s, "sure")), entriesPerCommit+1)
	logOldChecks(t, s, 1)
	read := 0
	count := func(context.Context, *store.Store, *store.LogEntry) ([]store.Note, error) {
		read++
		return nil, nil
	}
	st.OK(t, follow(t.Context(), s, store.Inquiries, count))
	st.Equal(t, "entries read", read, 1)
}
