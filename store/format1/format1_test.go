package format1

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store/stored"
)

// Whole stores of this format are opened by the tests of app/testing/faults.

func TestAnSSNStoredAsADocumentBecomesOne(t *testing.T) {
	for _, c := range []struct{ documents, kept, taxID string }{
		{"531-27-6408", "TAX_ID_TYPE TAX_ID_NUMBER TAX_ID_COUNTRY", "531-27-6408"},
		{"488213907 531-27-6408", "TAX_ID_COUNTRY", "531-27-6408"},
		{"531276408", "TAX_ID_TYPE TAX_ID_NUMBER TAX_ID_COUNTRY", "531276408"},
		// Each of these may be a passport, or the other country's number.
		{"488213907", "", ""},
		{"130692544", "TAX_ID_COUNTRY SSN_NUMBER", ""},
		{"130692544", "TAX_ID_COUNTRY TAX_ID_NUMBER TAX_ID_COUNTRY", ""},
		{"488213907 531276408", "TAX_ID_NUMBER TAX_ID_COUNTRY", ""},
	} {
		r := record.Record{Identity: record.Identity{Documents: strings.Fields(c.documents)}}
		for name := range strings.FieldsSeq(c.kept) {
			r.Other = append(r.Other, record.Column{Name: name, Value: "RU"})
		}
		restoreSSN(&r)
		numbers := strings.TrimSpace(strings.Join(r.Documents, " ") + " " + r.TaxID)
		if r.TaxID != c.taxID || numbers != c.documents {
			t.Errorf("%+v is read as %+v", c, r.Identity)
		}
	}
}

func TestAnAnswerIsAllClearOnlyIfItWasComplete(t *testing.T) {
	screened := answer.Screening{Status: answer.NoHit}
	for want, a := range map[string]answer.Answer{
		"":               {Watchlist: screened},
		"Not screened":   {Watchlist: answer.Screening{Status: answer.NotScreened}},
		"Incomplete":     {Watchlist: screened, Caveats: []string{"The store holds no records."}},
		"Not understood": {Watchlist: screened, Problems: []record.Problem{{Column: "dob", Cause: "is no date"}}},
	} {
		a.Verdict, a.Risk = answer.NoFile, answer.None
		a.Gaps = gapsOf(&a)
		if a.Pending() != want || a.AllClear() != (want == "") {
			t.Errorf("pending %q, want %q", a.Pending(), want)
		}
	}
}

func TestADeletionLosesNoRecordToAComma(t *testing.T) {
	records := []string{"First Bank, N.A./R1", "First Bank, N.A./Reed, Bo", "B/a/b", "B/7"}
	if got := splitRecords(strings.Join(records, ", ")); !slices.Equal(got, records) {
		t.Errorf("got %q", got)
	}
}

func TestAListedPersonGetsEveryBirthDateOfTheirCell(t *testing.T) {
	cell := listedBirth{Text: "1961-03-14; 1975-05-01; 1962-01-09", FirstYear: 1961, LastYear: 1962}
	var years []int
	for _, birth := range cell.convert() {
		years = append(years, birth.Day.Year)
	}
	if fmt.Sprint(years) != "[1961 1975 1962]" {
		t.Errorf("born in %v", years)
	}
}

func TestFieldsAreKnownByTheirPlace(t *testing.T) {
	// The first and the third are set: a text, and then a reference back to it.
	var got stored.Caller
	if err := unpack([]byte("\x05\x06ana\x01"), &got); err != nil || got != (stored.Caller{User: "ana", Branch: "ana"}) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, damaged := range []string{"", "\x01\x7fa", "\x01\x03", "\x08"} {
		if err := unpack([]byte(damaged), &got); err == nil {
			t.Errorf("%q was read", damaged)
		}
	}
}
