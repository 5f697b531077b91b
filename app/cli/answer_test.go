package cli

import (
	"strings"
	"testing"

	"namesake/matching/answer"
)

const family = `record_id,name,dob,tax_id,address,account_status,closed,closure_reason,amount_owed
SON,Robert Halloran Jr,1981-03-14,531-48-4417,"220 Oak St, Seattle, WA 98101",open,,,
FATHER,Robert Halloran Sr,1952-07-02,607-25-9051,"220 Oak St, Seattle, WA 98101",closed,2025-03-10,overdraft,1840
`

var son = []string{
	"match", "--name", "Robert Halloran Jr", "--dob", "3/14/1981", "--tax-id", "531-48-4417",
	"--address", "220 Oak St, Seattle, WA 98101", "--as-of", "2027-01-01",
}

func (o outcome) omits(parts ...string) {
	o.t.Helper()
	for _, part := range parts {
		if strings.Contains(o.stdout, part) {
			o.t.Errorf("%q is in:\n%s", part, o.stdout)
		}
	}
}

func TestTheArithmeticAndOtherPeopleAreShownOnlyWhenAskedFor(t *testing.T) {
	inScratch(t)
	writeFile(t, "bank.csv", family)
	run(t, "load", "bank.csv").exits(exitDone)
	run(t, son...).exits(exitDone).
		prints("is 45 years old", "Account history", "Very strong support", "1 other person on file").
		omits("Total", "Halloran Sr", "1840")
	run(t, append(son, "--arithmetic")...).exits(exitDone).prints("Could be a relative", "Total").omits("Halloran Sr")
	run(t, append(son, "--full")...).exits(exitDone).prints("Halloran Sr", "Total")
}

func TestABanksOwnScriptsAndTheCaseReachAnOfficerThroughTheService(t *testing.T) {
	withCustomers(t)
	t.Setenv("NAMESAKE_TOKEN", "")
	url := serving(t)
	for _, role := range []string{"officer", "operator"} {
		writeFile(t, role, run(t, "token", "add", "--role", role, "--bank", "HOME", "the-"+role).exits(exitDone).stdout)
	}
	as := func(role string, args ...string) outcome {
		return run(t, append([]string{"--store", url, "--token-file", role}, args...)...)
	}
	writeFile(t, "ours.toml", "[fraud_closure]\nask = 'Ask for form 12.'\nsay = 'One moment, please.'\n"+
		"[po_box_only]\nask = 'Ask where they sleep.'\nsay = 'Where do you live?'")
	writeFile(t, "bad.toml", "[fraud]\nask = 'a'\nsay = 'b'")
	as("officer", "scripts", "use", "ours.toml").exits(exitFailed).warns("may not")
	as("operator", "scripts", "use", "ours.toml").exits(exitDone).prints("your words for 2 flags")
	as("operator", "scripts", "use", "bad.toml").exits(exitFailed).warns(`no flag has the code "fraud"`)
	as("operator", "scripts", "show").exits(exitDone).prints("Ask for form 12.", "[minor]")

	bobToday := bob[: len(bob)-2 : len(bob)-2]
	got := as("officer", append(bobToday, "--json")...).exits(exitDone).answers()[0]
	if got.CaseID == "" || got.Flags[0].Ask != "Ask for form 12." {
		t.Fatalf("the case is %q and the flags are %+v", got.CaseID, got.Flags)
	}
	number := answer.CaseNumber(got.CaseID)
	as("officer", bobToday...).prints("as case "+number, "You may say: “One moment, please.”")
	as("officer", "match", "--name", "Ona Vale", "--address", "PO Box 9, Dayton, OH 45406", "--json").
		prints(`Ask where they sleep. Ask for the details that the form lacks."`).omits("case_id")

	as("operator", "scripts", "reset").exits(exitDone).prints("built-in")
	as("officer", bobToday...).prints("We need to verify a few details")
	run(t, "show", number, "--as-seen").exits(exitDone).prints("One moment, please.", "as case "+number)
}

func TestACustomerIsNotSpokenOfAsAnApplicant(t *testing.T) {
	inScratch(t)
	writeFile(t, "bank.csv", "record_id,name,dob,tax_id,alert\nR1,Augusta Wyndmere,1940-05-06,531-27-6408,deceased\n")
	run(t, "load", "bank.csv").exits(exitDone)
	run(t, "show", "bank/R1").exits(exitDone).prints("Risk: hold", "This is a customer").
		omits("Hold the application", "before opening", "You may say")
}
