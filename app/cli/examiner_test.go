package cli

import "testing"

func TestAnExaminerReadsAndIsRefusedEveryChange(t *testing.T) {
	withCustomers(t)
	t.Setenv("NAMESAKE_TOKEN", "")
	id := run(t, append(bob, "--json")...).answers()[0].InquiryID
	run(t, "refer", id).exits(exitDone)
	url := serving(t)
	writeFile(t, "token", run(t, "token", "add", "--role", "examiner", "eve").exits(exitDone).stdout)
	examiner := func(args ...string) outcome {
		return run(t, append([]string{"--store", url, "--token-file", "token"}, args...)...)
	}
	for _, reading := range [][]string{
		{"cases"}, {"show", id}, {"search", "Quillfeather"}, {"rings"}, {"alerts"}, {"audit"}, {"insights"}, {"loads"},
		{"sources"}, {"disputes"}, {"people"}, {"rules", "show"}, {"status"}, {"export", "records", "--out", "all.csv"},
	} {
		examiner(reading...).exits(exitDone)
	}
	for _, change := range [][]string{
		bob, {"cases", "take", id}, {"decide", "same", id, "bank/R1"}, {"dispute", "bank/R1"}, {"refer", id},
		{"reveal", "bank/R1"}, {"show", id, "--reveal"}, {"export", "records", "--out", "whole.csv", "--reveal"},
		{"load", "bank.csv"}, {"rules", "use", "classic"},
	} {
		examiner(change...).exits(exitFailed).warns("the role examiner may not")
	}
}
