package cli

import (
	"encoding/json"
	"testing"

	"namesake/app/rights/calendar"
)

// openedDispute goes by the key that scripts have always read.
func openedDispute(t *testing.T, flags ...string) string {
	t.Helper()
	printed := run(t, append([]string{"dispute", "bank/R1", "--json"}, flags...)...).exits(exitDone).
		prints(`"ruling":"disputed"`, `"due":`)
	var mark struct {
		ID string `json:"decision_id"`
	}
	if err := json.Unmarshal([]byte(printed.stdout), &mark); err != nil {
		t.Fatal(err)
	}
	return mark.ID
}

func TestEveryStepOfADispute(t *testing.T) {
	withCustomers(t)
	run(t, "agency", "--name", "Ours", "--address", "1 Elm St, Boise, ID 83702", "--phone", "800-555-0100").
		exits(exitDone)
	day := func(days int) string { return string(calendar.Today().Add(days)) }
	disputes := func(args ...string) outcome { return run(t, append([]string{"disputes"}, args...)...) }
	run(t, "dispute", "bank/R1", "--received", day(-30)).exits(exitFailed).warns("open it as late")
	run(t, "dispute", "bank/R1", "--received", day(1)).exits(exitFailed).warns("future")
	disputes("--as-of", "soon").exits(exitUsage).warns("2027-01-31")

	id := openedDispute(t, "--received", day(-2), "--note", "Not mine.")
	disputes("--json").prints(`"state":"open"`, `"due":"`+day(27)+`"`)
	disputes("--json", "--as-of", day(28)).prints(`"state":"unverified"`)
	disputes("letter", id).exits(exitFailed).warns("still open")
	disputes("extend", id).exits(exitUsage)
	disputes("extend", id, "--annual-report", "--json").prints(`"due":"` + day(42) + `"`)
	disputes("extend", id, "--information", "A receipt.").exits(exitDone)
	disputes("frivolous", id, "--why", "It is unclear.", "--missing", "A copy.").prints("frivolous-dispute letter")
	disputes("letter", id, "--out", "-").prints("It is unclear.", "A copy.")
	disputes("show", id).prints("Not mine.", "A receipt.", "A letter was printed")
	disputes("--pending").warns("0 disputes")

	id = openedDispute(t)
	disputes("verify", id).prints("Verified")
	disputes("statement", id).exits(exitUsage)
	disputes("statement", id, "--text", "I paid it in May.").exits(exitDone)
	run(t, "show", "bank/R1").prints("the consumer states, “I paid")

	disputes("withdraw", openedDispute(t)).prints("Withdrawn")
	disputes("correct", openedDispute(t), "--set", "amount_owed=7").prints("Corrected")

	id = openedDispute(t)
	disputes("delete", id).prints("Deleted")
	disputes("reinsert", id).exits(exitFailed).warns("certificate")
	disputes("reinsert", id, "--certificate", "It is accurate.", "--contact", "1 Pier Rd").prints("Put back")
	disputes("letter", id, "reinsertion", "--language", "es", "--out", "-").prints("1 Pier Rd", "certificó")
	disputes("letter", id, "results", "--out", "-").prints("so we may report it again")
	disputes("letter", id, "results", "--out", "results.pdf").exits(exitDone).warns("Wrote results.pdf")
}
