package ui

import (
	"errors"
	"testing"

	"namesake/app"
	"namesake/matching/record"
	st "namesake/store/storetest"
	"namesake/ui/windowtest"
)

func TestANoteIsMaskedUntilRevealedAndABulkDeletionIsReadable(t *testing.T) {
	options := filledStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	people := st.People(0, 1000)
	var refs []record.Ref
	for i := range people {
		refs = append(refs, people[i].Ref())
	}
	st.Must(desk.Put(t.Context(), people))(t)
	_, err = desk.Delete(t.Context(), refs)
	must(t, errors.Join(err, desk.Close()))

	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("Who is asking")
	w.Press(keyOf("Review"))
	w.See("No case is waiting")
	w.Press("ctrl+u")
	w.See("Deleted 1,000 records: BANK/0, BANK/1, BANK/2 and 997 more")
	w.Press("Down")
	w.See("Show all")
	w.Press("space")
	w.See("BANK/17")
	w.Press("Escape")
	w.SeeNo("BANK/17")
	w.Press("Escape")

	w.Press(keyOf("Check"))
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\n")
	w.See("HIGH RISK")
	w.Press("ctrl+r")
	w.See("What should they know?")
	w.Type("His wife is 412-66-9034\n")
	w.See("Referred")
	w.Press(keyOf("Review"))
	w.See("1 case")
	w.Press("Down")
	w.See("His wife is ***-**-9034")
	w.Type("r")
	w.See("His wife is 412-66-9034", "531-48-4417")
	w.SeeNo("Reveal tax ID")
	w.Press("ctrl+u")
	w.See("The numbers in the notes")
}
