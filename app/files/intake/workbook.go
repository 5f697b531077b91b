package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"namesake/matching/words"
)

// workbook is an open .xlsx file, and the place of the header in it.
type workbook struct {
	file       *excelize.File
	sheetName  string
	header     []string
	headerLine int
	from1904   bool
	rows       *sheetRows
	// unsaved holds, by line, the columns where some sheet has a formula with no result.
	unsaved map[int][]int
}

var rawCells = excelize.Options{RawCellValue: true}

var (
	errWorkbookLimit = errors.New("save it as CSV")
	errLargeWorkbook = fmt.Errorf("the workbook unpacks to more than the limit of %d MB; %w",
		maxWorkbookBytes>>20, errWorkbookLimit)
	errVariedWorkbook = fmt.Errorf("the workbook has more than the limit of %s different texts; %w",
		words.Number(maxWorkbookTexts), errWorkbookLimit)
	errWordyWorkbook = fmt.Errorf("the workbook's cells hold more than the limit of %d MB of text; "+
		"look for a long text that is repeated down a column, or %w", maxWorkbookBytes>>20, errWorkbookLimit)
)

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
	unsaved, err := checkArchive(packed)
	if errors.Is(err, errWorkbookLimit) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	// With equal limits nothing is unpacked into temporary files, where names would lie unsealed.
	file, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{
		UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes,
	})
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	if err := showDatesAlike(file); err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	properties, err := file.GetWorkbookProps()
	return &workbook{file: file, unsaved: unsaved, from1904: properties.Date1904 != nil && *properties.Date1904}, err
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
	return someRows(rows, maxTitleRows+1, rawCells)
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
