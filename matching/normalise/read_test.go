package normalise

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"namesake/matching/record"
)

var today = time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)

func typicalRecord() *record.Record {
	return &record.Record{
		Identity: record.Identity{
			Names:     []record.Name{{First: "Tamsin", Middle: "J", Last: "Orlavik", Suffix: "Jr"}},
			BirthDate: "1984-03-09", TaxID: "531-27-6408",
			Addresses: []record.Address{{Line: "3566 Fenn Road Unit 26B", City: "Boise", State: "ID", ZIP: "83702"}},
			Phones:    []string{"2085550143"}, Emails: []string{"tamsin@example.org"},
		},
		Account: record.Account{
			Opened: "2018-10-16", Closed: "2019-09-04", Status: "closed", ClosureReason: "overdraft", AmountOwed: "476.02",
		},
	}
}

// filledWith has the same text in every column that is read.
func filledWith(text string) *record.Record {
	list := []string{text}
	return &record.Record{
		Identity: record.Identity{
			Names:     []record.Name{{Full: text}, {First: text, Middle: text, Last: text, Suffix: text}, {Last: text}},
			Companies: list,
			BirthDate: text, TaxID: text, Documents: list, Phones: list, Emails: list,
			Addresses: []record.Address{{Line: text}, {Line: text, City: text, State: text, ZIP: text}},
		},
		Account: record.Account{Opened: text, Closed: text, Status: text, ClosureReason: text, AmountOwed: text},
		Alert:   text, Expires: text,
	}
}

func TestValuesShowHowTheyWereRead(t *testing.T) {
	id, problems := Read(typicalRecord(), today)
	got := []string{id.Names[0].String(), id.Born.String(), id.TaxID.String(), id.Addresses[0].String()}
	want := []string{"Tamsin J ORLAVIK Jr", "1984-03-09", "SSN ***-**-6408", "3566 Fenn Rd, unit 26B, Boise, ID 83702"}
	if !slices.Equal(got, want) || problems != nil {
		t.Errorf("got %q with problems %v, want %q", got, problems, want)
	}
}

func TestProblemsNameTheColumnAndNeverTheValue(t *testing.T) {
	var columns []string
	for _, problem := range Problems(filledWith("Qz!"), today) {
		columns = append(columns, problem.Column)
		if strings.Contains(strings.ToLower(problem.Cause), "qz") {
			t.Errorf("%+v quotes the value", problem)
		}
	}
	want := strings.Fields("dob tax_id document phone email opened closed closure_reason alert status amount_owed expires")
	if !slices.Equal(columns, want) {
		t.Errorf("problems in %v, want %v", columns, want)
	}
}

func TestPlaceholdersAreUnknownAndNoProblem(t *testing.T) {
	for _, text := range []string{"", " ", "N/A", "NULL", "Unknown", "none", "-", "?"} {
		if id, problems := Read(filledWith(text), today); !reflect.DeepEqual(id, Identity{}) || problems != nil {
			t.Errorf("%q is read as %+v with problems %v", text, id, problems)
		}
	}
}

func TestABirthDateInTheFutureIsAProblemButStillRead(t *testing.T) {
	written := &record.Identity{BirthDate: "2027-01-02"}
	if problems := Problems(&record.Record{Identity: *written}, today); len(problems) != 1 || problems[0].Column != "dob" {
		t.Errorf("problems = %v", problems)
	}
	problems := Problems(&record.Record{Identity: *written}, today.AddDate(0, 0, 1))
	if problems != nil || !Of(written).Born.Known() {
		t.Errorf("on the day itself: problems = %v", problems)
	}
}

func TestEverySectionOfTheTablesHasARole(t *testing.T) {
	var used role
	for spelling, term := range readTables("words/*.txt", "words/history/*.txt") {
		used |= term.roles
		if term.roles == 0 || strings.Map(keepAlphanumeric, spelling) != spelling {
			t.Errorf("%q is under no known heading, or is not a normalised word", spelling)
		}
	}
	for heading, section := range sections {
		if used&section == 0 {
			t.Errorf("no table has a section [%s]", heading)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	written := &typicalRecord().Identity
	b.ReportAllocs()
	for b.Loop() {
		Of(written)
	}
}

func BenchmarkRead(b *testing.B) {
	written := typicalRecord()
	b.ReportAllocs()
	for b.Loop() {
		Read(written, today)
	}
}
