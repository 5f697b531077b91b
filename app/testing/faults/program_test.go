package faults

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"namesake/app/cli"
	"namesake/app/onfile"
	"namesake/matching/answer"
	st "namesake/store/storetest"
)

var program = flag.String("program", "",
	"the `path` of a built namesake (default: this test, which then runs its command line)")

const (
	asProgram = "NAMESAKE_TEST_AS_PROGRAM"
	timeout   = 2 * time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(nil, nil))
	}
	m.Run()
}

// site is an operator's working folder and store. Every site has the same secret.
type site struct {
	*testing.T
	folder, store string
	// program and user are set where commands run as someone else.
	program string
	user    *syscall.SysProcAttr
	// env adds to the environment of commands.
	env []string
}

func newSite(t *testing.T) site {
	s := site{T: t, folder: t.TempDir()}
	s.write("key", strings.Repeat("5eed", 16))
	s.write("bank.csv", `record_id,name,dob,tax_id,phone,status,closed,closure_reason
R1,Robert Quillfeather,1981-03-14,531-27-6408,208-555-0143,closed,2025-03-04,fraud
R2,Tamsin Orlavik,1984-03-09,607-25-3391,813-555-0190,open,,
R3,Ivo Marchetti,1969-11-23,412-66-9034,406-555-0117,open,,
`)
	return s.at(s.path("store"))
}

func (s site) at(store string) site {
	s.store = store
	return s
}

func (s site) path(name string) string { return filepath.Join(s.folder, name) }

func (s site) write(name, text string) { st.OK(s, os.WriteFile(s.path(name), []byte(text), 0o600)) }

func (s site) read(name string) string { return string(st.Must(os.ReadFile(s.path(name)))(s)) }

// writeCrowd writes crowd.csv, which names no source and so can be loaded under many.
func (s site) writeCrowd(records int) {
	var rows strings.Builder
	rows.WriteString("record_id,name,dob,phone\n")
	for i := range records {
		fmt.Fprintf(&rows, "%d,Ann Holt,%d-05-%d,702-919-%04d\n", i, 1930+i%70, 13+i%17, i%10_000)
	}
	s.write("crowd.csv", rows.String())
}

// command is killed if it hangs, which fails whatever was expected of it.
func (s site) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.Context(), timeout)
	s.Cleanup(cancel)
	path := cmp.Or(s.program, *program)
	if path == "" {
		path = st.Must(os.Executable())(s)
	}
	command := exec.CommandContext(ctx, path, args...)
	command.Dir = s.folder
	command.SysProcAttr = s.user
	command.Env = []string{
		asProgram + "=1", "HOME=" + s.folder, "USER=olga",
		"NAMESAKE_STORE=" + s.store, "NAMESAKE_KEY_FILE=" + s.path("key"),
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + s.path("no-bus"), // so that nothing finds the user's own keyring
	}
	command.Env = append(command.Env, s.env...)
	return command
}

type outcome struct {
	site
	args           []string
	status         int
	stdout, stderr string
}

func (s site) try(args ...string) outcome {
	var stdout, stderr strings.Builder
	command := s.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	st.OK(s, command.Start())
	_ = command.Wait() // The status says more.
	return outcome{s, args, command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (s site) run(args ...string) outcome {
	s.Helper()
	o := s.try(args...)
	if o.status != 0 {
		s.Fatal(o)
	}
	return o
}

func (o outcome) String() string {
	return fmt.Sprintf("%v ended with status %d:\n%.1000s%.2000s", o.args, o.status, o.stdout, o.stderr)
}

func (o outcome) prints(parts ...string) {
	o.Helper()
	for _, part := range parts {
		if !strings.Contains(o.stdout, part) {
			o.Errorf("no %q in:\n%s", part, o.stdout)
		}
	}
}

func (o outcome) failedWith(cause string) bool {
	return o.status == 1 && strings.Contains(o.stderr, cause)
}

// refuses checks that a command failed for a cause, and gave no answer.
func (o outcome) refuses(cause string) {
	o.Helper()
	if !o.failedWith(cause) || o.stdout != "" {
		o.Errorf("want only an error about %q, but %v", cause, o)
	}
}

func decode[T any](o outcome) (value T) {
	o.Helper()
	st.OK(o, json.NewDecoder(strings.NewReader(o.stdout)).Decode(&value))
	return value
}

var bob = []string{
	"match", "--json", "--name", "Bob Quillfeather", "--dob", "1981-03-14", "--tax-id", "531276408",
	"--as-of", "2027-01-01",
}

// findsBob checks an answer from a store that holds bank.csv, and returns its inquiry's ID.
func (o outcome) findsBob() string {
	o.Helper()
	found := decode[answer.Answer](o)
	st.Equal(o, "the answer", []any{found.Verdict, found.Risk}, []any{answer.Match, answer.High})
	return found.InquiryID
}

// verified returns the number of records in a store that passes verify.
func (s site) verified() int {
	s.Helper()
	return decode[onfile.Verification](s.run("verify", "--json")).Records
}

// isNeverPlainNoFile is for a check after a first load that did not finish.
func (o outcome) isNeverPlainNoFile() {
	if o.status != 1 {
		o.prints("first load has not finished")
	}
}
