package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/check/filecheck"
	"namesake/matching/answer"
)

const customers = `record_id,name,dob,tax_id,phone,status,closed,closure_reason
R1,Robert Quillfeather,1981-03-14,531-27-6408,208-555-0143,closed,2025-03-04,fraud
R2,Tamsin Orlavik,1984-03-09,607-25-3391,813-555-0190,open,,
`

var bob = []string{
	"match", "--name", "Bob Quillfeather", "--dob", "3/14/1981", "--tax-id", "531276408", "--as-of", "2027-01-01",
}

// outcome is what a command left behind.
type outcome struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

// inScratch gives a test a working folder, a configuration folder and a store's location of its own.
func inScratch(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("NAMESAKE_STORE", "store")
	t.Setenv("NAMESAKE_KEY_FILE", "")
}

// withCustomers is inScratch with two records on file, from the source bank.
func withCustomers(t *testing.T) {
	t.Helper()
	inScratch(t)
	writeFile(t, "bank.csv", customers)
	run(t, "load", "bank.csv").exits(exitDone)
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, args ...string) outcome { return pipe(t, "", args...) }

func pipe(t *testing.T, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	s := &shell{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, version: "1.2.3"}
	status := s.run(t.Context(), args)
	return outcome{t, status, stdout.String(), stderr.String()}
}

func (o outcome) exits(want int) outcome {
	o.t.Helper()
	if o.status != want {
		o.t.Fatalf("exit status %d, want %d\n%s%s", o.status, want, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) prints(parts ...string) outcome { o.t.Helper(); return o.holds(o.stdout, parts) }
func (o outcome) warns(parts ...string) outcome  { o.t.Helper(); return o.holds(o.stderr, parts) }

func (o outcome) holds(text string, parts []string) outcome {
	o.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			o.t.Errorf("no %q in:\n%s", part, text)
		}
	}
	return o
}

func (o outcome) answers() []answer.Answer {
	o.t.Helper()
	var answers []answer.Answer
	for line := range strings.Lines(o.stdout) {
		var next answer.Answer
		if err := json.Unmarshal([]byte(line), &next); err != nil {
			o.t.Fatalf("%v in %q", err, line)
		}
		answers = append(answers, next)
	}
	return answers
}

func TestLoadMatchDeleteAndRestore(t *testing.T) {
	inScratch(t)
	writeFile(t, "bank.csv", customers)
	run(t, "load", "bank.csv").exits(exitDone).prints("Loaded 2 records").warns("Back that file up")
	if again := run(t, "load", "bank.csv").exits(exitDone); again.stderr != "" {
		t.Errorf("a second load warned: %s", again.stderr)
	}
	run(t, "status", "--json").exits(exitDone).prints(`"records":2`)
	shown := run(t, bob...).exits(exitDone).
		prints("● Match", "Risk: high", "fraud closure", "Nickname", "bank/R1")
	if strings.Contains(shown.stdout, "6408") && strings.Contains(shown.stdout, "531-27") {
		t.Errorf("a whole tax ID is shown:\n%s", shown.stdout)
	}
	run(t, append(bob, "--rules", "classic")...).exits(exitDone).prints("Adds 0.", "classic rules")

	run(t, "delete", "--source", "bank", "R1", "R9").exits(exitRefused).
		prints("Deleted 1 record.").warns("bank/R9 is not on file")
	run(t, "load", "bank.csv").exits(exitDone).prints("Loaded 1 record ", "--restore")
	run(t, bob...).exits(exitDone).prints("No file")
	run(t, "load", "--restore", "bank.csv").exits(exitDone)
	run(t, "backup", "copy").exits(exitDone).prints("Copied 2 records")
	run(t, append(bob, "--store", "copy")...).exits(exitDone).prints("● Match")
	run(t, "verify").exits(exitDone).prints("2 records", "agree")
}

func TestLoadReportsBadRowsAndCapsItsWarnings(t *testing.T) {
	inScratch(t)
	text := "Surname;Colour;DOB\nQuill;red;soon\n" + strings.Repeat("Orlavik\n", 3*noticesShown)
	o := pipe(t, text, "load", "-", "--json", "--rejects", "rejects.csv").exits(exitRefused).
		prints(`"loaded":1,"refused":60,"problems":1`).warns("stdin:2: dob", "stdin:3: row refused", `"Colour"`, "not shown")
	if strings.Count(o.stderr, "row refused") != noticesShown || strings.Contains(o.stdout+o.stderr, "Orlavik") {
		t.Errorf("too much is said:\n%s%s", o.stdout, o.stderr)
	}
	listed, err := os.ReadFile("rejects.csv")
	if err != nil || strings.Count(string(listed), "Orlavik") != 3*noticesShown {
		t.Errorf("got %s, %v", listed, err)
	}
}

func TestOnlyALoadOfSomethingCreatesAStore(t *testing.T) {
	inScratch(t)
	pipe(t, customers, "load", "--dry-run", "-").exits(exitDone).prints("would load 2 records")
	pipe(t, "name,dob\n", "load", "-").exits(exitDone).prints("Loaded nothing")
	pipe(t, "name,dob\nAl Bo,1/2/1990\n", "load", "-").exits(exitFailed).warns("--date-order")
	pipe(t, "color\nred\n", "load", "-").exits(exitFailed).warns("--map")
	run(t, "load", "missing.csv").exits(exitFailed).warns("missing.csv")
	for _, args := range [][]string{bob, {"status"}, {"verify"}, {"delete", "--source", "bank", "R1"}} {
		if o := run(t, args...).exits(exitFailed); o.stdout != "" {
			t.Errorf("%s printed %q without a store", args[0], o.stdout)
		}
	}
	if left, err := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestAFileIsAnsweredRowForRow(t *testing.T) {
	withCustomers(t)
	rows := []string{"Bob Quillfeather,14/3/1981,531276408", "Zed Nobody,2/1/1970,", "too,few"}
	want := []answer.Verdict{answer.Match, answer.NoFile, ""}
	var text strings.Builder
	text.WriteString("Holder,dob,ssn\n")
	for i := range 2*filecheck.BatchRows + 1 {
		text.WriteString(rows[i%len(rows)] + "\n")
	}
	args := []string{"match", "--file", "-", "--practice", "--map", "Holder=name"}
	answers := pipe(t, text.String(), append(args, "--json")...).exits(exitRefused).
		warns("stdin:4: row refused", "1,025 applicants").answers()
	if len(answers) != 2*filecheck.BatchRows+1 {
		t.Fatalf("got %d answers", len(answers))
	}
	for i, got := range answers {
		refusalFits := (got.Error != "") == (got.Verdict == "")
		if got.ApplicantID != fmt.Sprint(i+1) || got.Verdict != want[i%len(want)] || !refusalFits {
			t.Fatalf("answer %d is %+v", i, got)
		}
	}
	pipe(t, "Holder,ssn\nTamsin Orlavik,607253391", args...).exits(exitDone).prints("verdict", "● Match", "1 record")
	pipe(t, "Holder,ssn\nTamsin Orlavik,607253391", append(args, "--full")...).exits(exitDone).
		prints("How it agrees", "813-555-0190")
}

func TestAliasesAndDateOrderReachTheCheck(t *testing.T) {
	withCustomers(t)
	writeFile(t, "aliases.csv", "name,alias\nTamsin,Zuzu\n")
	got := run(t, "match", "--json", "--name", "Zuzu Orlavik", "--dob", "9/3/1984",
		"--date-order", "dmy", "--aliases", "aliases.csv").
		exits(exitDone).answers()[0]
	for field, level := range map[string]string{"first_name": "nickname", "dob": "same"} {
		agrees := func(f answer.Field) bool { return f.Field == field && f.Level == level }
		if !slices.ContainsFunc(got.Candidates[0].Fields, agrees) {
			t.Errorf("%s is not %s in %+v", field, level, got.Candidates[0].Fields)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	withCustomers(t)
	for _, line := range []string{
		"lod", "load", "load bank.csv --map Holder", "load bank.csv --map Holder=color", "load bank.csv --date-order ymd",
		"load bank.csv --encoding klingon", "match", "match Bob", "match --name N/A", "match --name Al --file bank.csv",
		"match --name Al --as-of soon", "match --name Al --rules fancy",
		"match --dob 1/2/90 --dob 3/4/90", "match --color Al",
		"delete R1", "status extra", "backup", "completion klingon",
	} {
		t.Run(line, func(t *testing.T) { run(t, strings.Fields(line)...).exits(exitUsage).warns("--help") })
	}
}

func TestAFilesTextNeverCommandsTheTerminal(t *testing.T) {
	inScratch(t)
	const text = "source,record_id,name,tax_id,Note\x1b[2J\nB\x1b[1m,R\u009b1,Al \x1b]0;x\aQuill\u202e,531276408,\x1b[2J\n"
	for _, args := range [][]string{{"load", "-"}, {"match", "--file", "-"}, {"match", "--file", "-", "--full"}} {
		if o := pipe(t, text, args...).exits(exitDone); strings.ContainsAny(o.stdout+o.stderr, "\x1b\a\u009b\u202e") {
			t.Errorf("%v printed %q", args, o.stdout+o.stderr)
		}
	}
}

func TestAnInterruptFailsTheCommand(t *testing.T) {
	withCustomers(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var said strings.Builder
	status := (&shell{stdout: &said, stderr: &said}).run(ctx, []string{"load", "bank.csv"})
	outcome{t: t, status: status, stderr: said.String()}.exits(exitFailed).warns("interrupted")
}

func TestNoCommandOpensTheWindowOnTheNamedStore(t *testing.T) {
	inScratch(t)
	t.Setenv("DISPLAY", ":0")
	var opened app.StoreOptions
	s := &shell{window: func(options app.StoreOptions) error { opened = options; return nil }}
	status := s.run(t.Context(), []string{"--key-file", "k"})
	if status != exitDone || opened.Location != "store" || opened.KeyFile != "k" {
		t.Errorf("status %d, opened %+v", status, opened)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if !strings.Contains(command.Example, "namesake") {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit((&shell{}).rootCommand())
	run(t, "--version").exits(exitDone).prints("namesake version 1.2.3")
	run(t, "completion", "bash").exits(exitDone).prints("__start_namesake")
}

func TestAnEmptyStoreSaysSo(t *testing.T) {
	const caveat = "The store holds no records"
	withCustomers(t)
	if stranger := run(t, "match", "--name", "Ann Holt").prints("No file"); strings.Contains(stranger.stdout, caveat) {
		t.Errorf("a store with records says:\n%s", stranger.stdout)
	}
	run(t, "delete", "--source", "bank", "R1", "R2").exits(exitDone)
	run(t, bob...).prints(caveat)
	run(t, "match", "--file", "bank.csv").warns(caveat)
}

func TestNothingOverwritesASecretOrIsBackedUpIntoTheStore(t *testing.T) {
	inScratch(t)
	t.Setenv("NAMESAKE_KEY_FILE", "our.key")
	t.Setenv("NAMESAKE_STORE", "store")
	writeFile(t, "bank.csv", customers)
	run(t, "load", "bank.csv").exits(exitDone)
	run(t, "load", "bank.csv", "--rejects", "our.key").exits(exitFailed).warns("secret")
	run(t, "export", "records", "--format", "csv", "--out", "our.key").exits(exitFailed).warns("secret")
	run(t, "evidence", "bank/R1", "--out", "our.key").exits(exitFailed).warns("secret")
	run(t, "backup", "store/copy").exits(exitFailed).warns("outside")
	run(t, "backup", "unmounted/monday").exits(exitFailed).warns("mount it")
	run(t, bob...).exits(exitDone).prints("Match")
}

func TestTheStoreRemembersHowLongItKeepsLogs(t *testing.T) {
	withCustomers(t)
	run(t, "tidy").prints("5 years")
	run(t, "tidy", "--years", "7").prints("7 years")
	run(t, "tidy", "--json").prints(`"years":7`)
}

func TestAnAccountsTitleAndStatusAreReadAsABankMeansThem(t *testing.T) {
	withCustomers(t)
	const core = `Customer ID,Account Number,Name,Tax ID,Status
7,1,ACME TOOLS LLC,84-1234567,Closed - Fraud
7,2,ACME TOOLS LLC,84-1234567,Open
8,3,"VOSS, ANN TTEE",402-61-7735,Z9
`
	writeFile(t, "core.csv", core)
	run(t, "load", "core.csv").exits(exitDone).warns("status: is neither open nor closed")
	run(t, "match", "--company", "Acme Tools", "--tax-id", "84-1234567").
		prints("Match", "fraud closure", "core/7:1", "core/7:2")
	run(t, "match", "--name", "Ann Voss", "--tax-id", "402617735").prints("Match", "could not be read")
}
