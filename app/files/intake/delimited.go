package intake

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var delimiters = []struct {
	mark rune
	name string
}{{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {'|', "pipe"}}

var errOpenQuote = errors.New("a quotation mark is opened and not closed")

// feeder gives the CSV parser a line at a time and remembers the lines of the current row.
// When a stray quotation mark swallows the rows below it, they can therefore be read again.
type feeder struct {
	lines *lines
	// row is the text of the row so far, and again holds lines to be given out before any new ones.
	row, again []byte
	// given counts the bytes of row that the parser has.
	given int
	// first and last are the numbers of the row's lines.
	first, last int
	// longLineWaits says that the line after those in again is too long.
	longLineWaits bool
}

func (f *feeder) startRow() { f.row, f.given, f.first = f.row[:0], 0, f.last+1 }

func (f *feeder) Read(p []byte) (int, error) {
	if f.given == len(f.row) {
		if err := f.addLine(); err != nil {
			return 0, err
		}
	}
	n := copy(p, f.row[f.given:])
	f.given += n
	return n, nil
}

func (f *feeder) addLine() error {
	if len(f.row) == 1 { // The parser has skipped an empty line.
		f.startRow()
	}
	continued := len(f.row) > 0
	if continued && (f.last-f.first+1 >= maxRowLines || len(f.row) > maxRowBytes) {
		return errOpenQuote
	}
	line, err := f.nextLine()
	switch {
	case err == nil:
		f.row = append(append(f.row, line...), '\n')
	case continued && (errors.Is(err, io.EOF) || errors.Is(err, errLongRow)):
		f.longLineWaits = errors.Is(err, errLongRow)
		return errOpenQuote
	}
	f.last++
	return err
}

func (f *feeder) nextLine() (line []byte, err error) {
	switch {
	case len(f.again) > 0:
		line, f.again, _ = bytes.Cut(f.again, []byte("\n"))
		return line, nil
	case f.longLineWaits:
		f.longLineWaits = false
		return nil, errLongRow
	}
	return f.lines.next()
}

// keepFirstLine cuts the row to its first line, and leaves the others to be read again.
func (f *feeder) keepFirstLine() {
	end := bytes.IndexByte(f.row, '\n') + 1
	f.again = slices.Concat(f.row[end:], f.again)
	f.row = f.row[:end]
	f.last = f.first
}

// splitter reads rows of cells.
type splitter struct {
	feeder
	parser *csv.Reader
}

func newSplitter(text io.Reader, delimiter rune) *splitter {
	s := &splitter{feeder: feeder{lines: newLines(text)}}
	s.parser = csv.NewReader(&s.feeder)
	s.parser.Comma, s.parser.FieldsPerRecord, s.parser.ReuseRecord = delimiter, -1, true
	// Quotation marks inside a cell are common: Robert "Bob" Smith.
	s.parser.LazyQuotes, s.parser.TrimLeadingSpace = true, delimiter != '\t'
	return s
}

func (s *splitter) cells() ([]string, error) {
	s.startRow()
	cells, err := s.parser.Read()
	if errors.Is(err, errOpenQuote) {
		s.keepFirstLine()
	}
	return cells, err
}

// firstRows returns the rows among which the header must be. A broken row is an empty one.
func firstRows(head []byte, delimiter rune) [][]string {
	var rows [][]string
	s := newSplitter(bytes.NewReader(head), delimiter)
	for len(rows) <= maxTitleRows {
		cells, err := s.cells()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			cells = nil
		}
		rows = append(rows, slices.Clone(cells))
	}
	return rows
}

// delimited reads CSV and its relatives.
type delimited struct {
	*splitter
	grid
	delimiterName string
	// fewest and most are the numbers of cells that a row may have.
	fewest, most int
}

// openDelimited picks the delimiter under which the most headings are recognized.
func openDelimited(text io.Reader, head []byte, h *headings) (*delimited, error) {
	var rows [][]string
	choice, index, best := 0, 0, -1
	for i, delimiter := range delimiters {
		tried := firstRows(head, delimiter.mark)
		at, score := h.findHeader(tried)
		if len(tried) > 0 && (score > best || score == best && len(tried[at]) > len(rows[index])) {
			rows, choice, index, best = tried, i, at, score
		}
	}
	if rows == nil {
		return nil, errEmpty
	}
	if first, _, _ := bytes.Cut(head, []byte("\n")); best == 0 && !isText(first) {
		return nil, errNotText
	}
	if slices.ContainsFunc(rows[index], isJSONKey) || best == 0 && hasLineStartingJSON(head) {
		return nil, errors.New("this looks like JSON with other text before it; the file must start with [ or {")
	}
	d := &delimited{splitter: newSplitter(text, delimiters[choice].mark), delimiterName: delimiters[choice].name}
	for range index {
		_, _ = d.cells() // Titles may be anything.
	}
	header, err := d.cells()
	switch {
	case err != nil:
		return nil, fmt.Errorf("line %d: %w", d.first, err)
	case !isText(d.row):
		return nil, errNotText
	}
	d.measure(header, rows[index+1:])
	return d, d.setHeader(header, h)
}

func isJSONKey(text string) bool { return strings.Contains(text, `":`) }

func hasLineStartingJSON(text []byte) bool {
	return bytes.Contains(text, []byte("\n{")) || bytes.Contains(text, []byte("\n["))
}

// measure allows for a delimiter at the end of the header alone, or of every row alone.
// Any other difference in width means that cells may be under the wrong headings.
func (d *delimited) measure(header []string, sample [][]string) {
	d.fewest, d.most = len(header), len(header)
	for d.fewest > 0 && strings.TrimSpace(header[d.fewest-1]) == "" {
		d.fewest--
	}
	sample = slices.DeleteFunc(sample, isBlank)
	longer := 0
	for _, cells := range sample {
		if len(cells) == len(header)+1 && isBlank(cells[len(header):]) {
			longer++
		}
	}
	if longer > 1 && longer >= len(sample)-1 {
		d.most++
	}
}

func (d *delimited) describe() string { return d.delimiterName + "-separated text" }
func (d *delimited) raw() string      { return strings.TrimSuffix(string(d.row), "\n") }

func (d *delimited) next(row *draft) (line int, err error) {
	cells, err := d.cells()
	for err == nil && d.isFiller(cells) {
		cells, err = d.cells()
	}
	fits := d.fits(cells)
	switch {
	case errors.Is(err, errOpenQuote), errors.Is(err, errLongRow):
		row.refuse("%v", err)
	case err != nil:
		return 0, err
	case d.last > d.first && (!fits || d.swallowsRows(cells)):
		d.keepFirstLine()
		row.refuse("%v", errOpenQuote)
	case !isText(d.row):
		row.refuse(notUTF8)
	case !fits:
		row.refuse("the row has %s and the header has %d", countCells(len(cells)), len(d.header))
	default:
		d.fill(row, cells)
	}
	return d.first, nil
}

// fits says that a row has an allowed number of cells, and no value beyond the header.
func (d *delimited) fits(cells []string) bool {
	if len(cells) < d.fewest || len(cells) > d.most {
		return false
	}
	return len(cells) <= len(d.header) || isBlank(cells[len(d.header):])
}

// swallowsRows says that a cell of several lines holds a row's worth of delimiters and a stray quotation mark.
func (d *delimited) swallowsRows(cells []string) bool {
	delimiter := string(d.parser.Comma)
	return slices.ContainsFunc(cells, func(cell string) bool {
		return strings.Contains(cell, "\n") && strings.Count(cell, delimiter) >= max(d.fewest-1, 1) &&
			(bytes.Count(d.row, []byte(`"`))%2 == 1 || strings.Count(cell, delimiter) >= 2*d.fewest-2)
	})
}

func countCells(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprintf("%d cells", n)
}
