package audit_test

import (
	"fmt"
	"testing"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestADeletionIsSummedUpAndLosesNoRecord(t *testing.T) {
	ctx, s := caller.With(t.Context(), caller.Product), memory.Store()
	records := []string{"First Bank, N.A./R1", "First Bank, N.A./Reed, Bo", "B/a/b"}
	for i := range 997 {
		records = append(records, fmt.Sprint("B/", 100000000+i))
	}
	st.OK(t, audit.Around(ctx, s, audit.Deletion(records), func() error { return nil }))
	st.OK(t, audit.Record(ctx, s, audit.Delete, "Removed watchlist Ours"))
	page := st.Must(audit.Read(ctx, s, audit.Query{Record: "B/100000500"}))(t)
	st.Equal(t, "events", len(page.Events), 1)
	st.Equal(t, "records", fmt.Sprintf("%q", page.Events[0].Records), fmt.Sprintf("%q", records))
	st.Equal(t, "detail", page.Events[0].Detail,
		"Deleted 1,000 records: First Bank, N.A./R1, First Bank, N.A./Reed, Bo, B/a/b and 997 more")
}

func TestWorkIsKnownToHaveFinishedFromAnyPage(t *testing.T) {
	ctx, s := caller.With(t.Context(), caller.Product), memory.Store()
	st.OK(t, audit.Around(ctx, s, audit.Event{Action: audit.Backup, Detail: "Copied"}, func() error {
		return audit.Record(ctx, s, audit.View, "Meanwhile")
	}))
	first := st.Must(audit.Read(ctx, s, audit.Query{Limit: 1}))(t)
	second := st.Must(audit.Read(ctx, s, audit.Query{Before: first.Next}))(t)
	st.Equal(t, "the pages", []any{first.Events[0].Detail, second.Events[0].Detail}, []any{"Meanwhile", "Copied"})
}
