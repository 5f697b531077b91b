package inquiry

import (
	"reflect"
	"testing"

	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/stored/storedtest"
	st "namesake/store/storetest"
)

func TestEveryFieldOfAnInquiryIsKept(t *testing.T) {
	id, in := store.NewID(), storedtest.Full[Inquiry]()
	// The answer's own fields are tested with package stored.
	in.Answer = answer.Answer{
		InquiryID: id.String(), CaseID: in.Case, Verdict: in.Verdict, Risk: in.Risk, Timings: in.Timings,
		Flags: []answer.Flag{{Code: "freeze"}}, Candidates: []answer.Candidate{}, Gaps: []answer.Gap{},
	}
	in.ID, in.Flags, in.AsOf = id.String(), []string{"freeze"}, in.AsOf.UTC()
	entry := in.Entry(id)
	entry.Recorded = in.Recorded
	if read := st.Must(Of(&entry))(t); !reflect.DeepEqual(read, &in) {
		t.Errorf("got %+v, want %+v", read, &in)
	}
	st.Equal(t, "the summary", st.Must(SummaryOf(&entry))(t), in.Summary)
}
