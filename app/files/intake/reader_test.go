package intake

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"namesake/matching/record"
)

const cleanFile = `record_id,first_name,last_name,dob,tax_id,address,zip
R1,José,Núñez,1981-03-14,062-93-5473,"9 Fenn Rd, Apt 2",07647
R2,Ada,Null,1990-01-02,,,
`

var cleanRecords = []record.Record{
	{Source: "bank", ID: "R1", Identity: record.Identity{
		Names: []record.Name{{First: "José", Last: "Núñez"}}, BirthDate: "1981-03-14", TaxID: "062-93-5473",
		Addresses: []record.Address{{Line: "9 Fenn Rd, Apt 2", ZIP: "07647"}},
	}},
	{Source: "bank", ID: "R2", Identity: record.Identity{
		Names: []record.Name{{First: "Ada", Last: "Null"}}, BirthDate: "1990-01-02",
	}},
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func tryRead(t testing.TB, path string, options Options) (rows []Row, err error) {
	t.Helper()
	r, err := Open(t.Context(), path, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	for {
		var row Row
		if err := r.Next(t.Context(), &row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
}

func read(t testing.TB, text string, options Options) []Row {
	t.Helper()
	rows, err := tryRead(t, write(t, "bank.txt", text), options)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func expectEqual(t testing.TB, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func expectRecords(t testing.TB, rows []Row, want []record.Record) {
	t.Helper()
	var got []record.Record
	for _, row := range rows {
		if row.Refusal != "" {
			t.Errorf("line %d refused: %s", row.Line, row.Refusal)
		}
		got = append(got, row.Record)
	}
	expectEqual(t, got, want)
}

func encoded(t *testing.T, to encoding.Encoding, text string) string {
	t.Helper()
	text, err := to.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestEveryWayOfSavingAFileReadsTheSame(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanFile) }
	header, _, _ := strings.Cut(cleanFile, "\n")
	first := `{"record_id": "R1", "first_name": "Jos\u00e9", "last_name": "Núñez",` +
		` "dob": "1981-03-14", "tax_id": "062-93-5473",` +
		` "address": "9 Fenn Rd, Apt 2", "zip": "07647"}`
	second := `{"record_id": "R2", "first_name": "Ada", "last_name": "Null", "dob": "1990-01-02", "tax_id": null}`
	for name, text := range map[string]string{
		"clean":               cleanFile,
		"semicolons":          swap(", ", ", ", ",", ";"),
		"tabs":                swap(", ", ", ", ",", "\t"),
		"pipes":               swap(", ", ", ", ",", "|"),
		"byte-order mark":     "\ufeff" + cleanFile,
		"UTF-16 from Excel":   encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), swap("\n", "\r\n")),
		"CR":                  swap("\n", "\r"),
		"CR CR LF":            swap("\n", "\r\r\n"),
		"no last line end":    strings.TrimSpace(cleanFile),
		"title":               "Customers, by name\nsep=,\n,,,\n\n" + cleanFile,
		"empty rows":          swap("\n", "\n\n , ,,\n"),
		"padding":             swap(", ", ", ", `,"`, `, "`, `",`, `",`, ",", " ,\u00a0 "),
		"header repeated":     swap("\nR2", "\n"+header+"\nR2"),
		"delimiter after all": swap("\n", ",\n"),
		"delimiter after row": swap("zip\n", "zip\n", "\n", ",\n"),
		"usual headings": swap(header,
			"Customer ID,Given Name,SURNAME,Date of Birth (ISO),SSN#,Street Address,Postal Code"),
		"nothing spelt out":   swap(",,,\n", ",NULL,N/A,\\N\n"),
		"zeros kept by Excel": swap("07647", `"=""07647"""`, "062-", "'062-"),
		"JSON Lines":          first + "\r\n\r\n" + second,
		"JSON array":          "\ufeff[" + first + ",\n" + second + "]\n",
		"wrapped array":       `{"records": [` + first + "," + second + `], "page": {"next": null}}`,
		"indented objects":    strings.ReplaceAll(first+"\n"+second, `", "`, "\",\n  \""),
	} {
		t.Run(name, func(t *testing.T) { expectRecords(t, read(t, text, Options{}), cleanRecords) })
	}
	for name, c := range map[string]struct {
		path    string
		options Options
	}{
		"gzip":           {path: write(t, "bank.csv.GZ", gzipped(t, cleanFile))},
		"standard input": {StandardInput, Options{Stdin: strings.NewReader(cleanFile), Source: "bank"}},
		"named encoding": {write(t, "bank.csv", encoded(t, charmap.Windows1252, cleanFile)), Options{Encoding: "CP1252"}},
		"mapped": {
			write(t, "bank.csv", swap("last_name", "Nachname")),
			Options{Map: map[string]string{"nachname": "last_name"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rows, err := tryRead(t, c.path, c.options)
			if err != nil {
				t.Fatal(err)
			}
			expectRecords(t, rows, cleanRecords)
		})
	}
}

func TestFilesThatAreRefusedNameTheCause(t *testing.T) {
	packed := gzipped(t, cleanFile+strings.Repeat("R3,Al,Bo,,,,\n", 50_000))
	for name, c := range map[string]struct{ file, text, want string }{
		"empty":              {"a.csv", "\n\n", "empty"},
		"no identity column": {"a.csv", "record_id,Colour\n1,red\n", `"Colour"`},
		"no header":          {"a.csv", "Ada Quill,1990-01-02\n", "no header"},
		"JSON of other keys": {"a.json", `[{"colour": "red"}]`, "--map"},
		"UTF-16 without mark": {
			"a.csv", encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), cleanFile),
			"--encoding",
		},
		"gzip not so named": {"a.csv", packed, ".gz"},
		"gzip with a brace": {"a.csv", packed + "\n{", "standard input"},
		"gzip cut short":    {"a.csv.gz", packed[:len(packed)-20], "cut short"},
		"JSON cut short":    {"a.json", `[{"name": "Ada Quill"},`, "cut short"},
		"JSON left open":    {"a.json", `[{"name": "Ada Quill"}`, "cut short"},
		"comment above JSON": {
			"a.json", "// people\n[\n{\n\"name\": \"Ada Quill\",\n\"email\": \"\"\n}]", "must start with",
		},
		"two arrays":       {"a.json", `[{"name": "Ada Quill"}] [{"name": "Al"}]`, "more text"},
		"huge JSON value":  {"a.json", `[{"name": "` + strings.Repeat("a", 2*maxRowBytes) + `"}]`, "limit"},
		"endless header":   {"a.csv", strings.Repeat("a", maxRowBytes), "limit"},
		"too many columns": {"a.csv", "name" + strings.Repeat(",x", maxColumns) + "\n", "limit"},
		"old workbook":     {"a.xls", "x", ".xlsx"},
		"false workbook":   {"a.xlsx", cleanFile, "not an .xlsx"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := tryRead(t, write(t, c.file, c.text), Options{})
			if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.file) ||
				strings.Contains(err.Error(), "Quill") {
				t.Errorf("got %v, want an error that names the file and %q, and no person", err, c.want)
			}
		})
	}
}

func TestABadRowIsRefusedAndTheRestAreRead(t *testing.T) {
	const csv = "name,city,zip\nAl,Rye,1\nBAD\nCy,Rye,3\nDi,\"Rye\",4\n"
	const jsonl = "\n{\"name\":\"Al\"}\nBAD\n{\"name\":\"Cy\"}\n{\"name\":\"Di\"}"
	for name, c := range map[string]struct{ file, row, want string }{
		"too few cells":      {csv, "Bo,Rye", "2 cells"},
		"unquoted comma":     {csv, "Quill, Bo,Rye,", "4 cells"},
		"open quote":         {csv, `"Bo,Rye,2`, "quotation mark"},
		"open quote, later":  {csv, `Bo,"Rye,2`, "quotation mark"},
		"open quote, at end": {csv, `Bo,Rye,"2`, "quotation mark"},
		"other encoding":     {csv, "Jos\xe9,Rye,2", "--encoding"},
		"no identity":        {csv, "N/A,,NULL", "no name"},
		"rounded ID":         {strings.Replace(csv, "zip", "id", 1), "Bo,Rye,1.23457E+11", "rounded"},
		"long name":          {csv, strings.Repeat("a", 10_000) + ",Rye,2", "limit"},
		"long line":          {csv, strings.Repeat("a,", 2*maxRowBytes), "limit"},
		"broken JSON":        {jsonl, `{"name": "Bo"`, "not valid JSON"},
		"not an object":      {jsonl, `["Bo"]`, "not a JSON object"},
		"deep JSON":          {jsonl, `{"name":` + strings.Repeat("[", 100_000), "nested"},
		"masked export":      {jsonl, `{"name": "Bo", "masked": true}`, "--reveal"},
		"too many values":    {jsonl, `{"phone": [` + strings.Repeat("1,", maxValues) + `1]}`, "limit"},
	} {
		t.Run(name, func(t *testing.T) {
			rows := read(t, strings.Replace(c.file, "BAD", c.row, 1), Options{})
			var titles []string
			for i, row := range rows {
				if row.Line != i+2 || (row.Refusal != "") != (i == 1) {
					t.Errorf("row %d is on line %d, with refusal %q", i, row.Line, row.Refusal)
				}
				if row.Refusal == "" {
					titles = append(titles, row.Record.Title())
				} else if !strings.Contains(row.Refusal, c.want) || len(c.row) < maxRowBytes && row.Text != c.row {
					t.Errorf("refused %.40q because %q, want %q", row.Text, row.Refusal, c.want)
				}
			}
			expectEqual(t, titles, []string{"Al", "Cy", "Di"})
		})
	}
}

func TestQuotedCells(t *testing.T) {
	rows := read(t, "name,note\r\nRobert \"Bob\" Quill,\"one, \"\"two\"\"\r\n\r\nthree\"\r\nAl,\"\"\r\n", Options{})
	expectEqual(t, rows[0].Record.Title(), `Robert "Bob" Quill`)
	expectEqual(t, rows[0].Record.Other, []record.Column{{Name: "note", Value: "one, \"two\"\n\nthree"}})
	expectEqual(t, []int{rows[0].Line, rows[1].Line}, []int{2, 5})
}

func TestPreviewShowsColumnsEvenOfARefusedFile(t *testing.T) {
	path := write(t, "bank.csv", "Report\nHolder;Colour\nAda Quill;red\nAl Bo;blue\n")
	sample, err := Preview(t.Context(), path, Options{}, 1)
	if err != nil || sample.Refusal == "" {
		t.Fatalf("got %+v, %v", sample, err)
	}
	expectEqual(t, sample.Columns, []Column{{Heading: "Holder", Field: Keep}, {Heading: "Colour", Field: Keep}})
	sample, err = Preview(t.Context(), path, Options{Map: map[string]string{"Holder": "name"}}, 1)
	if err != nil || sample.Refusal != "" || len(sample.Rows) != 1 {
		t.Fatalf("got %+v, %v", sample, err)
	}
	described := []string{sample.Format, sample.Source, sample.Rows[0].Record.Title()}
	expectEqual(t, described, []string{"semicolon-separated text", "bank", "Ada Quill"})
}

func TestAliases(t *testing.T) {
	want := [][2]string{{"Margaret", "Peggy"}, {"Margaret", "Meg"}}
	for _, text := range []string{
		"\ufeffName,Alias\r\nMargaret,Peggy\r\n\r\nMargaret, Meg\r\n",
		"sep=;\nMargaret;Peggy;Meg",
	} {
		got, err := ReadAliases(t.Context(), write(t, "a.csv", text))
		expectEqual(t, []any{got, err}, []any{want, nil})
	}
	_, err := ReadAliases(t.Context(), write(t, "a.csv", "name,alias\nMargaret\n"))
	if err == nil || !strings.Contains(err.Error(), "a.csv:2") {
		t.Errorf("got %v, want the line", err)
	}
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		cleanFile,
		"name,dob\n\"a\n\"b,1/2/03\r",
		`[{"names":[{"name":"a"}],"other":[{"name":1}]}]`,
		"{\"id\":1,\"name\":[[]]}\n{",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := tryRead(t, StandardInput, Options{Stdin: strings.NewReader(text)})
		line := 0
		for _, row := range rows {
			if row.Line < max(line, 1) || row.Line > len(text) {
				t.Fatalf("line %d follows line %d", row.Line, line)
			}
			line = row.Line
		}
	})
}

func BenchmarkReadCSV(b *testing.B) {
	const header = "source,record_id,first_name,middle_name,last_name,suffix,dob,tax_id," +
		"address,city,state,zip,phone,email," +
		"account_id,account_type,opened,closed,status,closure_reason,amount_owed\n"
	const line = "BANK01,R1,Andrea,May,Quill,,2000-09-04,062-93-5473,188 Fenn Rd,Rye,NY,10580," +
		"9145550143,aq@mail.example,A1,checking,2017-09-16,,open,,\n"
	r, err := Open(b.Context(), write(b, "bank.csv", header+strings.Repeat(line, b.N)), Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	b.ResetTimer()
	var row Row
	for range b.N {
		err = errors.Join(err, r.Next(b.Context(), &row))
	}
	if err := errors.Join(err, r.Close()); err != nil {
		b.Fatal(err)
	}
}
