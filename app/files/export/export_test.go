package export_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/check"
	"namesake/app/files/export"
	"namesake/app/files/load"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/record/recordtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asAnalyst(t *testing.T) context.Context {
	return caller.With(t.Context(), caller.Caller{User: "ann"})
}

// filled returns a desk with four records of three people, two inquiries and a decision.
func filled(t *testing.T) *app.Desk {
	desk := app.OpenMemory()
	var records []record.Record
	for _, line := range []string{
		"source=A; record_id=1; name=Robert Quillfeather; dob=3/14/1961; tax_id=531-27-6408; document=531276408; " +
			"phone=208-555-0143; amount_owed=$1,240.50",
		"source=B; record_id=1; name=Bob Quillfeather; dob=1961-03-14; tax_id=531276408; account_id=531276408",
		"source=A; record_id=2; name=Tamsin <Orlavik> & Co\x01; dob=1970-01-01; tax_id=531-27-6408; phone=208-555-0143",
		"source=A; record_id=3; name==SUM(A1); phone=+1 813 555 0190; phone=813-555-0191; email=@x",
	} {
		records = append(records, *recordtest.Record(line))
	}
	records[0].Account.Opened, records[0].Other = "2019-05-02", []record.Column{{Name: "memo", Value: "spouse 607253391"}}
	must(desk.Put(asAnalyst(t), records))
	answers := must(desk.Check(asAnalyst(t), []record.Applicant{
		{Identity: records[0].Identity, AppliedAt: "2025-01-31T23:30:00-08:00"},
		{Identity: records[2].Identity, AppliedAt: "2025-01-15"},
	}, check.Options{}))
	must(desk.Decide(asAnalyst(t), decision.Request{
		Matter: decision.Matter{Inquiry: answers[0].InquiryID, Records: []record.Ref{records[0].Ref()}},
		Ruling: answer.RuledSame, Note: "-2+3 Saw the card: 531 27 6408",
	}))
	return desk
}

func exported(t *testing.T, desk *app.Desk, request export.Request) []byte {
	var out bytes.Buffer
	must(desk.Export(asAnalyst(t), request, &out))
	return out.Bytes()
}

func save(t *testing.T, desk *app.Desk, request export.Request, path string) error {
	return export.Save(path, request, func(out io.Writer) error {
		_, err := desk.Export(asAnalyst(t), request, out)
		return err
	})
}

// parquetRows reads a file back as text, by column. A null is left out.
func parquetRows(data []byte) (rows []map[string]string) {
	reader := parquet.NewReader(bytes.NewReader(data))
	for range reader.NumRows() {
		read, row := make([]parquet.Row, 1), map[string]string{}
		_, _ = reader.ReadRows(read) // the last row comes with io.EOF
		for _, value := range read[0] {
			if !value.IsNull() {
				row[reader.Schema().Columns()[value.Column()][0]] += value.String()
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTaxIDsAreMaskedUnlessRevealedAndEitherIsAudited(t *testing.T) {
	desk := filled(t)
	requests := []export.Request{{What: export.Graph, Format: export.GraphML}}
	for _, what := range []export.What{export.Records, export.Inquiries, export.Decisions} {
		for _, format := range []export.Format{export.CSV, export.JSONLines, export.Parquet} {
			requests = append(requests, export.Request{What: what, Format: format})
		}
	}
	for _, request := range requests {
		for _, request.Reveal = range []bool{false, true} {
			data := exported(t, desk, request)
			text := string(data)
			if request.Format == export.Parquet {
				text = fmt.Sprint(parquetRows(data))
			}
			text = strings.NewReplacer("-", "", " ", "").Replace(text)
			whole := strings.Contains(text, "531276408") || strings.Contains(text, "607253391")
			if whole != request.Reveal || !strings.Contains(text, "6408") {
				t.Errorf("%+v holds a whole tax ID: %v\n%s", request, whole, text)
			}
		}
	}
	for action, want := range map[audit.Action]int{audit.Export: 2 * len(requests), audit.Reveal: len(requests)} {
		query := audit.Query{Actions: []audit.Action{action}, User: "ann"}
		if events := must(desk.AuditTrail(t.Context(), query)).Events; len(events) != want {
			t.Errorf("%d events of %s, want %d", len(events), action, want)
		}
	}
}

func TestCSVKeepsTextAsText(t *testing.T) {
	desk := filled(t)
	for what, want := range map[export.What][]string{
		export.Records:   {"'=SUM(A1)", "'+1 813 555 0190", "'@x", "1961-03-14", "1240.50"},
		export.Inquiries: {"2025-02-01T07:30:00.000000Z", "A/1; B/1"},
		export.Decisions: {"'-2+3 Saw the card: ***-**-6408"},
	} {
		data := exported(t, desk, export.Request{What: what, Format: export.CSV})
		cells := slices.Concat(must(csv.NewReader(bytes.NewReader(data)).ReadAll())...)
		for _, cell := range want {
			if !slices.Contains(cells, cell) {
				t.Errorf("%s have no cell %q in %q", what, cell, cells)
			}
		}
	}
}

// A spreadsheet or a bulk loader reads CSV by position, so a new column goes last.
func TestReleasedColumnsKeepTheirPlaces(t *testing.T) {
	const identity = "name,company,dob,tax_id,document,address,city,state,zip,phone,email," +
		"more_names,more_documents,more_addresses,more_phones,more_emails,"
	desk := filled(t)
	for what, want := range map[export.What]string{
		export.Records: "source,record_id," + identity +
			"account_id,account_type,opened,closed,status,closure_reason,amount_owed,alert,expires,more_columns,masked",
		export.Inquiries: "inquiry_id,applied_at,recorded_at,kind,bank,branch,officer,verdict,risk,flags,search_ms," +
			"rank_ms,total_ms,rules,best_score,matched_records,case_id,applicant_id," + identity + "masked",
		export.Decisions: "decision_id,decided_at,decided_by,ruling,state,subject,inquiry_id,source,record_id,other," +
			"other_records,watchlist_entry,note,case_id,ended_at,ended_by,masked",
	} {
		data := exported(t, desk, export.Request{What: what, Format: export.CSV})
		header := must(csv.NewReader(bytes.NewReader(data)).Read())
		if got := strings.Join(header, ","); !strings.HasPrefix(got, want) {
			t.Errorf("%s have the columns %s", what, got)
		}
	}
}

func TestParquetHasProperTypes(t *testing.T) {
	data := exported(t, filled(t), export.Request{What: export.Records, Format: export.Parquet})
	schema := parquet.NewReader(bytes.NewReader(data)).Schema().String()
	for _, want := range []string{
		"optional int32 dob (DATE)", "optional int64 amount_owed (DECIMAL(18,2))",
		"more_phones (LIST)", "zip (STRING)",
	} {
		if !strings.Contains(schema, want) {
			t.Errorf("no %s in %s", want, schema)
		}
	}
	var got []string
	for _, row := range parquetRows(data) {
		got = append(got, row["dob"]+"/"+row["amount_owed"])
	}
	// The first day of 1970 is day zero, and no null.
	slices.Sort(got)
	if !slices.Equal(got, []string{"-3215/", "-3215/124050", "/", "0/"}) {
		t.Errorf("birth dates and debts are %q", got)
	}
}

func populated(t *testing.T) *app.Desk {
	desk := filled(t)
	for batch := range (demo.Population{Records: 3000, Seed: 3, Today: time.Now()}).Batches() {
		must(desk.Put(asAnalyst(t), batch))
	}
	return desk
}

func TestMonthsHoldEveryRowOnce(t *testing.T) {
	defer export.HoldAtMost(100_000)()
	desk, folder := populated(t), filepath.Join(t.TempDir(), "records")
	request := export.Request{What: export.Records, Format: export.Parquet, ByMonth: true}
	for range 2 {
		must(0, save(t, desk, request, folder))
	}
	seen, parts := map[string]int{}, must(fs.Glob(os.DirFS(folder), "*/*"))
	for _, part := range parts {
		for _, row := range parquetRows(must(os.ReadFile(filepath.Join(folder, part)))) {
			month, days := "unknown", 0
			if _, err := fmt.Sscan(row["opened"], &days); err == nil {
				month = time.Date(1970, 1, 1+days, 0, 0, 0, 0, time.UTC).Format("2006-01")
			}
			seen[row["source"]+row["record_id"]]++
			if !strings.HasPrefix(part, "month="+month+"/") {
				t.Errorf("a record of %s is in %s", month, part)
			}
		}
	}
	if rows := len(seen); rows != 3004 || !strings.Contains(fmt.Sprint(parts), "records-0002.parquet") {
		t.Errorf("%d records in %v", rows, parts)
	}
	for ref, times := range seen {
		if times > 1 {
			t.Errorf("%s is there %d times", ref, times)
		}
	}
}

func TestNothingIsNullNotZero(t *testing.T) {
	// A long run of values and then one of nulls, at each offset within a word of a bitmap.
	desk := app.OpenMemory()
	var records []record.Record
	for run := range 40 {
		for i := range 64 {
			r := record.Record{Source: "A", ID: fmt.Sprint(len(records)), Identity: record.Identity{Companies: []string{"Acme"}}}
			if i >= run && i < 2*run {
				r.Account.AmountOwed = "5"
			}
			records = append(records, r)
		}
	}
	must(desk.Put(asAnalyst(t), records))
	for _, row := range parquetRows(exported(t, desk, export.Request{What: export.Records, Format: export.Parquet})) {
		if row["amount_owed"] == "0" {
			t.Fatalf("record %s owes zero rather than null", row["record_id"])
		}
	}
}

func TestRevealedRecordsLoadBackEqualAndMaskedOnesAreRefused(t *testing.T) {
	first, path := populated(t), filepath.Join(t.TempDir(), "records")
	whole := export.Request{What: export.Records, Format: export.JSONLines, Reveal: true}
	must(0, save(t, first, whole, path+".jsonl"))
	second := app.OpenMemory()
	must(load.Files(asAnalyst(t), second, []string{path + ".jsonl"}, load.Options{}))
	lines := func(desk *app.Desk) []string { return slices.Sorted(strings.Lines(string(exported(t, desk, whole)))) }
	want, got := lines(first), lines(second)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("a record came back as\n%sfrom\n%s", got[i], want[i])
		}
	}
	for _, format := range []export.Format{export.CSV, export.JSONLines} {
		masked := path + "-masked." + string(format)
		must(0, save(t, first, export.Request{What: export.Records, Format: format}, masked))
		_, _ = load.Files(asAnalyst(t), second, []string{masked}, load.Options{}) // what matters is what it leaves
		if !slices.Equal(lines(second), want) {
			t.Errorf("a masked %s changed the store", format)
		}
	}
}

func TestTheGraphJoinsPeopleByWhatTheyShare(t *testing.T) {
	var graph struct {
		Nodes []struct {
			ID   string   `xml:"id,attr"`
			Data []string `xml:"data"`
		} `xml:"graph>node"`
		Edges []struct {
			Source string `xml:"source,attr"`
			Target string `xml:"target,attr"`
		} `xml:"graph>edge"`
	}
	must(0, xml.Unmarshal(exported(t, filled(t), export.Request{What: export.Graph, Format: export.GraphML}), &graph))
	names, links := map[string]string{}, []string{}
	for _, node := range graph.Nodes {
		names[node.ID] = node.Data[2]
		if node.Data[1] == "person" {
			names[node.ID] = node.ID + fmt.Sprint(slices.Sorted(strings.SplitSeq(node.Data[len(node.Data)-1], "; ")))
		}
	}
	for _, edge := range graph.Edges {
		links = append(links, names[edge.Source]+" "+names[edge.Target])
	}
	want := []string{"P1[A/1 B/1] ***-**-6408", "P1[A/1 B/1] 208-555-0143", "P2[A/2] ***-**-6408", "P2[A/2] 208-555-0143"}
	slices.Sort(links)
	if !reflect.DeepEqual(links, want) || len(graph.Nodes) != 5 {
		t.Errorf("links %q among %v", links, names)
	}
}

func TestAnExportAppearsWholeOrNotAtAll(t *testing.T) {
	desk, errCut := filled(t), errors.New("the line was cut")
	for _, byMonth := range []bool{false, true} {
		folder, request := t.TempDir(), export.Request{What: export.Inquiries, Format: export.CSV, ByMonth: byMonth}
		list := func() (names []string) {
			must(0, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
				if info := must(entry.Info()); !entry.IsDir() {
					name += fmt.Sprint(info.Size(), info.Mode())
				}
				names = append(names, name)
				return err
			}))
			return names
		}
		for range 2 { // with nothing there, and over an earlier export
			before := list()
			err := export.Save(filepath.Join(folder, "out"), request, func(out io.Writer) error {
				must(out.Write(exported(t, desk, request)[:600]))
				return errCut
			})
			if after := list(); !errors.Is(err, errCut) || !slices.Equal(before, after) {
				t.Errorf("%v, leaving %v in place of %v", err, after, before)
			}
			must(0, save(t, desk, request, filepath.Join(folder, "out")))
		}
		if err := save(t, desk, request, folder); err == nil {
			t.Errorf("a folder with other files was replaced, leaving %v", list())
		}
	}
}

func TestAnInquiryKeepsItsFlagsAndItsDocumentsExpiry(t *testing.T) {
	desk := filled(t)
	must(desk.Check(asAnalyst(t), []record.Applicant{{
		Identity:        recordtest.Record("name=Ida Marsh; dob=1960-01-02; tax_id=531-27-6408; document=X7781234").Identity,
		DocumentExpires: "3/4/2020", AppliedAt: "2025-02-02",
	}}, check.Options{}))
	text := exported(t, desk, export.Request{What: export.Inquiries, Format: export.CSV})
	rows := must(csv.NewReader(bytes.NewReader(text)).ReadAll())
	last := func(column string) string { return rows[len(rows)-1][slices.Index(rows[0], column)] }
	if last("document_expires") != "2020-03-04" || !strings.Contains(last("flags"), "reused_id") {
		t.Errorf("the export is\n%s", text)
	}
}
