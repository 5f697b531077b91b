package decision

import (
	"errors"
	"testing"

	"namesake/app/casework/recall"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestADocketNamedUnderAnEarlierNormaliserIsStillTheApplicants(t *testing.T) {
	ctx, s := caller.With(t.Context(), caller.Caller{User: "ines"}), memory.Store()
	ada := recordtest.Record("source=B; record_id=1; name=Ada Quillfeather; dob=1981-03-14")
	st.Put(t, s, *ada)
	id, applicant := store.NewID(), record.Applicant{Identity: ada.Identity}
	in := inquiry.Inquiry{Detail: inquiry.Detail{Applicant: applicant}}
	matter := Matter{Inquiry: id.String(), Records: []record.Ref{ada.Ref()}}

	name := store.NewID().String()
	ruled := answer.DecisionSummary{ID: name + "-1", Ruling: answer.RuledSame}
	earlier := Decision{DecisionSummary: ruled, Matter: matter, State: Standing}
	old := docket{name: docketSpace + name, Applicant: &applicant}
	old.Decisions = []filed{{Decision: earlier, Identities: []record.Identity{ada.Identity}}}
	st.Must(s.Swap(ctx, old.name, store.Absent, old.encode()))(t)
	note := recall.DocketNote(old.name, old.keys())
	st.Must(s.Commit(ctx, store.Write{Entries: []store.LogEntry{in.Entry(id)}, Notes: []store.Note{note}}))(t)

	request := Request{Matter: matter, Ruling: answer.RuledDifferent}
	if _, err := Make(ctx, s, request, nil); !errors.Is(err, store.ErrConflict) {
		t.Errorf("overruling a decision unseen gave %v", err)
	}
	request.Seen = []string{earlier.ID}
	st.Equal(t, "the next decision's ID", st.Must(Make(ctx, s, request, nil))(t).ID, name+"-2")
}
