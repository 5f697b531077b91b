package applicant

import (
	"fmt"
	"testing"

	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func party(form string) record.Applicant {
	return record.Applicant{Identity: recordtest.Record(form).Identity}
}

func scanOf(form string) *record.Applicant {
	a := party(form)
	a.Scanned = &record.Scan{Identity: a.Identity}
	return &a
}

func (a *application) String() (all string) {
	for _, one := range a.applicants() {
		all += fmt.Sprint(one.Role, one.Who(), one.Details(), ";")
	}
	return all
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestASharedAddressFollowsTheFirstPartysAndOutlivesThem(t *testing.T) {
	a := new(applicationOf([]record.Applicant{party("name=Ann Lee; address=1 Oak St")}))
	a.add()
	expect(t, a, "[Ann Lee] [1 Oak St];")
	a.shown().text[name] = "Tom Lee"
	a.parties[0].text[street] = "2 Oak St"
	expect(t, a, "holder[Ann Lee] [2 Oak St];joint_holder[Tom Lee] [2 Oak St];")
	a.front = 0
	a.remove()
	expect(t, a, "[Tom Lee] [2 Oak St];")
}

func TestACompanysNextPartyIsAnOwnerWithAnAddressOfTheirOwn(t *testing.T) {
	a := new(applicationOf([]record.Applicant{party("company=Acme LLC; address=1 Dock St")}))
	a.add()
	a.shown().text[name] = "Ann Lee"
	expect(t, a, "holder[Acme LLC] [1 Dock St];owner[Ann Lee] [];")
}

func TestAScanFillsOnlyEmptyBoxesAndAPasteAny(t *testing.T) {
	a := new(applicationOf([]record.Applicant{party("name=Ann Lee; dob=1/2/1970; address=1 Oak St")}))
	a.shown().fill(scanOf("name=ANN LEE; dob=1971-01-02; address=9 Elm St; document=D123"))
	expect(t, a, "[Ann Lee born 1/2/1970] [1 Oak St ID D123];")
	a.shown().fill(scanOf("name=ANN LEE; document=X9876543"))
	expect(t, a, "[Ann Lee born 1/2/1970] [1 Oak St ID X9876543];")
	a.shown().fill(new(party("address=9 Elm St")))
	expect(t, a, "[Ann Lee born 1/2/1970] [9 Elm St ID X9876543];")
}

func TestAScanOfSomeoneElseIsNoticed(t *testing.T) {
	v := valuesOf(new(party("name=Ann Lee; dob=1/2/1970")))
	for form, want := range map[string]bool{
		"name=ANN MARIE LEE; dob=1970-01-02": false, "address=1 Oak St": false,
		"name=ANN LEE; dob=1998-05-06": true, "name=AMY LEE; dob=1970-01-02": true, "name=ANN VOSS": true,
		"company=Lee LLC": true,
	} {
		if v.isAnother(scanOf(form)) != want {
			t.Errorf("%s: want %t", form, want)
		}
	}
}

func TestAValueWithNoBoxIsNamed(t *testing.T) {
	pasted := party("name=Ann Lee")
	pasted.Phones = []string{"206-555-0143", "206-555-0199"}
	expect(t, leftOut(&pasted), "[The form has no room for the phone 206-555-0199.]")
}

func TestAFormerNameAndAPreviousAddressAreReadAndChecked(t *testing.T) {
	v := values{text: [boxCount]string{name: "Ann Lee", formerName: "Ann Voss", previousAddress: "9 Elm St, Kent WA"}}
	id, read := v.identity(), v.readings(today)
	expect(t, []any{id.Names, id.Addresses}, "[[Ann Lee Ann Voss] [9 Elm St, Kent WA]]")
	expect(t, []any{read[formerName], read[previousAddress], read[street]},
		"[{Ann VOSS false} {9 Elm St, Kent, WA false} { false}]")
}

func TestNoneIsNoFormerNameOrAddress(t *testing.T) {
	v := values{text: [boxCount]string{name: "Ann Lee", formerName: "none", previousAddress: "N/A"}}
	id, read := v.identity(), v.readings(today)
	expect(t, []any{id.Names, id.Addresses, read[formerName], read[previousAddress]}, "[[Ann Lee] [] { false} { false}]")
}
