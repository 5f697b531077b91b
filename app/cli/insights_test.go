package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func withInquiries(t *testing.T) {
	t.Helper()
	withCustomers(t)
	writeFile(t, "applicants.csv", `name,dob,tax_id,bank,applied_at
Bob Quillfeather,1981-03-14,531276408,"Harbour, N.A.",2025-04-01T02:00:00Z
Tamsin Orlavik,1984-03-09,607253391,"Harbour, N.A.",2025-04-02T12:00:00Z
Nobody Atall,1990-01-01,,Prairie`+"\x1b[2J"+`,2025-04-02T12:00:00Z
`)
	run(t, "match", "--file", "applicants.csv", "--as-of", "2027-01-01").exits(exitDone)
}

func TestInsightsAnswersByGroup(t *testing.T) {
	withInquiries(t)
	run(t, "insights", "--group-by", "bank,risk", "--json").exits(exitDone).
		prints(`{"bank":"Harbour, N.A.","count":1,"risk":"high"}`)
	run(t, "insights", "--group-by", "bank", "--of", "risk=high,hold").exits(exitDone).
		prints("50.0%", "Prairie\ufffd[2J", "2 groups of 3 inquiries")
	run(t, "insights", "--where", "bank=Harbour, N.A.", "--where", "flag!=", "--rebuild", "--json").
		exits(exitDone).prints(`{"count":1}`)
	run(t, "insights", "--group-by", "month", "--zone", "America/Chicago", "--json").
		prints(`{"count":1,"month":"2025-03"}` + "\n" + `{"count":2,"month":"2025-04"}`)
	run(t, "insights", "--group-by", "month", "--zone", "America/Chicago").prints("March 2025", "April 2025")
	run(t, "insights", "--measure", "p99.9", "--stage", "search", "--json").prints(`"search_p99.9_ms":`)
	run(t, "insights", "--group-by", "status", "--json").prints(`{"count":1,"status":"open"}`)
	run(t, "insights", "--days", "7", "--measure", "count").exits(exitDone).prints("No inquiries")
	run(t, "insights", "--group-by", "bnak").exits(exitUsage).warns("only bank, branch")
	run(t, "insights", "--where", "risk").exits(exitUsage).warns("a filter is written like")
}

func TestInsightsOpensOnAManagersFigures(t *testing.T) {
	withInquiries(t)
	run(t, "match", "--practice", "--name", "Bob Quillfeather", "--dob", "1981-03-14")
	run(t, "insights").exits(exitDone).prints("All banks · all time · 3 checks", "1 case. The oldest, case ",
		"Over 30 days", "Not taken", "No case was closed.", "No outcome", "It is not a forecast", "0 overdue")
	run(t, "insights", "--json").exits(exitDone).prints(`"count":3,"backlog":{"cases":1,"open":1,`)
	run(t, "insights", "--practice", "--json").prints(`"count":4,`)
	run(t, "insights", "--days", "7", "--json").prints(`"count":0,`, `"applications":0`)
	run(t, "insights", "--bank", "Harbour, N.A.").prints("Harbour, N.A. · all time · 2 checks")
	run(t, "insights", "--bank", "Harbor").warns(`no check, case or dispute is of the bank "Harbor"`)
	run(t, "insights", "--bank", "Harbour, N.A.", "--measure", "count", "--json").prints(`{"count":2}`)
	run(t, "insights", "--where", "kind=practice", "--json").prints(`{"count":1}`)
	run(t, "insights", "--measure", "count", "--json").prints(`{"count":3}`)
}

func TestExportTakesItsFormFromThePath(t *testing.T) {
	withInquiries(t)
	for out, file := range map[string]string{
		"by-month": "by-month/month=2025-04/inquiries-0001.parquet", "one.parquet": "one.parquet", "one.CSV": "one.CSV",
	} {
		run(t, "export", "inquiries", "--out", out).exits(exitDone).prints("Wrote 3 inquiries")
		if info, err := os.Stat(filepath.FromSlash(file)); err != nil || info.IsDir() {
			t.Errorf("--out %s made no file %s", out, file)
		}
	}
	run(t, "export", "records", "--out", "-", "--reveal").exits(exitDone).prints(`"tax_id":"531-27-6408"`)
	run(t, "export", "graph", "--out", "people.graphml", "--json").exits(exitDone).prints(`"rows":2`)
	run(t, "export", "records", "--out", "masked.csv").exits(exitDone)
	run(t, "load", "masked.csv").warns("masked export")
	run(t, "export", "records", "--out", "records.xlsx").exits(exitUsage).warns("--format")
	run(t, "export", "graph", "--out", "people.csv").exits(exitUsage).warns("graphml")
	run(t, "export", "records", "--out", "absent/records.csv").exits(exitFailed).warns("nothing can be saved in absent")
}
