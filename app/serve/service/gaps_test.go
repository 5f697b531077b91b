package service

import (
	"net/http"
	"reflect"
	"testing"

	"namesake/app/serve/access"
	"namesake/matching/answer"
)

func TestAnOfficerGetsEveryGapAndNoValueOnFile(t *testing.T) {
	p := newPool(t)
	const form = `{"name": "Bob Quillfeather", "dob": "3/14/1981", "tax_id": "531-27-6480", "phone": "208-555-0143",
		"spouse_name": "Ann Lee", "reference": "A-1002"}`
	whole := p.ask(p.token(access.Investigator), "POST /v1/match", form).answer()
	own := p.ask(p.token(access.Officer), "POST /v1/match", form).is(http.StatusOK)
	want := []answer.Gap{
		{
			Code: answer.NotUnderstood, Column: "spouse_name",
			Reason: `The column "spouse_name" seems to identify someone, but was not used.`,
		},
		{Code: answer.AskAgain, Column: "tax_id", Reason: "The tax ID is not exactly the one on file."},
	}
	shown := own.answer()
	if !reflect.DeepEqual(shown.Gaps, want) || !reflect.DeepEqual(whole.Gaps, want) || len(shown.Problems) != 2 {
		t.Errorf("an officer gets %v with problems %v, and an investigator %v", shown.Gaps, shown.Problems, whole.Gaps)
	}
	if found := leaks(own.body); len(found) > 0 {
		t.Errorf("an officer sees %q", found)
	}
}
