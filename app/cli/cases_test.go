package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"namesake/matching/answer"
)

func TestACaseFromReferralToEvidence(t *testing.T) {
	withCustomers(t)
	run(t, "whoami", "--bank", "Harbor", "--branch", "Pier").exits(exitDone).prints("Harbor · Pier")
	var checked answer.Answer
	if err := json.Unmarshal([]byte(run(t, append(bob, "--json")...).stdout), &checked); err != nil {
		t.Fatal(err)
	}
	id := checked.InquiryID
	run(t, "refer", id, "--note", "In a hurry.").exits(exitDone)
	run(t, "cases", "--referred").exits(exitDone).
		prints(id, "Bob Quillfeather", "Harbor", "fraud closure").warns("1 of 1 case")

	made := run(t, "decide", "different", id, "bank/R1").exits(exitDone).
		prints("Bob Quillfeather is not Robert Quillfeather (bank/R1)")
	run(t, bob...).prints("No file", "someone else")
	run(t, "decide", "same", id, "bank/R1").exits(exitFailed).warns("--override")
	run(t, "undo", made.stdout[strings.LastIndex(made.stdout, " ")+1:len(made.stdout)-1]).exits(exitDone)
	run(t, "dispute", "bank/R1").exits(exitDone)
	run(t, "show", id).exits(exitDone).prints("Match", "Disputed, as marked by", "In a hurry.", "Undone")

	run(t, "cases", "close", id).exits(exitUsage)
	run(t, "cases", "close", id, "--outcome", "confirmed", "--note", "Do not go on.").exits(exitDone)
	run(t, "referrals").exits(exitDone).prints("Concern confirmed", "Do not go on.")
	run(t, "search", "208-555-0143").exits(exitDone).prints("Robert Quillfeather", "***-**-6408", "bank/R1")
	run(t, "links", "bank/R1").exits(exitDone).warns("No other customer or applicant")
	run(t, "reveal", "bank/R1").exits(exitDone).prints("531-27-6408")
	run(t, "evidence", id, "--out", "case.pdf").exits(exitDone)
	if pdf, err := os.ReadFile("case.pdf"); err != nil || !strings.HasPrefix(string(pdf), "%PDF") {
		t.Errorf("no PDF was written: %v", err)
	}
	run(t, "audit", "--action", "reveal,export,load").exits(exitDone).
		prints("The tax ID of Robert Quillfeather on bank/R1", "A PDF on", "2 from bank")
	run(t, "audit", "--action", "peek").exits(exitUsage)
	run(t, "show", "nonsense").exits(exitFailed).warns("no such")
}
