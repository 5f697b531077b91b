package applicant

import (
	"reflect"
	"testing"
	"time"

	"namesake/matching/record"
)

var today = time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)

func TestReadings(t *testing.T) {
	for _, c := range []struct {
		at    box
		typed string
		want  reading
	}{
		{name, "Smith, Dr. Robert Jr", reading{"Robert SMITH Jr", false}},
		{name, "  ", reading{}},
		{born, "3/14/81", reading{"March 14, 1981", false}},
		{born, "3/14/2031", reading{"In the future", true}},
		{expires, "3/14/61", reading{"Mar 14, 2061", false}},
		{expires, "2/30/29", reading{"Counts as unknown", true}},
		{taxID, "531 48 4417", reading{"SSN", false}},
		{taxID, "4417", reading{"Last four", false}},
		{taxID, "666-48-4417", reading{"Never issued", true}},
		{state, "Washington", reading{"WA", false}},
		{city, "birch falls", reading{"Birch Falls", false}},
		{city, "ST. LOUIS", reading{"St. Louis", false}},
		{street, "12 Old Mill Road", reading{"12 Old Mill Rd", false}},
		{boxOf(record.Phone), "555-555-5555", reading{"A placeholder, not a real value", true}},
		{name, "Ann Lee DOB: 06/19/1951", reading{`Has a label such as "DOB:" in it`, true}},
		{name, "Ann and Tom Lee", reading{"Has more than one person in it, and only one was looked for", true}},
	} {
		var v values
		v.text[c.at] = c.typed
		var want [boxCount]reading
		want[hintOf(c.at)] = c.want
		if got := v.readings(today); got != want {
			t.Errorf("%q reads as %v, want %v", c.typed, got, want)
		}
	}
}

func TestACompanyHasNoBirthDate(t *testing.T) {
	v := values{company: true, text: [boxCount]string{name: " Acme LLC ", born: "3/14/1981"}}
	if got, want := v.identity(), (record.Identity{Companies: []string{"Acme LLC"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnApplicantSurvivesTheForm(t *testing.T) {
	want := record.Applicant{DocumentExpires: "1/2/2031", Identity: record.Identity{
		Names: []record.Name{{Full: "Ann Lee"}}, BirthDate: "1/2/1970", DayFirst: true, TaxID: "531-48-4417",
		Addresses: []record.Address{{Line: "1 Oak St", City: "Kent", State: "WA", ZIP: "98030"}},
		Phones:    []string{"206-555-0143"}, Documents: []string{"D123"}, Emails: []string{"ann@example.com"},
	}}
	v := valuesOf(&want)
	if got := v.applicant(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAMaskedTaxIDKeepsItsShape(t *testing.T) {
	for typed, want := range map[string]string{
		"531-48-4417": "***-**-4417",
		"531 48 441":  "*** *8 441",
		"84-1230571":  "**-***0571",
		"5314844170":  "******4170",
		"4417":        "4417",
	} {
		if got := starred(typed); got != want {
			t.Errorf("%s is masked as %s, want %s", typed, got, want)
		}
	}
}
