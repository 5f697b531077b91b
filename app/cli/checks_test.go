package cli

import "testing"

func TestACheckIsFoundCorrectedAndConcluded(t *testing.T) {
	withCustomers(t)
	run(t, "checks").exits(exitDone).warns("No check was found")
	mistake := run(t, "match", "--name", "Ona Pratt", "--dob", "5/6/1970", "--tax-id", "607-25-1187", "--json").
		exits(exitDone).answers()[0].InquiryID
	run(t, "match", "--corrects", mistake, "--name", "Bo Reed").exits(exitFailed).warns("may be someone else")
	id := run(t, "match", "--corrects", mistake, "--name", "Ona Pratt", "--dob", "6/5/1970", "--tax-id", "***-**-1187",
		"--json").exits(exitDone).answers()[0].InquiryID
	run(t, "outcome", id, "approved").exits(exitUsage)
	run(t, "outcome", id, "declined").exits(exitDone).prints("Recorded: Declined.")

	run(t, "checks", "pratt", "1187").exits(exitDone).prints(id+"  Correction · Declined", mistake+"  Corrected")
	run(t, "recent", "--limit", "1", "--json").exits(exitDone).prints(`"outcome":"declined"`).warns("There are more")
	run(t, "checks", id).exits(exitDone).prints("Outcome: Declined", "Corrects "+mistake)
	run(t, "show", id).exits(exitDone).prints("Bank's outcome: Declined", "namesake show "+mistake)
	run(t, "show", mistake).exits(exitDone).prints("no longer counts", "namesake show "+id)
	run(t, "reveal", id).exits(exitDone).prints("607-25-1187")
}
