package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// workbook is an open .xlsx file, and the place of the header in it.
type workbook struct {
	file       *excelize.File
	sheetName  string
	header     []string
	headerLine int
	from1904   bool
}

var rawCells = excelize.Options{RawCellValue: true}

var errLargeWorkbook = fmt.Errorf("the workbook unpacks to more than the limit of %d MB; save it as CSV", maxWorkbookBytes>>20)

func openWorkbook(s *source) (*workbook, error) {
	const unreadable = "this is not an .xlsx workbook, or it is damaged or has a password: %w"
	if s.size > maxWorkbookBytes {
		return nil, errLargeWorkbook
	}
	stream, err := s.bytes()
	if err != nil {
		return nil, err
	}
	packed, err := io.ReadAll(io.LimitReader(stream, maxWorkbookBytes))
	if err != nil {
		return nil, err
	}
	if err := checkArchive(packed); errors.Is(err, errLargeWorkbook) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	// With equal limits nothing is unpacked into temporary files, where names would lie unsealed.
	file, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{
		UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	properties, err := file.GetWorkbookProps()
	return &workbook{file: file, from1904: properties.Date1904 != nil && *properties.Date1904}, err
}

// chooseSheet finds the one sheet with a header. Reading one of several would quietly leave people out.
func (w *workbook) chooseSheet(wanted string, h *headings) error {
	var recognised []string
	for _, name := range w.file.GetSheetList() {
		visible, _ := w.file.GetSheetVisible(name)
		if wanted != "" && !strings.EqualFold(name, wanted) || wanted == "" && !visible {
			continue
		}
		rows, err := w.firstRows(name)
		if err != nil {
			return err
		}
		index, score := h.findHeader(rows)
		if len(rows) > 0 && (w.sheetName == "" || score > 0) {
			w.sheetName, w.header, w.headerLine = name, rows[index], index+1
		}
		if score > 0 {
			recognised = append(recognised, name)
		}
	}
	switch {
	case len(recognised) > 1:
		return fmt.Errorf("the sheets %q all hold people; choose one with --sheet", recognised)
	case w.sheetName == "" && wanted != "":
		return fmt.Errorf("--sheet: %q is empty or not among %q", wanted, w.file.GetSheetList())
	case w.sheetName == "":
		return errEmpty
	}
	return nil
}

func (w *workbook) firstRows(sheet string) ([][]string, error) {
	rows, err := w.file.Rows(sheet)
	if err != nil {
		return nil, err
	}
	var first [][]string
	for len(first) <= maxTitleRows && rows.Next() {
		cells, err := rows.Columns(rawCells)
		if err != nil {
			return nil, err
		}
		first = append(first, cells)
	}
	return first, rows.Error()
}

// sheet is one pass over a workbook.
type sheet struct {
	*workbook
	grid
	// values are the cells as stored. shown, as displayed, serves the kept columns, where a number may be a date.
	values, shown *excelize.Rows
	cells         []string
	line          int
}

func (r *Reader) startSheet() (_ format, _ func() int64, err error) {
	if r.workbook == nil {
		if r.workbook, err = openWorkbook(r.source); err != nil {
			return nil, nil, err
		}
		if err := r.workbook.chooseSheet(r.options.Sheet, r.headings); err != nil {
			return nil, nil, err
		}
	}
	s := &sheet{workbook: r.workbook}
	if err := s.setHeader(r.workbook.header, r.headings); err != nil {
		return nil, nil, err
	}
	s.values, err = s.file.Rows(s.sheetName)
	if err == nil && slices.ContainsFunc(s.bindings, func(b binding) bool { return b.field == kept }) {
		s.shown, err = s.file.Rows(s.sheetName)
	}
	// A sheet doesn't reliably say how many rows it has, so progress goes by the usual size of a packed cell.
	const bytesPerCell = 6
	return s, func() int64 { return min(int64(s.line*len(s.bindings)*bytesPerCell), r.source.size) }, err
}

func (s *sheet) describe() string { return fmt.Sprintf("workbook, sheet %q", s.sheetName) }
func (s *sheet) raw() string      { return strings.Join(s.cells, "\t") }

func (s *sheet) next(row *draft) (line int, err error) {
	for s.values.Next() {
		if s.line++; s.line > excelize.TotalRows {
			return 0, errors.New("the workbook is damaged: it has more rows than a sheet can")
		}
		if err := s.readCells(); err != nil {
			return 0, fmt.Errorf("the workbook is damaged at row %d: %w", s.line, err)
		}
		if s.line <= s.headerLine || s.isFiller(s.cells) {
			continue
		}
		s.fill(row, s.cells)
		for i := len(s.bindings); i < len(s.cells); i++ {
			row.set(&binding{heading: fmt.Sprintf("column %d", i+1)}, s.cells[i])
		}
		return s.line, nil
	}
	if err := s.values.Error(); err != nil {
		return 0, fmt.Errorf("the workbook is damaged after row %d: %w", s.line, err)
	}
	return 0, io.EOF
}

func (s *sheet) readCells() (err error) {
	var shown []string
	if s.shown != nil && s.shown.Next() {
		if shown, err = s.shown.Columns(); err != nil {
			return err
		}
	}
	s.cells, err = s.values.Columns(rawCells)
	for i, cell := range s.cells[:min(len(s.cells), len(s.bindings))] {
		switch field := s.bindings[i].field; {
		case field == kept && i < len(shown):
			s.cells[i] = shown[i]
		case field.isDate():
			s.cells[i] = s.date(cell, field == appliedAt)
		case field == amountOwed || field.isDigits():
			s.cells[i] = plainNumber(cell)
		}
	}
	return err
}

// date writes a date cell, which is stored as a count of days, as an ISO date. Other values stay as they are.
func (w *workbook) date(cell string, withTime bool) string {
	// Below these counts a number is more likely a year, and above them a date without separators.
	const earliest, latest = 2200, 100_000
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days > earliest && days < latest) || cell[0] == '0' {
		return cell
	}
	moment, err := excelize.ExcelDateToTime(days, w.from1904)
	switch {
	case err != nil:
		return cell
	case withTime && days != float64(int(days)):
		return moment.Round(time.Second).Format(time.DateTime)
	}
	return moment.Format(time.DateOnly)
}

// plainNumber undoes the way that numbers are stored: 1240.0999999999999 and 5.31276408E8.
func plainNumber(cell string) string {
	const significant = 15
	number, err := strconv.ParseFloat(cell, 64)
	if err != nil || !strings.Contains(cell, ".") || len(cell) <= significant && !strings.Contains(cell, "E") {
		return cell
	}
	return strconv.FormatFloat(number, 'g', significant, 64)
}
