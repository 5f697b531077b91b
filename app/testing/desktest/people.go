package desktest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/onfile"
	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// ListPeople returns the people of a query, as a desk lists them.
func (b *Bench) ListPeople(desk *app.Desk, query people.Query) (all []register.Person) {
	b.Helper()
	var lines bytes.Buffer
	_, err := desk.WritePeople(b.investigator(), query, &lines)
	b.OK(err)
	for line := range bytes.Lines(lines.Bytes()) {
		var person register.Person
		b.OK(json.Unmarshal(line, &person))
		all = append(all, person)
	}
	return all
}

// Everyone returns each person's ID and records, as in "P1:a+b P2:c".
func (b *Bench) Everyone() string {
	b.Helper()
	var all []string
	for _, person := range b.ListPeople(b.Other, people.Query{}) {
		all = append(all, fmt.Sprint(person.ID, ":", recordIDs(person.Records)))
	}
	return strings.Join(all, " ")
}

func recordIDs(refs []record.Ref) string {
	var ids []string
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, "+")
}

func (b *Bench) leadsTo(id register.ID) register.ID {
	b.Helper()
	person, err := b.Desk.Person(b.investigator(), people.Lookup{ID: id})
	b.OK(err)
	return person.ID
}

const (
	maiden  = "; name=Odile Marchbanks; dob=1979-06-02; phone=208-555-0171"
	married = "; name=Odile Tennyson; tax_id=531-27-6408; email=odile@example.org"
	both    = "; name=Odile Marchbanks-Tennyson; dob=1979-06-02; tax_id=531-27-6408; phone=208-555-0171"
	nobody  = "; name=Hugo Brandreth; dob=1950-01-09"
)

func peopleKeepTheirIDs(b *Bench) {
	b.Load("m" + maiden)
	b.Is("one record", b.Everyone(), "P1:m")
	b.Load("a"+married, "b"+married, "m"+maiden+"; status=closed")
	b.Is("a reload, and someone new", b.Everyone(), "P1:m P2:a+b")

	b.Load("x" + both)
	b.Is("the older ID stands", b.Everyone(), "P1:a+b+m+x")
	b.Is("the other leads to it", b.leadsTo(2), "P1")

	b.Load("x" + nobody)
	b.Is("the larger part keeps it", b.Everyone(), "P1:a+b P3:m P4:x")
	b.Is("the merged ID follows its records", b.leadsTo(2), "P1")

	b.Load("y"+nobody+"; phone=208-555-0102", "z; name=Hugo Wren; phone=208-555-0188")
	b.Is("a record that joins", b.Everyone(), "P1:a+b P3:m P4:x+y P5:z")
	_, err := b.Desk.Delete(b.As("lou", ""), []record.Ref{Ref("m")})
	b.OK(err)
	b.Is("a person who has gone", b.Everyone(), "P1:a+b P4:x+y P5:z")
	b.Load("n; name=Ines Falk; dob=1990-02-03")
	b.Is("an ID is never used again", b.Everyone(), "P1:a+b P4:x+y P5:z P6:n")
	_, err = b.Desk.Person(b.investigator(), people.Lookup{ID: 7})
	b.Fails(err, register.ErrUnknown)
}

func peopleHonorDecisions(b *Bench) {
	b.Load("a"+maiden, "b"+maiden, "c"+married)
	b.Is("by the rules", b.Everyone(), "P1:a+b P2:c")
	since := b.lastCursor()

	same := b.Decide(dossier.Subject{Record: Ref("a")}, answer.RuledSame, Ref("c"))
	b.Is("ruled the same", b.Everyone(), "P1:a+b+c")
	page, err := b.Desk.Changes(b.investigator(), since)
	b.OK(err)
	last := page.Changes[len(page.Changes)-1]
	b.Is("the feed", fmt.Sprint(last.ID, " ", last.Person, " ", recordIDs(last.Affects)), "c P1 a+b")

	b.undo(same)
	b.Is("each has its own ID again", b.Everyone(), "P1:a+b P2:c")
	b.Decide(dossier.Subject{Record: Ref("a")}, answer.RuledDifferent, Ref("b"))
	b.Is("ruled different", b.Everyone(), "P1:a P2:c P3:b")
}

func (b *Bench) lastCursor() string {
	page, err := b.Desk.Changes(b.investigator(), "")
	b.OK(err)
	return page.Changes[len(page.Changes)-1].Cursor
}

func peopleSurviveARenaming(b *Bench) {
	b.Load("z; name=Hugo Wren")
	b.Everyone()
	b.Load("a"+maiden, "b"+maiden)
	b.Is("before", b.Everyone(), "P1:z P2:a+b")
	_, err := b.Desk.MoveSources(b.As("opal", ""), onfile.MoveRequest{From: []string{"B"}, Into: "C"})
	b.OK(err)
	b.Is("after", b.Everyone(), "P1:z P2:a+b")
	b.Is("under the new name", len(b.ListPeople(b.Desk, people.Query{Source: "c", Duplicates: true})), 1)
}

func peopleFromTwoDesks(b *Bench) {
	for round, name := range []string{"Hugo Wren", "Ines Falk", "Tobias Nakagawa", "Ada Voss"} {
		b.Load(fmt.Sprint("r", round, "; name=", name))
		var lists [2]bytes.Buffer
		var both errgroup.Group
		for i, desk := range []*app.Desk{b.Desk, b.Other} {
			both.Go(func() error {
				_, err := desk.WritePeople(b.investigator(), people.Query{}, &lists[i])
				return err
			})
		}
		b.OK(both.Wait())
		b.Is("what each desk listed", lists[0].String(), lists[1].String())
	}
	b.Is("everyone", b.Everyone(), "P1:r0 P2:r1 P3:r2 P4:r3")
}
