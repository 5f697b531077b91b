package cli

import (
	"os"
	"testing"

	st "namesake/store/storetest"
)

func withDuplicates(t *testing.T) {
	t.Helper()
	inScratch(t)
	writeFile(t, "bank.csv", `source,record_id,name,dob,ssn,phone,status
HOME,007,Odile Marchbanks,1979-06-02,531-27-6408,208-555-0171,open
HOME,=8,Odile Marchbanks,1979-06-02,531-27-6408,,closed
HOME,9,Hugo Wren,1950-01-09,,,open
RIVAL,r1,Odile R Marchbanks,1979-06-02,531-27-6408,208-555-0199,open
`)
	run(t, "load", "bank.csv").exits(exitDone)
}

func TestPeopleAreListedAndFoundByID(t *testing.T) {
	withDuplicates(t)
	run(t, "people").exits(exitDone).prints("P1 ", "Hugo Wren", "HOME/007 HOME/=8 RIVAL/r1").
		warns("2 people with 4 records")
	run(t, "people", "--json").exits(exitDone).prints(`{"person_id":"P2","records":[{"source":"HOME","record_id":"9"}]}`)
	run(t, "people", "RIVAL/r1").exits(exitDone).prints("P1", "Odile", "HOME/007")
	run(t, "search", "p2").exits(exitDone).prints("Hugo Wren").warns("a person ID")
	run(t, "show", "P2").exits(exitDone).prints("Hugo Wren").warns("HOME/9")
	run(t, "people", "P3").exits(exitFailed).warns("no such person")
	run(t, "people", "Hugo").exits(exitUsage)
	run(t, "people", "P1", "--duplicates").exits(exitUsage)

	run(t, "decide", "same", "HOME/9", "HOME/007").exits(exitDone)
	run(t, "people", "P2").exits(exitDone).prints("P2 was merged, and now leads to P1.", "Earlier IDs: P2")
}

func TestDuplicatesAreSavedWithOneSourcesValuesAlone(t *testing.T) {
	withDuplicates(t)
	run(t, "people", "--duplicates", "--source", "home", "--out", "twice.csv").exits(exitDone).
		prints("1 person with 2 records")
	run(t, "people", "--source", "nowhere", "--out", "twice.csv").exits(exitFailed)
	run(t, "people", "--out", "twice.pdf").exits(exitUsage).warns(".xlsx or .csv")
	st.Equal(t, "the file", string(st.Must(os.ReadFile("twice.csv"))(t)),
		"\ufeff"+`Group,Person ID,Source,Record ID,Name,Birth date,Tax ID,Address,Phone,Account status
1,P1,HOME,007,Odile Marchbanks,1979-06-02,***-**-6408,,208-555-0171,open
1,P1,HOME,'=8,Odile Marchbanks,1979-06-02,***-**-6408,,,closed
`)
	run(t, "audit").exits(exitDone).prints("Duplicate customers of HOME as csv")
}
