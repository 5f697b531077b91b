package cli

import "testing"

func TestDemoFilesLoadAndMatch(t *testing.T) {
	inScratch(t)
	run(t, "demo", "trial", "--records", "1500", "--applicants", "40").exits(exitDone).prints("1,500 records")
	run(t, "load", "trial/records.csv").exits(exitDone).prints("1,500")
	if got := run(t, "match", "--file", "trial/applicants.csv", "--json").exits(exitDone).answers(); len(got) != 40 {
		t.Errorf("%d answers", len(got))
	}
	run(t, "demo", "trial", "--records", "-1").exits(exitUsage).warns("number of records")
}
