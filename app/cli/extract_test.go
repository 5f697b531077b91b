package cli

import (
	"os"
	"testing"
)

func TestACoreSystemsExtractIsReadWhole(t *testing.T) {
	inScratch(t)
	writeFile(t, "cif.csv", `CIF_NO,CUST_TYPE,NAME_LINE_1,NAME_LINE_2,OFFICER_NAME,TIN,BIRTH_DT,`+
		`ACCT_NO,CLOSE_DT,ACCT_STATUS,CLOSE_RSN,CHG_OFF_AMT
71,P,ADA M QUILL,OR TOM VOSS,AL BO,531276408,04/17/1991,1001,08/20/2025,C,CUST REQ,0.00
71,P,ADA M QUILL,,AL BO,531276408,04/17/1991,1002,09/30/2025,CO,NSF,412.55
`)
	run(t, "load", "cif.csv", "--json").exits(0).
		prints(`"loaded":2`, `"problems":0`, `"unrecognised":[{"heading":"OFFICER_NAME","field":"other"}]`)
	run(t, "match", "--name", "Ada Quill", "--dob", "1991-04-17", "--tax-id", "531276408",
		"--as-of", "2027-01-01", "--json").
		prints(`"verdict":"match"`, `"code":"unpaid_closure"`, "$412.55")
}

func TestAFileWithNoRecognizedNamesIsStoppedBeforeAnythingIsStored(t *testing.T) {
	inScratch(t)
	writeFile(t, "a.csv", "WHO,SSN\nAda Quill,531276408\n")
	run(t, "load", "a.csv", "--store", "new").exits(1).warns(`"WHO", "SSN"`, "--map", "--no-names")
	if _, err := os.Stat("new"); err == nil {
		t.Error("a store was made")
	}
	run(t, "load", "a.csv", "--no-names").exits(0)
	run(t, "match", "--file", "a.csv").exits(1).warns(`"WHO", "SSN"`, "--map")
	run(t, "match", "--file", "a.csv", "--map", "WHO=name").exits(0)
}

func TestAnUnreadColumnOfRiskIsNamedByTheLoadAndTheAnswer(t *testing.T) {
	inScratch(t)
	writeFile(t, "a.csv", "id,name,ssn,SSA_DEATH_MATCH\n1,Ada Quill,531276408,Y\n")
	check := []string{"match", "--name", "Ada Quill", "--tax-id", "531276408", "--json"}
	run(t, "load", "a.csv").exits(0).warns(`may carry risk, but raise no flag: "SSA_DEATH_MATCH"`)
	run(t, check...).prints("a flag may be missing")
	run(t, "load", "a.csv", "--map", "SSA_DEATH_MATCH=deceased").exits(0)
	run(t, check...).prints(`"code":"deceased"`)
}
