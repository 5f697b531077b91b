package guess

import (
	"testing"

	"namesake/app/check/identify"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/record/recordtest"
	"namesake/matching/rules"
	st "namesake/store/storetest"
)

func TestWhoeverHasAFormsIDNumberIsATargetInAStoreOfAnySize(t *testing.T) {
	matcher := identify.New(st.Must(rules.Builtin(rules.Default))(t), nil)
	holder := group.NewReading(recordtest.Record("name=Gideon Ashcombe; document=5837204"))
	for document, want := range map[string]Aim{"5837204": Household, "9120446": Missed} {
		trace := new(identify.Trace)
		trace.Applicant = group.NewReading(recordtest.Record("name=Ann Voss; document=" + document))
		trace.Comparer = compare.Comparer{Names: matcher.Names(), Census: compare.Census{Records: 500_000_000}}
		c := holder.ComparedWith(&trace.Applicant.Read, &trace.Comparer)
		st.Equal(t, document, aimOf(matcher.Scorer(), trace, c), want)
	}
}
