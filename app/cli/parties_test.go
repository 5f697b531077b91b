package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"namesake/matching/answer"
)

func TestAFilesPartiesGetOneAnswerHoweverFarApart(t *testing.T) {
	withCustomers(t)
	var file strings.Builder
	file.WriteString("application_id,role,name,dob,tax_id\nA,Primary,Tamsin Orlavik,1984-03-09,607-25-3391\n")
	for n := range 600 {
		fmt.Fprintf(&file, "N%d,,,,\n", n)
	}
	file.WriteString("A,Co-applicant,Bob Quillfeather,1981-03-14,531-27-6408\n")
	writeFile(t, "forms.csv", file.String())
	match := []string{"match", "--file", "forms.csv", "--as-of", "2027-01-01"}

	lines := strings.Split(strings.TrimSpace(run(t, append(match, "--json")...).stdout), "\n")
	var whole answer.Answer
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &whole); err != nil || len(lines) != 601 {
		t.Fatalf("%d answers, %v", len(lines), err)
	}
	if len(whole.Parties) != 2 || whole.Risk != answer.High || whole.Parties[0].Risk != answer.None {
		t.Fatalf("got %+v", whole)
	}
	run(t, match...).prints("2 parties", "↳ holder", "↳ joint")
	run(t, append(match, "--full")...).prints("For Bob Quillfeather (joint holder)", "Party 2 of 2")
	run(t, "show", whole.CaseID).exits(exitDone).
		prints("Tamsin Orlavik and Bob Quillfeather", "Party 1 of 2", whole.Parties[0].InquiryID)
	run(t, "decide", "different", whole.Parties[0].InquiryID, "bank/R2", "--note", "Seen in person.").
		exits(exitDone).prints("Tamsin Orlavik is not")
}

func TestAFormerNameIsSearched(t *testing.T) {
	withCustomers(t)
	run(t, "match", "--former-name", "Tamsin Orlavik", "--name", "Tamsin Byrd", "--dob", "1984-03-09",
		"--phone", "813-555-0190", "--document-type", "passport", "--document-issuer", "US").
		exits(exitDone).prints("Tamsin Byrd", "Match", "bank/R2")
}
