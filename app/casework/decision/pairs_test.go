package decision_test

import (
	"testing"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

func TestTrainingHearsOnlyTheDecisionsThatStand(t *testing.T) {
	s, ctx := memory.Store(), caller.With(t.Context(), caller.Caller{User: "ines"})
	var records []record.Record
	lines := []string{
		"0; name=Robert Reed", "1; name=Bob Reed", "2; name=Jane Reed", "3; name=Robert Reed", "4; name=Robert Reed",
	}
	for _, line := range lines {
		records = append(records, *recordtest.Record("source=B; record_id=" + line))
	}
	st.Must(s.Put(ctx, records, false))(t)
	var made []string
	decide := func(other int, ruling answer.Ruling) {
		matter := decision.Matter{Record: records[0].Ref(), Records: []record.Ref{records[other].Ref()}}
		request := decision.Request{Matter: matter, Ruling: ruling, Seen: made}
		made = append(made, st.Must(decision.Make(ctx, s, request, nil))(t).ID)
	}
	decide(1, answer.RuledDifferent)
	decide(1, answer.RuledSame)
	decide(2, answer.RuledDifferent)
	decide(3, answer.RuledUnsure)
	decide(4, answer.RuledSame)
	st.Must(decision.Undo(ctx, s, made[4]))(t)
	same := map[bool]float64{}
	pairs := st.Must(decision.Pairs(ctx, s, names.Builtin()))(t)
	for _, pair := range pairs {
		same[pair.Comparison[compare.FirstName].Level == compare.Nickname] = pair.Same
	}
	st.Equal(t, "pairs, and whether Bob's and Jane's are the same",
		[]any{len(pairs), same[true], same[false]}, []any{2, 1.0, 0.0})
}
