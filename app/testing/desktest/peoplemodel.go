package desktest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// town invents records from so few values that names become common, phones crowded and addresses large, and stop being
// so, as records come and go.
type town struct {
	*Bench
	dice      *rand.Rand
	onFile    []string
	made      int
	decisions []string
}

// The town's size stays between 256 and 383, since a step in the store's size has everyone worked out again.
const townRecords = 320

func peopleEqualAfresh(b *Bench) { PeopleEqualAfresh(b, 1, 6) }

// PeopleEqualAfresh changes a store at random, and compares its people with those worked out afresh after each step.
func PeopleEqualAfresh(b *Bench, seed uint64, steps int) {
	t := &town{Bench: b, dice: rand.New(rand.NewPCG(seed, 21))}
	t.add(townRecords)
	for step := range steps {
		for range 1 + t.dice.IntN(3) {
			t.change()
		}
		kept := b.ListPeople([]*app.Desk{b.Desk, b.Other}[step%2], people.Query{})
		afresh := b.ListPeople(b.Desk, people.Query{Afresh: true})
		if onlyKept, onlyAfresh := differences(kept, afresh); len(onlyKept)+len(onlyAfresh) > 0 {
			b.Fatalf("seed %d, step %d: kept %v, afresh %v", seed, step, onlyKept, onlyAfresh)
		}
		for _, person := range kept {
			for _, merged := range person.Merged {
				b.Is("where a merged ID leads", b.leadsTo(merged), person.ID)
			}
		}
	}
}

func differences(kept, afresh []register.Person) (onlyKept, onlyAfresh []string) {
	for _, person := range kept {
		onlyKept = append(onlyKept, recordIDs(person.Records))
	}
	for _, person := range afresh {
		if place := slices.Index(onlyKept, recordIDs(person.Records)); place >= 0 {
			onlyKept = slices.Delete(onlyKept, place, place+1)
		} else {
			onlyAfresh = append(onlyAfresh, recordIDs(person.Records))
		}
	}
	return onlyKept, onlyAfresh
}

func (t *town) change() {
	some := 1 + t.dice.IntN(8)
	switch choice := t.dice.IntN(10); {
	case choice < 4:
		var lines []string
		for range some {
			lines = append(lines, t.anyID()+t.anyone())
		}
		t.Load(lines...)
	case choice < 7 && len(t.onFile) < townRecords:
		t.add(some)
	case choice < 7:
		t.remove(some)
	case choice < 9 || len(t.decisions) == 0:
		t.decide()
	default:
		// It may have lapsed or been overruled.
		_, _ = t.Desk.Undo(t.investigator(), t.decisions[t.dice.IntN(len(t.decisions))])
	}
}

func (t *town) anyID() string { return t.onFile[t.dice.IntN(len(t.onFile))] }

func (t *town) add(records int) {
	var lines []string
	for range records {
		t.made++
		t.onFile = append(t.onFile, fmt.Sprint("r", t.made))
		lines = append(lines, fmt.Sprint("r", t.made, t.anyone()))
	}
	t.Load(lines...)
}

func (t *town) remove(records int) {
	var refs []record.Ref
	for range records {
		id := t.anyID()
		t.onFile = slices.DeleteFunc(t.onFile, func(other string) bool { return other == id })
		refs = append(refs, Ref(id))
	}
	_, err := t.Desk.Delete(t.As("lou", ""), refs)
	t.OK(err)
}

func (t *town) decide() {
	subject, other, ruling := t.anyID(), t.anyID(), answer.RuledSame
	person, err := t.Desk.Person(t.investigator(), people.Lookup{Record: Ref(subject)})
	t.OK(err)
	if len(person.Records) > 1 && t.dice.IntN(2) == 0 {
		other, ruling = person.Records[t.dice.IntN(len(person.Records))].ID, answer.RuledDifferent
	}
	if other != subject {
		t.decisions = append(t.decisions, t.Decide(dossier.Subject{Record: Ref(subject)}, ruling, Ref(other)))
	}
}

// anyone returns one of a hundred people, with some of their details left out and some borrowed from everyone's.
func (t *town) anyone() string {
	given := []string{"Robert", "Bob", "Maria", "Marie", "Wei", "Tobias"}
	family := []string{"Quillon", "Garcia", "Nakagawa", "Okonkwo", "Lindqvist", "Smith", "Abernathy"}
	who := t.dice.IntN(100)
	details := []string{fmt.Sprintf("name=%s %s", given[who%len(given)], family[who%len(family)])}
	for _, detail := range []struct {
		percent int
		value   string
	}{
		{70, fmt.Sprintf("dob=%d-%02d-11", 1950+who%14*3, 1+who%4)},
		{30, fmt.Sprintf("tax_id=5%02d-%02d-%04d", who, 11+who%80, 1000+who*87)},
		{30, fmt.Sprintf("phone=208-555-%04d", 2000+t.dice.IntN(20)*37)},
		{20, fmt.Sprintf("email=p%d@example.org", who/2)},
	} {
		if t.dice.IntN(100) < detail.percent {
			details = append(details, detail.value)
		}
	}
	switch place := t.dice.IntN(100); {
	case place < 15:
		details = append(details, "address=1 Shelter Way, Boise ID 83702")
	case place < 50:
		details = append(details, fmt.Sprintf("address=%d Alder St, Boise ID 837%02d", 100+who/3*13, who%5))
	}
	return "; " + strings.Join(details, "; ")
}
