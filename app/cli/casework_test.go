package cli

import (
	"os"
	"strings"
	"testing"

	"namesake/matching/answer"
)

func TestACaseIsWorkedFromTheCommandLine(t *testing.T) {
	withCustomers(t)
	id := run(t, append(bob, "--json")...).answers()[0].InquiryID
	other := run(t, "match", "--name", "Ida Marsh", "--json").answers()[0].InquiryID
	run(t, "refer", other).exits(exitDone)

	me := strings.TrimSpace(run(t, "cases", "colleagues", id).exits(exitDone).stdout)
	run(t, "cases", "assign", id, "nobody").exits(exitFailed).warns("It can go to " + me)
	run(t, "cases", "assign", answer.CaseNumber(id), me).exits(exitDone).prints("Assigned to " + me)
	run(t, "cases", "due", id, "someday").exits(exitUsage)
	run(t, "cases", "due", id, "tomorrow").exits(exitDone)
	run(t, "cases", "--due-soon", "--mine").prints("Due tomorrow").warns("1 of 1")
	run(t, "cases", "wait", id, "--note", "Ask for a passport.", "--until", "3").exits(exitDone)
	run(t, "cases").warns("1 of 1")
	run(t, "cases", "--name", "Bob").prints("Waiting for more ID")
	run(t, "cases", "link", id).exits(exitUsage).warns("got 1 argument, but the command is: namesake cases link CASE_ID")
	run(t, "cases", "--state", "awaiting_id", "--json").prints(`"ask":"Ask for a passport."`)
	run(t, "referrals").prints("More ID wanted", "Ask for a passport.")
	run(t, "cases", "resume", id).exits(exitDone).prints("Taken by")
	run(t, "cases", "link", id, answer.CaseNumber(other)).exits(exitDone)

	pipe(t, "First.\r\n\r\nSecond\x1b[2J.\n", "cases", "note", id, "--note-file", "-").exits(exitDone).
		prints("Note added")
	pipe(t, "\xff\xfe", "cases", "note", id, "--note-file", "-").exits(exitFailed).warns("UTF-8")
	pipe(t, strings.Repeat("é", 100_000), "cases", "note", id, "--note-file", "-").exits(exitFailed).warns("4000")

	writeFile(t, "id.txt", "A passport\x00")
	run(t, "cases", "attach", id, ".").exits(exitFailed).warns("only a file")
	run(t, "cases", "attach", id, "id.txt", "--json").exits(exitDone).prints(`"bytes":11`)
	run(t, "show", id).exits(exitDone).
		prints("    | First.\n    |\n    | Second\uFFFD[2J.\n", "Linked to Ida Marsh", "Attached: id.txt", "\nborn ")
	run(t, "cases", "save", id, "id.txt").exits(exitFailed).warns("exists already")
	run(t, "cases", "save", id, "id.txt", "--out", "copy.txt").exits(exitDone)
	if saved, err := os.ReadFile("copy.txt"); string(saved) != "A passport\x00" {
		t.Errorf("saved %q, with %v", saved, err)
	}
	run(t, "export", "cases", "--out", "cases.csv").exits(exitDone).prints("Wrote 2 cases")
	run(t, "cases", "detach", id, "id.txt").exits(exitDone)
	run(t, "cases", "attachments", id).exits(exitDone).warns("no attachments")
}
