package ui

import (
	"errors"
	"path/filepath"
	"strconv"
	"testing"

	"namesake/app"
	"namesake/app/logs/chain"
	"namesake/matching/record"
	"namesake/ui/windowtest"
)

func TestTheTrailIsVerifiedAgainstACheckpoint(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.jsonl")
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("Who is asking")
	w.Press(keyOf("Review"))
	w.See("No case is waiting")
	w.Press("ctrl+u")
	w.See("Take a checkpoint")
	w.Type("k")
	w.See("holds no personal data")
	w.Press("ctrl+a")
	w.Type(path + "\n")
	w.See("Saved a checkpoint of", "A checkpoint of the audit trail")
	w.Type("v")
	w.See("slipped in")
	w.Press("Return")
	w.See("The audit trail is intact", "agrees with 1 checkpoint")
	w.Fits("a verified trail")
	w.Press("Escape")
	w.SeeNo("agrees with")

	kept, err := chain.ReadCheckpoints(path)
	must(t, err)
	kept[0].Span += 9
	must(t, kept[0].Save(path))
	w.Type("v")
	w.See("slipped in")
	w.Press("Return")
	w.See("not intact", "rolled back")
	w.Fits("a trail that was rolled back")
}

func TestANoteIsMaskedUntilRevealedAndABulkDeletionIsReadable(t *testing.T) {
	options := filledStore(t)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	var people []record.Record
	var refs []record.Ref
	for i := range 1000 {
		person := record.Record{Source: "BANK", ID: strconv.Itoa(i)}
		person.Emails = []string{person.ID + "@example.org"}
		people = append(people, person)
		refs = append(refs, person.Ref())
	}
	_, err = desk.Put(t.Context(), people)
	must(t, err)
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
