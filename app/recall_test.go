package app

import (
	"fmt"
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/casework/recall"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store"
	st "namesake/store/storetest"
)

func TestTooManyNotesToReadAreAGap(t *testing.T) {
	own := recordtest.Record("source=B; record_id=1; name=Ada Quillfeather; dob=1981-03-14; phone=208-555-0143")
	joined := recordtest.Record("source=B; record_id=2; name=Bo Reed; dob=1970-05-06")
	for _, crowded := range []*record.Record{nil, own, joined} {
		ctx, d := caller.With(t.Context(), caller.Caller{User: "ines"}), OpenMemory().(maskingDesk)
		st.Put(t, d.store, *own, *joined)
		matter := decision.Matter{Record: own.Ref(), Records: []record.Ref{joined.Ref()}}
		st.Must(d.Decide(ctx, decision.Request{Matter: matter, Ruling: answer.RuledSame}))(t)
		var notes []store.Note
		for i := 0; crowded != nil && i < 2001; i++ {
			notes = append(notes, recall.DocketNote(fmt.Sprint("docket/", i), []keys.Key{recall.RecordKey(crowded.Ref())}))
		}
		st.Must(d.store.Commit(ctx, store.Write{Notes: notes}))(t)
		answers := st.Must(d.Check(ctx, []record.Applicant{{Identity: own.Identity}}, CheckOptions{}))(t)
		st.Equal(t, "a gap", answers[0].HasGap(answer.VelocityIncomplete), crowded != nil)
	}
}
