package cli

import (
	"strings"
	"testing"

	"namesake/matching/answer"
)

func TestTheTerminalSaysWhatWasNotChecked(t *testing.T) {
	withCustomers(t)
	run(t, "match", "--name", "Orrin Vale", "--dob", "6/19/1951", "--tax-id", "412-66-9027",
		"--address", "9 Ash St, Salem, OR 97301").exits(0).
		prints("Risk: none so far (not screened)", "No watchlist was screened.", "Not screened: No watchlist is loaded.")
	run(t, "match", "--name", "Orrin Vale\nDOB: 06/19/1951").exits(0).
		prints("Risk: unknown", "Not understood: The name has several lines or values in it.")
}

func TestAFilesSummarySaysWhatWasNotChecked(t *testing.T) {
	withCustomers(t)
	writeFile(t, "forms.csv", "name,ssn,spouse_name,product\n"+
		"Orrin Vale,,,checking\nYsolde Crane,,Tom Crane,savings\nWrenna Polgarth,5.31276E+08,,savings\n")
	run(t, "match", "--file", "forms.csv").exits(0).
		prints("not understood: spouse_name; not screened", "not understood: tax_id").
		warns("All clear: 0 of 3.", "Not understood: 2 applicants, first on line 3.", "Not screened: 3 applicants")

	var risks []string
	for _, a := range run(t, "match", "--file", "forms.csv", "--map", "spouse_name=other", "--json").answers() {
		risks = append(risks, string(a.Risk))
		if a.Risk == answer.Unknown && len(a.Problems) != 1 {
			t.Errorf("problems are %v, want one", a.Problems)
		}
	}
	if got, want := strings.Join(risks, " "), "low low unknown"; got != want {
		t.Errorf("with the column set aside, risks are %s, want %s", got, want)
	}
}
