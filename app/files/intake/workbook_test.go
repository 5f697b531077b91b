package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"namesake/matching/record"
)

func writeWorkbook(t *testing.T, from1904 bool, sheets ...[][]any) string {
	t.Helper()
	file := excelize.NewFile()
	err := file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	dateStyle, styleErr := file.NewStyle(&excelize.Style{NumFmt: 14})
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, sheetErr := file.NewSheet(name)
		for n, cells := range rows {
			err = errors.Join(err, sheetErr, file.SetSheetRow(name, fmt.Sprint("A", n+1), &cells))
		}
		err = errors.Join(err, file.SetCellStyle(name, "E4", "E4", dateStyle))
	}
	path := filepath.Join(t.TempDir(), "bank.xlsx")
	if err := errors.Join(err, styleErr, file.SaveAs(path), file.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWorkbookCells(t *testing.T) {
	day := time.Date(1924, 3, 4, 0, 0, 0, 0, time.UTC)
	for _, from1904 := range []bool{false, true} {
		rows, err := tryRead(t, writeWorkbook(t, from1904, [][]any{{"Notes"}}, [][]any{
			{"Customers"}, {}, {"Name", "DOB", "SSN", "Amount owed", "Reviewed"},
			{"Ada Quill", day, 62935473, 1240.1, day}, {}, {"Al Bo", 19840309}, {"Cy Do", "13/1/90"},
		}), Options{})
		if err != nil {
			t.Fatal(err)
		}
		expectRecords(t, rows, []record.Record{
			{
				Source: "bank", Account: record.Account{AmountOwed: "1240.1"},
				Other:    []record.Column{{Name: "Reviewed", Value: "1924-03-04"}},
				Identity: record.Identity{Names: []record.Name{{Full: "Ada Quill"}}, BirthDate: "1924-03-04", TaxID: "62935473"},
			},
			{Source: "bank", Identity: record.Identity{Names: []record.Name{{Full: "Al Bo"}}, BirthDate: "19840309"}},
			{Source: "bank", Identity: record.Identity{
				Names: []record.Name{{Full: "Cy Do"}}, BirthDate: "13/1/90", DayFirst: true,
			}},
		})
		expectEqual(t, []int{rows[0].Line, rows[1].Line}, []int{4, 6})
	}
}

func TestAFormulaWithNoSavedResultIsNotAnEmptyCell(t *testing.T) {
	for cell, refused := range map[string]bool{
		"Sheet1!B2": true, "Sheet1!A3": true, "Sheet1!D2": false, "Sheet1!C4": false, "Sheet2!B2": false,
	} {
		people := [][]any{{"Name", "SSN", "Amount owed", "Remark"}, {"Ada Quill"}, {}, {"Total", nil, nil, 1}}
		path := writeWorkbook(t, false, people, [][]any{{"Notes"}})
		file, err := excelize.OpenFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sheet, name, _ := strings.Cut(cell, "!")
		if err := errors.Join(file.SetCellFormula(sheet, name, "Z1&Z2"), file.Save(), file.Close()); err != nil {
			t.Fatal(err)
		}
		_, err = tryRead(t, path, Options{})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "cell "+name+" is a formula") {
			t.Errorf("a formula in %s gave %v", cell, err)
		}
	}
}

func TestStoredNumbers(t *testing.T) {
	for stored, want := range map[string]string{
		"1240.0999999999999": "1240.1", "5.31276408E8": "531276408", "914.5550143": "914.5550143",
		"007": "007",
	} {
		expectEqual(t, plainNumber(stored), want)
	}
}

func TestOneOfSeveralSheetsMustBeChosen(t *testing.T) {
	path := writeWorkbook(t, false, [][]any{{"name"}, {"Al"}}, [][]any{{"name"}, {"Bo"}})
	if _, err := tryRead(t, path, Options{}); err == nil || !strings.Contains(err.Error(), "--sheet") {
		t.Errorf("got %v, want advice to use --sheet", err)
	}
	rows, err := tryRead(t, path, Options{Sheet: "sheet2"})
	if err != nil || len(rows) != 1 || rows[0].Record.Title() != "Bo" {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestAnOversizedWorkbookIsNotUnpacked(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{
		Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: maxWorkbookBytes + 1,
	})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	_, err = tryRead(t, write(t, "a.xlsx", packed.String()), Options{})
	if err == nil || !strings.Contains(err.Error(), "limit of 256 MB") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestADamagedWorkbookIsNotReadInPart(t *testing.T) {
	rows := [][]any{{"name"}}
	for i := range 500 {
		rows = append(rows, []any{fmt.Sprint("Al ", i)})
	}
	path := writeWorkbook(t, false, rows)
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sheetStart := bytes.Index(packed, []byte("xl/worksheets/sheet1.xml"))
	clear(packed[sheetStart+2000:][:50])
	got, err := tryRead(t, write(t, "a.xlsx", string(packed)), Options{})
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %d rows and %v, want an error", len(got), err)
	}
}

func TestASheetOfBrokenXMLIsRefused(t *testing.T) {
	for _, text := range []string{"<worksheet><row/>", "<worksheet>\x01</worksheet>", strings.Repeat("<a>", 1000)} {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		part, _ := archive.Create("xl/worksheets/sheet1.xml")
		_, err := part.Write([]byte(text))
		if err := errors.Join(err, archive.Close()); err != nil {
			t.Fatal(err)
		}
		if _, err := checkArchive(packed.Bytes()); err == nil {
			t.Errorf("%.30q was accepted", text)
		}
	}
}

func TestACellsFormatDecidesWhetherItIsADate(t *testing.T) {
	custom := func(format string) excelize.Style { return excelize.Style{CustomNumFmt: &format} }
	for _, c := range []struct {
		style excelize.Style
		want  string
	}{
		{excelize.Style{}, "31481"},
		{excelize.Style{NumFmt: 3}, "31481"},
		{custom(`0 "days"`), "31481"},
		{custom("000000"), "031481"},
		{excelize.Style{NumFmt: 14}, "1986-03-10"},
		{excelize.Style{NumFmt: 17}, "1986-03-10"},
		{excelize.Style{NumFmt: 31}, "1986-03-10"},
		{custom("yyyy-mm-dd"), "1986-03-10"},
		{custom("mmddyy"), "1986-03-10"},
		{custom(`[$-409]dddd, mmmm d, yyyy h:mm;@`), "1986-03-10"},
	} {
		path := writeWorkbook(t, false, [][]any{{"Name", "DOB", "Date of Death"}, {"Ada Quill", 31481, 44000}})
		file, err := excelize.OpenFile(path)
		if err != nil {
			t.Fatal(err)
		}
		style, err := file.NewStyle(&c.style)
		if err := errors.Join(err, file.SetCellStyle("Sheet1", "B2", "C2", style), file.Save(), file.Close()); err != nil {
			t.Fatal(err)
		}
		rows, err := tryRead(t, path, Options{DateOrder: MonthFirst})
		if err != nil {
			t.Fatal(err)
		}
		expectEqual(t, []string{rows[0].Record.BirthDate, rows[0].Record.Alert}, []string{c.want, "deceased"})
	}
}
