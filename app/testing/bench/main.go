// Bench measures a namesake binary on the demo population, through its command line.
//
// Usage: go run ./app/testing/bench [-records N] [-commands] BINARY
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"namesake/app"
	"namesake/matching/answer"
	"namesake/matching/marks"
)

const (
	updates    = 10_000
	coldStarts = 21
)

func main() {
	records := flag.Int("records", 1_000_000, "how many records to load")
	span := flag.Duration("span", time.Minute, "how long the service's crowd goes on")
	prepared := flag.String("service", "",
		"measure only the service, on a `folder` with store, key, applicants.csv, records.csv and more.csv")
	commands := flag.Bool("commands", false, "time every command, on a tenth of the records and on all")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./app/testing/bench [-records N] [-commands] BINARY")
	}
	if *prepared != "" {
		b := bench{binary: flag.Arg(0), folder: *prepared}
		b.service(*span)
		if b.err != nil {
			log.Fatal(b.err)
		}
		return
	}
	folder, err := os.MkdirTemp("", "namesake-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := bench{binary: flag.Arg(0), folder: folder, records: *records}
	if *commands {
		b.commands()
	} else {
		b.measure()
		b.logged()
		b.writeMore()
		b.service(*span)
	}
	if err := errors.Join(b.err, os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}

// bench stops at its first error, so its steps need not check.
type bench struct {
	binary, folder string
	records        int
	err            error
}

func (b *bench) measure() {
	b.run("demo", b.folder, "--records", strconv.Itoa(b.records), "--applicants", "5000", "--seed", "2")
	_, took := b.run("load", b.path("records.csv"))
	var status app.Status
	b.decode(&status, "status")
	b.report("load", "%.0f records/s, %d MB on disk", float64(b.records)/took.Seconds(), status.DiskBytes>>20)
	b.checks("checks after the load")

	for _, name := range []string{"evidence", "classic"} {
		var report marks.Report
		b.decode(&report, "rules", "test", "--rules", name,
			"--file", b.path("applicants.csv"), "--truth", b.path("truth.csv"))
		n := report.All
		b.report("errors of "+name, "%d wrong, %d missed and %d unseen of %d own records; %d reviews",
			n.Wrong, n.Missed, n.Unseen, n.Own, n.Reviews)
	}

	for _, file := range b.scatteredUpdates() {
		b.run("load", file)
	}
	b.checks("checks after 10,000 updates")

	times := make([]time.Duration, coldStarts)
	for i := range times {
		_, times[i] = b.run("match", "--practice", "--name", "Bob Smith", "--dob", "1981-03-14")
	}
	slices.Sort(times)
	b.report("one cold match", "median %d ms", times[coldStarts/2].Milliseconds())
}

func (b *bench) checks(title string) {
	out, took := b.run("match", "--practice", "--json", "--file", b.path("applicants.csv"))
	var times []time.Duration
	for lines := json.NewDecoder(bytes.NewReader(out)); b.err == nil && lines.More(); {
		var a answer.Answer
		b.err = lines.Decode(&a)
		times = append(times, time.Duration(a.Timings.Total*float64(time.Millisecond)))
	}
	if n := len(times); n > 0 {
		b.report(title, "%s, %.0f checks/s", spread(times), float64(n)/took.Seconds())
	}
}

// scatteredUpdates writes rows from all over the records' file, each under a new account type, as a hundred
// small files.
func (b *bench) scatteredUpdates() []string {
	const files = 100
	records, err := os.Open(b.path("records.csv"))
	b.err = errors.Join(b.err, err)
	if b.err != nil {
		return nil
	}
	defer func() { _ = records.Close() }() // It was only read.
	var texts [files][]byte
	step := max(b.records/updates, 1)
	for row, lines := 0, bufio.NewScanner(records); lines.Scan(); row++ {
		for i := range texts {
			if row == 0 || row%step == 0 && row/step%files == i {
				changed := bytes.Replace(lines.Bytes(), []byte(",checking,"), []byte(",savings,"), 1)
				texts[i] = fmt.Appendln(texts[i], string(changed))
			}
		}
	}
	paths := make([]string, files)
	for i := range paths {
		paths[i] = b.path(fmt.Sprintf("update%d.csv", i))
		b.err = errors.Join(b.err, os.WriteFile(paths[i], texts[i], 0o600))
	}
	return paths
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) command(args ...string) *exec.Cmd {
	command := exec.Command(b.binary, args...)
	command.Env = append(os.Environ(), "NAMESAKE_STORE="+b.path("store"), "NAMESAKE_KEY_FILE="+b.path("key"))
	return command
}

func (b *bench) run(args ...string) (stdout []byte, took time.Duration) {
	if b.err != nil {
		return nil, 0
	}
	command := b.command(args...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	began := time.Now()
	stdout, err := command.Output()
	const someRowsRefused = 3
	if err != nil && command.ProcessState.ExitCode() != someRowsRefused {
		b.err = fmt.Errorf("namesake %s: %w: %s", args[0], err, stderr.String())
	}
	return stdout, time.Since(began)
}

func (b *bench) decode(into any, args ...string) {
	out, _ := b.run(append(args, "--json")...)
	if b.err == nil {
		b.err = json.Unmarshal(out, into)
	}
}

func (b *bench) report(title, format string, args ...any) {
	if b.err == nil {
		fmt.Printf("%-30s%s\n", title, fmt.Sprintf(format, args...))
	}
}
