package intake

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAWorkbookThatRepeatsALongTextIsRefusedBeforeAnyRow(t *testing.T) {
	long := strings.Repeat("x", 30_000)
	repeating := func(rows int) string {
		sheet := [][]any{{"Name", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J"}}
		for range rows {
			sheet = append(sheet, []any{"Ada Quill", long, long, long, long, long, long, long, long, long, long})
		}
		return writeWorkbook(t, false, sheet)
	}
	if rows, err := tryRead(t, repeating(5), Options{}); err != nil || len(rows) != 5 {
		t.Errorf("%d rows of a small one: %v", len(rows), err)
	}
	large := repeating(900)
	if rows, err := tryRead(t, large, Options{}); !errors.Is(err, errWordyWorkbook) || len(rows) > 0 {
		t.Errorf("%d rows: %v", len(rows), err)
	}
	if _, err := Preview(t.Context(), large, Options{}, 5); !errors.Is(err, errWordyWorkbook) {
		t.Errorf("the preview gave %v", err)
	}
}

func TestAWorkbookOfTooManyTextsIsRefused(t *testing.T) {
	var shared sharedText
	for range maxWorkbookTexts + 1 {
		shared.see(xml.StartElement{Name: xml.Name{Local: "si"}})
	}
	if err := shared.check(); !errors.Is(err, errVariedWorkbook) {
		t.Errorf("the error is %v", err)
	}
}

func TestAGzipFileThatRepeatsALongTextIsRefusedEarly(t *testing.T) {
	long := strings.Repeat("x", 500_000)
	for name, parts := range map[string][2]string{
		"a.csv.gz":   {"name,note\n", "Ada Quill," + long + "\n"},
		"a.jsonl.gz": {"", `{"name": "Ada Quill", "note": "` + long + "\"}\n"},
		"a.json.gz":  {"[", `{"name": "Ada Quill", "note": "` + long + `"},`},
	} {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		fmt.Fprint(packer, parts[0], strings.Repeat(parts[1], 50))
		if err := packer.Close(); err != nil {
			t.Fatal(err)
		}
		rows, err := tryRead(t, write(t, name, packed.String()), Options{})
		if !errors.Is(err, errOverpacked) || len(rows) > 40 {
			t.Errorf("%s: %d rows: %v", name, len(rows), err)
		}
	}
}

func TestHeadingsCountSinceEveryRecordHoldsThem(t *testing.T) {
	heading := strings.Repeat("h", maxHeadingBytes)
	rows, err := tryRead(t, write(t, "a.csv", "name,"+heading+"\nAda Quill,1\n"), Options{})
	if err != nil || rows[0].Size < maxHeadingBytes {
		t.Errorf("%v: %v", rows, err)
	}
	_, err = tryRead(t, write(t, "a.csv", "name,h"+heading+"\nAda Quill,1\n"), Options{})
	if err == nil || !strings.Contains(err.Error(), "column 2 is longer than the limit") {
		t.Errorf("the error is %v", err)
	}
}

func TestAShelvedWorkbookIsReadWhole(t *testing.T) {
	path := writeWorkbook(t, false, [][]any{{"Name", "Note", "Phone"}, {"Ada Quill", nil, "208-555-0143"}})
	r, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := r.FreeWorkbook(); err != nil || len(r.Columns()) != 3 {
		t.Fatalf("%v: %v", r.Columns(), err)
	}
	var row Row
	err = errors.Join(r.Next(t.Context(), &row), r.Close())
	if err != nil || len(row.Record.Phones) != 1 {
		t.Errorf("%+v: %v", row.Record, err)
	}
}
