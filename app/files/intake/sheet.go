package intake

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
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
		r.workbook, err = openWorkbook(r.source)
		if err != nil {
			return nil, nil, err
		}
		if err := r.workbook.chooseSheet(r.options.Sheet, r.headings); err != nil {
			return nil, nil, err
		}
		r.workbook.rows, err = newSheetRows(r.workbook, r.headings)
		if err != nil {
			return nil, nil, err
		}
	}
	s := &sheet{sheetRows: r.workbook.rows}
	// A sheet doesn't reliably say how many rows it has, so progress goes by the usual size of a packed cell.
	const bytesPerCell = 6
	return s, func() int64 { return min(int64(s.place*len(s.bindings)*bytesPerCell), r.source.size) }, nil
}

// FreeWorkbook frees the memory of a workbook that is not about to be read, so that a load of many holds one at a time.
// Its columns stay known. If no row has been read, Next opens it again.
func (r *Reader) FreeWorkbook() error {
	book := r.workbook
	if book == nil {
		return nil
	}
	read := r.offset()
	r.workbook, r.offset = nil, func() int64 { return read }
	r.format = &sheet{sheetRows: &sheetRows{grid: book.rows.grid, end: io.EOF}}
	r.mustReopen = r.rows == 0
	return book.file.Close()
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
	s.place++
	row.columns = s.given
	s.cells = s.cells[:0]
	for rest := parsed.cells; rest != ""; {
		var gap, text string
		gap, rest, _ = strings.Cut(rest, cellEnd)
		text, rest, _ = strings.Cut(rest, cellEnd)
		skipped, _ := strconv.Atoi(gap) // It is empty for none.
		column := len(s.cells) + skipped
		s.cells = append(s.cells, make([]string, skipped)...)
		s.cells = append(s.cells, text)
		if column < len(s.bindings) {
			row.set(&s.bindings[column], text)
		} else {
			row.set(&binding{heading: fmt.Sprintf("column %d", column+1)}, text)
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
	lines   int
	parsed  []sheetRow
	scratch []byte
	// end is io.EOF or the failure that ended the parsing, which every pass must meet.
	end error
}

// sheetRow is one text, so that it takes far less room than its XML did.
type sheetRow struct {
	line int
	// cells holds, for each cell that is not empty, how many empty ones came just before it, and then its text.
	cells string
}

// cellEnd follows each of those. No cell holds it, since it is not UTF-8 and the XML is.
const cellEnd = "\xff"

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
	err = errors.Join(err, beside.Wait())
	switch {
	case err != nil:
		return fmt.Errorf("the workbook is damaged after row %d: %w", s.lines+len(values), err)
	case len(values) == 0:
		return io.EOF
	case s.lines+len(values) > excelize.TotalRows:
		return errors.New("the workbook is damaged: it has more rows than a sheet can")
	}
	shown = append(shown, make([][]string, linesAtOnce-len(shown))...)
	for i, cells := range values {
		s.lines++
		if s.lines <= s.book.headerLine {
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
		formula, err := s.book.file.GetCellFormula(s.book.sheetName, cell)
		if err != nil {
			return err
		}
		if formula != "" {
			return fmt.Errorf("cell %s is a formula with no saved result; "+
				"open the workbook in a spreadsheet program and save it", cell)
		}
	}
	return nil
}

func (s *sheetRows) keep(values, shown []string) {
	cells, skipped := s.scratch[:0], 0
	for i, text := range values {
		if text == "" {
			skipped++
			continue
		}
		column, display := &binding{}, text
		if i < len(s.bindings) {
			column = &s.bindings[i]
		}
		if i < len(shown) && shown[i] != "" {
			display = shown[i]
		}
		if skipped > 0 {
			cells = strconv.AppendInt(cells, int64(skipped), 10)
		}
		cells = append(cells, cellEnd...)
		cells = append(cells, s.textOf(column, text, display)...)
		cells = append(cells, cellEnd...)
		skipped = 0
	}
	s.parsed = append(s.parsed, sheetRow{line: s.lines, cells: string(cells)})
	s.scratch = cells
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
	case field.isDate() && Fold(shown) == "0"+stored:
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
