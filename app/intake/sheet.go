package intake

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"
)

// sheet is one pass over a workbook.
type sheet struct {
	*sheetRows
	// place is that of the next row to give, and cells are the last row's.
	place int
	cells []string
}

func (r *Reader) startSheet() (_ format, _ func() int64, err error) {
	if r.workbook == nil {
		if r.workbook, err = openWorkbook(r.source); err != nil {
			return nil, nil, err
		}
		if err := r.workbook.chooseSheet(r.options.Sheet, r.headings); err != nil {
			return nil, nil, err
		}
		if r.workbook.rows, err = newSheetRows(r.workbook, r.headings); err != nil {
			return nil, nil, err
		}
	}
	s := &sheet{sheetRows: r.workbook.rows}
	// A sheet doesn't reliably say how many rows it has, so progress goes by the usual size of a packed cell.
	const bytesPerCell = 6
	return s, func() int64 { return min(int64(s.place*len(s.bindings)*bytesPerCell), r.source.size) }, nil
}

func (s *sheet) describe() string { return fmt.Sprintf("workbook, sheet %q", s.book.sheetName) }

func (s *sheet) raw() string { return strings.Join(s.cells, "\t") }

func (s *sheet) next(row *draft) (line int, err error) {
	for s.place == len(s.parsed) {
		if s.end != nil {
			return 0, s.end
		}
		s.end = s.parseMore()
	}
	parsed := &s.parsed[s.place]
	s.place, s.cells = s.place+1, s.cells[:0]
	for _, cell := range parsed.cells {
		s.cells = append(append(s.cells, make([]string, cell.column-len(s.cells))...), cell.text)
		if cell.column < len(s.bindings) {
			row.set(&s.bindings[cell.column], cell.text)
		} else {
			row.set(&binding{heading: fmt.Sprintf("column %d", cell.column+1)}, cell.text)
		}
	}
	return parsed.line, nil
}

// sheetRows keeps the rows under a sheet's header. Parsing is nearly all that a workbook costs,
// so every pass shares one.
type sheetRows struct {
	grid
	book *workbook
	// values are the cells as stored. shown, as displayed, tells which numbers are dates.
	values, shown *excelize.Rows
	// lines counts those parsed so far.
	lines  int
	parsed []sheetRow
	// end is io.EOF or the failure that ended the parsing, which every pass must meet.
	end error
}

// sheetRow leaves out empty cells, so that it takes no more room than its XML did.
type sheetRow struct {
	line  int
	cells []sheetCell
}

type sheetCell struct {
	column int
	text   string
}

func newSheetRows(book *workbook, h *headings) (s *sheetRows, err error) {
	s = &sheetRows{book: book}
	if err := s.setHeader(book.header, h); err != nil {
		return nil, err
	}
	s.values, err = book.file.Rows(book.sheetName)
	if err == nil && slices.ContainsFunc(s.bindings, func(b binding) bool { return b.mayHoldDates() }) {
		s.shown, err = book.file.Rows(book.sheetName)
	}
	return s, err
}

// parseMore reads some more lines, stored and shown side by side, or returns io.EOF.
func (s *sheetRows) parseMore() error {
	const linesAtOnce = 128
	var shown [][]string
	var beside errgroup.Group
	if s.shown != nil {
		beside.Go(func() (err error) {
			shown, err = someRows(s.shown, linesAtOnce)
			return err
		})
	}
	values, err := someRows(s.values, linesAtOnce, rawCells)
	switch err = errors.Join(err, beside.Wait()); {
	case err != nil:
		return fmt.Errorf("the workbook is damaged after row %d: %w", s.lines+len(values), err)
	case len(values) == 0:
		return io.EOF
	case s.lines+len(values) > excelize.TotalRows:
		return errors.New("the workbook is damaged: it has more rows than a sheet can")
	}
	shown = append(shown, make([][]string, linesAtOnce-len(shown))...)
	for i, cells := range values {
		if s.lines++; s.lines <= s.book.headerLine {
			continue
		}
		if err := s.checkFormulas(cells); err != nil {
			return err
		}
		if !s.isFiller(cells) {
			s.keep(cells, shown[i])
		}
	}
	return nil
}

// checkFormulas refuses a row in which a field's value is a formula with no saved result.
func (s *sheetRows) checkFormulas(cells []string) error {
	for _, column := range s.book.unsaved[s.lines] {
		isRead := column <= len(s.bindings) && s.bindings[column-1].field != kept
		if !isRead || column <= len(cells) && cells[column-1] != "" || !isBlank(cells) && s.isFiller(cells) {
			continue
		}
		cell, _ := excelize.CoordinatesToCellName(column, s.lines) // It was read from a name.
		if formula, err := s.book.file.GetCellFormula(s.book.sheetName, cell); err != nil {
			return err
		} else if formula != "" {
			return fmt.Errorf("cell %s is a formula with no saved result; open the workbook in a spreadsheet program and save it", cell)
		}
	}
	return nil
}

func (s *sheetRows) keep(values, shown []string) {
	row := sheetRow{line: s.lines, cells: make([]sheetCell, 0, filled(values))}
	for i, text := range values {
		if text == "" {
			continue
		}
		column, display := &binding{}, text
		if i < len(s.bindings) {
			column = &s.bindings[i]
		}
		if i < len(shown) && shown[i] != "" {
			display = shown[i]
		}
		text = s.textOf(column, text, display)
		row.cells = append(row.cells, sheetCell{i, text})
	}
	s.parsed = append(s.parsed, row)
}

// textOf chooses between what a cell stores and what it shows.
func (s *sheetRows) textOf(column *binding, stored, shown string) string {
	field := column.field
	if column.mayHoldDates() {
		if date, isDate := s.book.date(stored, shown, field == appliedAt || field == kept); isDate {
			return date
		}
	}
	switch {
	case field == kept:
		return shown
	case field.isDate() && fold(shown) == "0"+stored:
		// The format 000000 or 00-00-00 puts back the zero that 031481 loses as a number.
		return shown
	case field == amountOwed || field.isDigits():
		return plainNumber(stored)
	}
	return stored
}

func (b *binding) mayHoldDates() bool { return b.field == kept || b.field.isDate() || b.ticked != "" }

func someRows(rows *excelize.Rows, most int, options ...excelize.Options) (some [][]string, _ error) {
	for len(some) < most && rows.Next() {
		cells, err := rows.Columns(options...)
		if err != nil {
			return some, err
		}
		some = append(some, cells)
	}
	return some, rows.Error()
}
