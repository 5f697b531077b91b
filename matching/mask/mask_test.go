package mask_test

import (
	"fmt"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

const hidden = "***-**-6408"

func TestEachBoxLosesATaxIDAndKeepsItsOwnNumbers(t *testing.T) {
	build := func(ssn, dashed, own string) *record.Record {
		return &record.Record{
			Source: "021000021", ID: "123456789", Account: record.Account{ID: own, ClosureReason: "used " + ssn},
			Identity: record.Identity{
				Names: []record.Name{{First: ssn, Last: "Reed " + ssn}}, Companies: []string{ssn},
				BirthDate: ssn, TaxID: own,
				Documents: []string{"488123456", dashed, own}, Phones: []string{"208-555-0143", "2085550143", ssn},
				Emails: []string{ssn},
				Addresses: []record.Address{
					{Line: "12 Main St Dayton OH 454061234", City: ssn, ZIP: "454061234"}, {Line: ssn},
				},
			},
			Other: []record.Column{
				{Name: "SPOUSE_SSN", Value: ssn}, {Name: "MEMO", Value: "wife is " + ssn},
				{Name: "ROUTING", Value: "021000021"},
				{Name: "ACCOUNT_NOTES", Value: "see " + ssn}, {Name: "ZIP9", Value: "45406-1234"},
			},
		}
	}
	whole := build("531276408", "531-27-6408", "607253391")
	before := fmt.Sprint(*whole)
	want := build(hidden, hidden, "***-**-3391")
	if got, want := fmt.Sprintf("%#v", mask.Value(whole)), fmt.Sprintf("%#v", want); got != want {
		t.Errorf("masked:\n got %s\nwant %s", got, want)
	}
	if after := fmt.Sprint(*whole); after != before {
		t.Errorf("the original became %s", after)
	}
}

func TestOnlyAnExportMasksAnIDThatIsTheTaxID(t *testing.T) {
	r := recordtest.Record("source=B; record_id=531276408; name=Ann Reed; tax_id=531-27-6408")
	if shown, exported := mask.Value(r).ID, mask.ForExport(r).ID; shown != "531276408" || exported != hidden {
		t.Errorf("the ID is shown as %s and exported as %s", shown, exported)
	}
}

func BenchmarkAnAnswer(b *testing.B) {
	r := recordtest.Record("source=B; record_id=R1; name=Ann Reed; dob=1981-03-14; tax_id=531-27-6408; " +
		"phone=208-555-0143; address=12 Main St, Dayton, OH 45406")
	candidate := answer.Candidate{Name: "Ann Reed", Records: []answer.Record{{Record: mask.Value(*r)}}}
	for _, field := range []string{"first_name", "last_name", "dob", "tax_id", "phone", "address"} {
		candidate.Fields = append(candidate.Fields, answer.Field{Field: field, Applicant: "1981-03-14", OnFile: "Reed"})
	}
	whole := answer.Answer{Candidates: []answer.Candidate{candidate, candidate}}
	for b.Loop() {
		mask.Value(whole)
	}
}
