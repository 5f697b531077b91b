package register_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/logs/retention"
	"namesake/app/people"
	"namesake/app/serve/access"
	"namesake/app/testing/desktest"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

var seeds = flag.Uint64("seeds", 2, "how many towns to change at random")

func TestPeopleKeptUpToDateEqualThoseAfresh(t *testing.T) {
	for seed := range *seeds {
		desktest.PeopleEqualAfresh(desktest.InMemory(t), 100+seed, 20)
	}
}

func TestACustomerWithThousandsOfAccountsIsOnePerson(t *testing.T) {
	b := desktest.InMemory(t)
	const home = "; dob=1961-08-19; tax_id=531-27-6408; address=4 Elm St, Boise ID 83702; phone=208-555-0143"
	lines := []string{"bob; name=Bob Quillfeather" + home, "wife; name=Ada Quillfeather; address=4 Elm St, Boise ID 83702"}
	for i := range 3000 {
		lines = append(lines, fmt.Sprint(i, "; name=Robert Quillfeather", home))
	}
	b.Load(lines...)
	all := b.ListPeople(b.Desk, people.Query{})
	b.Is("people", len(all), 2)
	b.Is("his records", len(all[0].Records), 3001)
}

func TestTwinsAndAFatherAreApartAndAThinRecordJoinsNone(t *testing.T) {
	b := desktest.InMemory(t)
	const home = "; address=4 Elm St, Boise ID 83702; phone=208-555-0143"
	b.Load(
		"dad; name=Jordan Voss Sr; dob=1958-02-11; tax_id=402-61-7730"+home,
		"jay; name=Jayden Voss; dob=1988-07-30; tax_id=531-27-6408"+home,
		"jor; name=Jordan Voss Jr; dob=1988-07-30; tax_id=531-27-6409"+home,
		"thin; name=J Voss"+home,
	)
	b.Is("people", b.Everyone(), "P1:dad P2:jay P3:jor P4:thin")
}

func TestAWeightedSumGroupsPeopleToo(t *testing.T) {
	b := desktest.InMemory(t)
	const ada = "; name=Ada Quillfeather; dob=1981-03-14; tax_id=531-27-6408"
	b.Load("a"+ada, "b"+ada, "c; name=Hugo Wren; dob=1950-01-09")
	b.Is("by evidence", b.Everyone(), "P1:a+b P2:c")
	b.OK(b.Desk.UseRules(b.As("opal", ""), "classic"))
	b.Is("by a weighted sum", b.Everyone(), "P1:a+b P2:c")
}

// The bridge shares a birth date and phone with one of the others, and a tax ID with the other.
const (
	maiden  = "; name=Odile Marchbanks; dob=1979-06-02; phone=208-555-0171"
	married = "; name=Odile Tennyson; tax_id=531-27-6408; email=odile@example.org"
	bridge  = "; name=Odile Marchbanks-Tennyson; dob=1979-06-02; tax_id=531-27-6408; phone=208-555-0171"
)

func TestPeoplePartWhenTheRecordThatJoinedThemExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		b.Load("a"+maiden, "b"+married, "x"+bridge+"; expires="+time.Now().AddDate(0, 0, 3).Format(time.DateOnly))
		b.Is("while it is on file", b.Everyone(), "P1:a+b+x")
		time.Sleep(5 * 24 * time.Hour)
		b.Is("after it has expired", b.Everyone(), "P1:a P2:b")
	})
}

func TestPeopleAreRightAfterTheFeedHasMovedOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := desktest.InMemory(t)
		b.Load("m" + maiden)
		b.Is("at first", b.Everyone(), "P1:m")
		b.Load("a"+married, "b"+maiden)
		for range 30 {
			time.Sleep(24 * time.Hour)
			_, err := b.Desk.Tidy(b.As("opal", ""), retention.Options{})
			b.OK(err)
		}
		b.Is("a month later", b.Everyone(), "P1:b+m P2:a")
	})
}

func TestALoaderSeesNoJoinThatRestsOnARivalsRecord(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("a"+maiden, "b"+married)
	_, err := b.Desk.Put(b.As("lou", ""), []record.Record{*recordtest.Record("source=RIVAL; record_id=x" + bridge)})
	b.OK(err)
	b.Is("for an investigator", b.Everyone(), "P1:a+b+x")

	loader := access.With(t.Context(), &access.Grant{Role: access.Loader, Caller: caller.Caller{User: "lou", Bank: "B"}})
	var lines strings.Builder
	_, err = b.Desk.WritePeople(loader, people.Query{}, &lines)
	b.OK(err)
	b.Is("for a loader", lines.String(),
		`{"records":[{"source":"B","record_id":"a"}]}`+"\n"+`{"records":[{"source":"B","record_id":"b"}]}`+"\n")
	page, err := b.Desk.Changes(loader, "")
	b.OK(err)
	for _, change := range page.Changes {
		b.Is("its ID and others in the feed", fmt.Sprint(change.Person, change.Affects), " []")
	}
}
