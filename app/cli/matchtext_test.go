package cli

import (
	"slices"
	"strings"
	"testing"

	"namesake/app/files/scan/scantest"
	"namesake/matching/risk"
)

func TestAScannedOrPastedTextIsChecked(t *testing.T) {
	inScratch(t)
	writeFile(t, "bank.csv", "id,name,dob,ssn\nR1,Bob Halloran,1981-03-14,531-27-6408\n")
	run(t, "load", "bank.csv").exits(exitDone)
	writeFile(t, "license.txt", scantest.License("DDFT"))
	scanned := []string{"match", "--practice", "--text", "license.txt"}

	run(t, append(scanned, "--tax-id", "531-27-6408")...).exits(exitDone).
		prints("● Match", "***-**-6408").warns("whole first name")
	run(t, append(scanned, "--name", "Ann Lee", "--dob", "3/4/1980")...).
		prints("The scanned document and the form differ in the name and birth date.")
	pipe(t, "Name: Bob Halloran\nSSN: 531-27-6408\nDOB: 3/14/81\n", "match", "--text", "-").prints("● Match")

	flags := pipe(t, scantest.License("DBB03041981", "DBA01022020"), "match", "--text", "-", "--json",
		"--date-order", "dmy", "--document-expires", "1/1/2040").answers()[0].FlagCodes()
	if !slices.Contains(flags, risk.ExpiredDocument) || slices.Contains(flags, risk.DocumentMismatch) {
		t.Errorf("an expired license raises %v", flags)
	}

	pipe(t, scantest.License()[:150], "match", "--text", "-").exits(exitFailed).warns("cut short")
	pipe(t, strings.Repeat("a", 1<<20), "match", "--text", "-").exits(exitFailed).warns("too long")
	run(t, append(scanned, "--file", "bank.csv")...).exits(exitUsage)
}
