package cli

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// stray is an SSN in the wrong place, however it is written.
var stray = regexp.MustCompile(`412\W?66\W?9034`)

func TestNoCommandPrintsATaxIDThatWasTypedInTheWrongPlace(t *testing.T) {
	withCustomers(t)
	writeFile(t, "more.csv", "record_id,name,dob,phone,SPOUSE_SSN,MEMO\n"+
		"123456789,Ivo Marchetti 412669034,1969-11-23,208-555-0143,412669034,wife 412 66 9034\n")
	run(t, "load", "more.csv").exits(exitDone)
	form := []string{"--name", "Ivo Marchetti 412-66-9034", "--dob", "1969-11-23", "--phone", "208-555-0143"}
	id := run(t, append([]string{"match", "--json"}, form...)...).answers()[0].InquiryID
	const note = "Her card says 412-66-9034; call 208-555-0143 in 45406-1234."
	made := run(t, "dispute", "more/123456789", "--note", note).prints("more/123456789").stdout
	writeFile(t, "forms.csv", "name,dob\nIvo Marchetti 412-66-9034,1969-11-23\n")

	// In order, since some need the case that others leave.
	runs := [][]string{
		append([]string{"match"}, form...), {"match", "--file", "forms.csv"},
		append([]string{"match", "--why-not", "more/123456789"}, form...),
		{"refer", id, "--note", note}, {"cases", "take", id, "--note", note}, {"cases", "note", id, "--note", note},
		{"cases", "release", id, "--note", note}, {"cases"},
		{"decide", "same", id, "more/123456789", "--note", note, "--override"},
		{"cases", "close", id, "--outcome", "cleared", "--note", note}, {"referrals"},
		{"cases", "reopen", id, "--note", note},
		{"show", id}, {"show", id, "--as-seen"}, {"show", "more/123456789"}, {"links", id}, {"links", "bank/R1"},
		{"search", "208-555-0143"}, {"search", "412-66-9034"}, {"show", "bank/412-66-9034"}, {"412-66-9034"},
		{"undo", strings.Fields(made)[len(strings.Fields(made))-1]}, {"audit", "--full"},
	}
	var walk func(*cobra.Command)
	walk = func(command *cobra.Command) {
		for _, child := range command.Commands() {
			if name := child.Name(); name != "serve" && name != "demo" {
				runs = append(runs, strings.Fields(child.CommandPath())[1:])
				walk(child)
			}
		}
	}
	walk(new(shell).rootCommand())
	for _, args := range runs {
		for _, asJSON := range []string{"--json=false", "--json"} {
			if o := run(t, append(args, asJSON)...); stray.MatchString(o.stdout + o.stderr) {
				t.Errorf("%q prints:\n%s%s", args, o.stdout, o.stderr)
			}
		}
	}

	run(t, "evidence", id, "--out", "case.pdf").exits(exitDone)
	if text, err := exec.Command("pdftotext", "case.pdf", "-").Output(); err != nil || stray.Match(text) {
		t.Errorf("the PDF (%v) has:\n%s", err, text)
	}
	for _, name := range []string{"records.csv", "records.jsonl", "inquiries.jsonl", "decisions.csv", "graph.graphml"} {
		what, _, _ := strings.Cut(name, ".")
		run(t, "export", what, "--out", name).exits(exitDone)
		if text, err := os.ReadFile(name); err != nil || stray.Match(text) {
			t.Errorf("%s (%v) has:\n%s", name, err, text)
		}
	}

	run(t, "show", id, "--json").prints("Her card says ***-**-9034; call 208-555-0143 in 45406-1234.").warns("--reveal")
	run(t, "show", id, "--reveal", "--json").prints(note)
	run(t, "audit", "--action", "reveal").prints("notes and other boxes of Ivo Marchetti ***-**-9034")
}

func TestABulkDeletionIsReadableAndNamesEveryRecord(t *testing.T) {
	inScratch(t)
	rows, deleting := "record_id,name,phone\n", []string{"delete", "--source", "bank"}
	for i := range 1200 {
		rows += fmt.Sprintf("R%04d,Ann %c%c%c,702-919-%04[1]d\n", i, 'A'+i%26, 'a'+i/26%26, 'a'+i/676)
		deleting = append(deleting, fmt.Sprintf("R%04d", i))
	}
	writeFile(t, "bank.csv", rows)
	run(t, "load", "bank.csv").exits(exitDone)
	run(t, deleting...).exits(exitDone)
	short := run(t, "audit", "--action", "delete").prints("bank/R0002 and 997 more", "Deleted 200 records")
	if len(short.stdout) > 300 {
		t.Errorf("the trail is %d characters long", len(short.stdout))
	}
	if named := strings.Count(run(t, "audit", "--action", "delete", "--full").stdout, "\n  bank/R"); named != 1200 {
		t.Errorf("--full names %d records", named)
	}
	run(t, "audit", "--record", "bank/R1100").prints("Deleted 200 records")
}
