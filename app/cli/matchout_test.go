package cli

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"

	"github.com/xuri/excelize/v2"
)

const applicantsForExcel = `applicant_id,application_id,role,name,dob,tax_id
A1,J1,holder,Ann Holt,1991-05-05,612-40-7781
531276408,,,=Bob Quillfeather,1981-03-14,531-27-6408
A3,,,,,
A4,J1,joint holder,Robert Quillfeather,1981-03-14,531-27-6408
A5,,,Cy Dole 644-30-5172,1970-02-03,
`

func TestAFilesAnswersAreSavedForExcel(t *testing.T) {
	withCustomers(t)
	writeFile(t, "in.csv", applicantsForExcel)
	match := []string{"match", "--file", "in.csv", "--practice", "--as-of", "2027-01-01", "--out"}
	saved := run(t, append(match, "out.xlsx")...).exits(exitRefused).warns("Wrote the answers to out.xlsx")
	if saved.stdout != "" {
		t.Errorf("it printed %q", saved.stdout)
	}
	book, err := excelize.OpenFile("out.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows("Answers")
	if err != nil || len(rows) != 6 {
		t.Fatalf("the workbook has %q, %v", rows, err)
	}
	for i, want := range [][]string{
		{"2|A1|Ann Holt|J1|Holder|Priority 2: High risk|No file|High|"},
		{
			"3|***-**-6408|=Bob Quillfeather|||Priority 2: High risk|Match|High|", "Closed for fraud",
			"Robert Quillfeather (bank/R1)",
		},
		{"4|A3||||Priority 4: Not checked|Not checked|Unknown|", "has no name"},
		{"5|A4|Robert Quillfeather|J1|Joint holder|Priority 2: High risk|Match|High|"},
		{"6|A5|Cy Dole ***-**-5172|"},
	} {
		saved.holds(strings.Join(rows[i+1], "|"), want)
	}
	if id := slices.Index(rows[0], "Check ID"); rows[1][id] == "" || rows[1][id] != rows[4][id] {
		t.Errorf("one application's checks are %q and %q", rows[1][id], rows[4][id])
	}

	run(t, append(match, "out.csv", "--json")...).prints(`"parties"`)
	text, _ := os.ReadFile("out.csv")
	lines, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	leaks := strings.Contains(strings.ReplaceAll(string(text), "-", ""), "531276408")
	if err != nil || len(lines) != 6 || strings.HasPrefix(lines[2][2], "=") || leaks {
		t.Errorf("the CSV file is %s, %v", text, err)
	}
}

func TestASavedCaseNumberOpensTheCase(t *testing.T) {
	withCustomers(t)
	writeFile(t, "in.csv", applicantsForExcel)
	run(t, "match", "--file", "in.csv", "--as-of", "2027-01-01", "--json", "--out", "out.csv").prints(`"parties"`)
	text, _ := os.ReadFile("out.csv")
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	number := rows[1][slices.Index(rows[0], "Case")]
	if !answer.IsCaseNumber(number) {
		t.Errorf("the case is given as %q", number)
	}
	run(t, "show", number).exits(exitDone).prints("Ann Holt")
}

func TestABadPathForTheAnswersChecksNobody(t *testing.T) {
	withCustomers(t)
	writeFile(t, "in.csv", applicantsForExcel)
	if err := os.Mkdir("folder.csv", 0o700); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"./in.csv": "would replace", "out.txt": ".xlsx or .csv", "none/out.csv": "nothing can be saved in",
		"folder.csv": "is a folder", strings.Repeat("n", 300) + ".csv": "too long",
	} {
		if failed := run(t, "match", "--file", "in.csv", "--out", path).warns(want); failed.status == exitDone {
			t.Errorf("%s was accepted", path)
		}
	}
	run(t, "match", "--name", "Ann Holt", "--out", "out.csv").exits(exitUsage).warns("needs --file")
	if text, _ := os.ReadFile("in.csv"); string(text) != applicantsForExcel {
		t.Errorf("the applicants are now %q", text)
	}
	run(t, "search", "Ann Holt").warns("0 found")
}
