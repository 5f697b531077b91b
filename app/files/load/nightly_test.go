package load

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/matching/record"
	st "namesake/store/storetest"
)

// night is a store that a test loads one file after another into.
type night struct {
	*testing.T
	desk *app.Desk
}

func newNight(t *testing.T) night {
	t.Chdir(t.TempDir())
	return night{t, app.OpenMemory()}
}

func (n night) try(name, text string, options Options) (Report, error) {
	st.OK(n, os.WriteFile(name, []byte(text), 0o600))
	return Files(n.Context(), n.desk, []string{name}, options)
}

func (n night) load(name, text string, options Options) Report {
	n.Helper()
	return st.Must(n.try(name, text, options))(n)
}

func (n night) stops(want error, name, text string, options Options) {
	n.Helper()
	if report, err := n.try(name, text, options); !errors.Is(err, want) || report.LoadID != "" {
		n.Errorf("%s: got %v and the load %q, want %v", name, err, report.LoadID, want)
	}
}

func (n night) record(id string) *record.Record {
	n.Helper()
	ref := record.Ref{Source: "B", ID: id}
	file := st.Must(n.desk.Dossier(n.Context(), dossier.Subject{Record: ref}))(n)
	for _, r := range file.Now.Candidates[0].Records {
		if r.Ref() == ref {
			return &r.Record
		}
	}
	n.Fatalf("%s is not on file", ref)
	return nil
}

// book is a file of customers with the IDs from 0, and with details that follow from the seed.
func book(customers, seed int) string {
	var text strings.Builder
	text.WriteString("record_id,name,dob,ssn,phone\n")
	for i := range customers {
		fmt.Fprintf(&text, "%d,Ada Quill,19%d-03-%02d,531-%d-%d,914-555-01%02d\n", i, 50+seed, 1+i%28, 20+seed, 1000+i, i%100)
	}
	return text.String()
}

func from(source string) Options { return Options{Options: intake.Options{Source: source}} }

func full() Options {
	options := from("B")
	options.Full = true
	return options
}

func TestTomorrowsFileIsTheSameSource(t *testing.T) {
	n := newNight(t)
	n.load("CIF_EXTRACT_20270101.csv", book(20, 1), Options{})
	for name, options := range map[string]Options{"CIF_EXTRACT_20270102.csv": {}, "other.csv": from("cif_extract")} {
		report := n.load(name, book(20, 1), options)
		st.Equal(t, name, []any{report.Source, report.Counts}, []any{"CIF_EXTRACT", loads.Counts{Unchanged: 20}})
	}
	n.stops(onfile.ErrDoubledSource, "customers.csv", book(20, 1), Options{})
	n.stops(onfile.ErrDoubledSource, "delta.csv", "record_id,phone\n1,\n2,\n3,\n", Options{})
	n.stops(onfile.ErrStrangers, "CIF_EXTRACT_20270103.csv", book(20, 2), Options{})
	st.Equal(t, "another bank", n.load("second.csv", book(20, 2), Options{}).Added, 20)
}

func TestAFullLoadKeepsTheRecordsOfRefusedRows(t *testing.T) {
	n := newNight(t)
	n.load("a.csv", book(40, 1), from("B"))
	n.stops(onfile.ErrManyRemovals, "a.csv", book(30, 1), full())
	n.stops(onfile.ErrManyRemovals, "a.csv", book(0, 1), full())

	broken := n.load("a.csv", book(38, 1)+"39,cut short\n", full())
	st.Equal(t, "beside a row with no ID", []int{broken.Removed, broken.NotRemoved}, []int{0, 2})
	st.Equal(t, "beside a row with one", n.load("a.csv", book(38, 1)+"39,,,,\n", full()).Removed, 1)
	n.record("39")
}

func TestAStrangerInheritsNothing(t *testing.T) {
	n := newNight(t)
	n.load("a.csv", "record_id,name,dob,ssn,closure_reason\n1,Ada Quill,1970-01-02,531-27-6408,fraud\n", from("B"))
	n.stops(ErrAllRefused, "a.csv", "record_id,name\n1,Tom Voss\n", from("B"))
	n.stops(ErrAllRefused, "a.csv", "record_id,phone\n2,914-555-0143\n", from("B"))

	n.load("a.csv", "record_id,name\n1,Ada Voss\n", from("B"))
	st.Equal(t, "after a new surname", n.record("1").Account.ClosureReason, "fraud")
	n.load("a.csv", "record_id,name,dob\n1,Tom Hale,1985-06-07\n", from("B"))
	stranger := n.record("1")
	st.Equal(t, "after a stranger", stranger.TaxID+stranger.Account.ClosureReason, "")
}

func TestASourceRemembersHowItsFilesAreRead(t *testing.T) {
	n := newNight(t)
	options := from("B")
	options.DateOrder, options.Codes = intake.DayFirst, []intake.Code{{Field: "status", Written: "9", Means: "closed"}}
	options.Map = map[string]string{"KEY": "record_id", "WHO": "name"}
	options.Layout = []intake.FixedColumn{
		{Heading: "KEY", Start: 1, Length: 2}, {Heading: "WHO", Start: 3, Length: 10},
		{Heading: "dob", Start: 13, Length: 10},
		{Heading: "status", Start: 23, Length: 1}, {Heading: "amount_owed", Start: 24, Length: 7, Decimals: 2},
	}
	n.load("core_20270101.dat", "HDR20270101\n1 Ada Quill 01/02/197090124000\nTRL1\n", options)
	n.load("core_20270102.dat", "2 Tom Voss  03/04/198090000850\n", Options{})
	tom := n.record("2")
	st.Equal(t, "the next night", []any{tom.Title(), tom.DayFirst, tom.Account}, []any{
		"Tom Voss", true, record.Account{Status: "closed", AmountOwed: "8.50"},
	})
	n.load("fix.csv", "KEY,amount_owed\n2,0\n", from("B"))
	st.Equal(t, "after a table", n.record("2").Account, record.Account{Status: "closed", AmountOwed: "0"})

	setAside := from("B")
	setAside.Map = map[string]string{"status": intake.Keep}
	n.load("core_20270103.dat", "2 Tom Voss  03/04/198090000000\n", setAside)
	st.Equal(t, "a column that was misread", n.record("2").Account.Status, "")
}

func TestARowThatComesAgainInALaterBatchStands(t *testing.T) {
	n := newNight(t)
	n.load("a.csv", "record_id,name\n0,Ada Later\n", from("B"))
	st.OK(t, os.WriteFile("b.csv", []byte("record_id,name\n0,Ada Earlier\n"), 0o600))
	report := st.Must(Files(t.Context(), n.desk, []string{"b.csv", "a.csv"}, from("B")))(t)
	st.Equal(t, "the name", n.record("0").Title(), "Ada Later")
	st.Must(n.desk.UndoLoad(t.Context(), onfile.UndoRequest{Load: report.LoadID}))(t)
	st.Equal(t, "after an undo", n.record("0").Title(), "Ada Later")
}
