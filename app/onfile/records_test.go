package onfile

import (
	"context"
	"testing"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// threeOnFile returns a store that holds BANK/0 to BANK/2, and a context in which to change it.
func threeOnFile(t *testing.T) (context.Context, *Records) {
	ctx, r := caller.With(t.Context(), caller.Product), &Records{Store: memory.Store(), TombstonesOf: bareTombstones}
	st.Must(r.Put(ctx, &PutRequest{Records: RowsOf(st.People(0, 3))}))(t)
	return ctx, r
}

func lastAudited(t *testing.T, r *Records) string {
	return st.Must(audit.Read(t.Context(), r.Store, audit.Query{}))(t).Events[0].Detail
}

func bareTombstones(_ context.Context, records []*record.Record) (deletions []store.Deletion, _ error) {
	for _, r := range records {
		deletions = append(deletions, store.Deletion{Ref: r.Ref()})
	}
	return deletions, nil
}

func TestADeletedRecordStaysDeletedUntilRestored(t *testing.T) {
	ctx, r := threeOnFile(t)
	st.Equal(t, "the load", lastAudited(t, r), "Loaded records: 3 from BANK")

	refs := []record.Ref{{Source: "BANK", ID: "1"}, {Source: "BANK", ID: "9"}}
	st.Equal(t, "missing", st.Must(r.Delete(ctx, refs))(t).Missing, refs[1:])
	st.Equal(t, "the deletion", lastAudited(t, r), "Deleted BANK/1")

	again := st.Must(r.Put(ctx, &PutRequest{Records: RowsOf(st.People(0, 3))}))(t)
	st.Equal(t, "held back", again.HeldBack, 1)
	st.Equal(t, "found after a load", st.WithPhone(t, r.Store, 1), []string{})

	st.Must(r.Put(ctx, &PutRequest{Records: RowsOf(st.People(1, 2)), PutOptions: PutOptions{Restore: true}}))(t)
	st.Equal(t, "found after a restore", st.WithPhone(t, r.Store, 1), []string{"1"})
	st.Equal(t, "the restore", lastAudited(t, r), "Loaded or restored records: 1 from BANK")
}

func TestARecordIsNamedWithOrWithoutItsSource(t *testing.T) {
	ctx, r := threeOnFile(t)
	for _, text := range []string{"2", "bank/2"} {
		st.Equal(t, text, st.Must(sources.RefsNamed(ctx, r.Store, text))(t)[0], record.Ref{Source: "BANK", ID: "2"})
	}
}
