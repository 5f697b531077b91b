package register_test

import (
	"flag"
	"fmt"
	"testing"

	"namesake/app/people"
	"namesake/app/testing/desktest"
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
