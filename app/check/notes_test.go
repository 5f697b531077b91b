package check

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
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestTooManyNotesToReadAreAGap(t *testing.T) {
	own := recordtest.Record("source=B; record_id=1; name=Ada Quillfeather; dob=1981-03-14; phone=208-555-0143")
	joined := recordtest.Record("source=B; record_id=2; name=Bo Reed; dob=1970-05-06")
	for _, crowded := range []*record.Record{nil, own, joined} {
		ctx, s := caller.With(t.Context(), caller.Caller{User: "ines"}), memory.Store()
		st.Put(t, s, *own, *joined)
		matter := decision.Matter{Record: own.Ref(), Records: []record.Ref{joined.Ref()}}
		st.Must(decision.Make(ctx, s, decision.Request{Matter: matter, Ruling: answer.RuledSame}, nil))(t)
		var notes []store.Note
		for i := 0; crowded != nil && i < 2001; i++ {
			notes = append(notes, recall.DocketNote(fmt.Sprint("docket/", i), []keys.Key{recall.RecordKey(crowded.Ref())}))
		}
		st.Must(s.Commit(ctx, store.Write{Notes: notes}))(t)
		answers := st.Must(New(s, nil).Check(ctx, &Request{Applicants: []record.Applicant{{Identity: own.Identity}}}))(t)
		st.Equal(t, "a gap", answers[0].HasGap(answer.VelocityIncomplete), crowded != nil)
	}
}
