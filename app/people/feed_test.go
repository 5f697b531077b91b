package people_test

import (
	"slices"
	"testing"

	"namesake/app/casework/dossier"
	"namesake/app/testing/desktest"
	"namesake/matching/answer"
	st "namesake/store/storetest"
)

const ada = "; name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"

// affected reads the feed on from a cursor, and returns the IDs that a record's last change affects.
func affected(b *desktest.Bench, since, id string) (ids []string) {
	for {
		page, err := b.Desk.Changes(b.As("lou", ""), since)
		b.OK(err)
		for _, change := range page.Changes {
			if change.ID == id {
				ids = nil
				for _, ref := range change.Affects {
					ids = append(ids, ref.ID)
				}
			}
		}
		since = page.Next
		if since == "" {
			return slices.Sorted(slices.Values(ids))
		}
	}
}

func TestTheFeedHonoursDecisions(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("a"+ada, "b"+ada, "c; name=Ada Voss; phone=208-555-0143")
	st.Equal(t, "by the rules", affected(b, "", "b"), []string{"a"})
	b.Decide(dossier.Subject{Record: desktest.Ref("a")}, answer.RuledSame, desktest.Ref("c"))
	st.Equal(t, "after a decision", affected(b, "", "b"), []string{"a", "c"})
}

func TestAPersonMetOnOnePageOfTheFeedIsNotTakenForGrantedAfterAChange(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("a" + ada)
	st.Must(b.Desk.Put(b.As("lou", ""), st.People(0, 3000)))(t)
	b.Load("b" + ada)
	first := st.Must(b.Desk.Changes(b.As("lou", ""), ""))(t)
	st.Equal(t, "more pages", first.Next != "", true)
	b.Load("c" + ada)
	st.Equal(t, "a later record", affected(b, first.Next, "c"), []string{"a", "b"})
}
