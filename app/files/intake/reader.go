package intake

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// format is one pass over a file of a certain kind.
type format interface {
	// next fills a draft from the next row, or returns io.EOF.
	next(row *draft) (line int, err error)
	// raw returns the last row as it was written.
	raw() string
	columns() []Column
	describe() string
}

var errEmpty = errors.New("the file is empty")

// Reader reads a file's rows in order. It is for one goroutine at a time.
type Reader struct {
	name     string
	options  Options
	source   *source
	headings *headings
	workbook *workbook
	format   format
	// offset says how many of the source's bytes the format has read.
	offset func() int64
	draft  draft
	rows   int
	dates  dateProof
	// gaveSource says that a row has named no source.
	gaveSource bool
	// mustReopen says that the next row is the first, in a new pass over the file.
	mustReopen bool
	// applications is nil until NextParties has met one.
	applications *applications
}

// Open opens a file, or StandardInput, and finds its columns. A file with no identity column is refused,
// as is one whose names may be in a column that was not recognized.
func Open(ctx context.Context, path string, options Options) (*Reader, error) {
	r, err := open(ctx, path, options)
	if err != nil {
		return nil, err
	}
	if err := r.checkColumns(); err != nil {
		return nil, errors.Join(r.named(err), r.Close())
	}
	return r, nil
}

func open(ctx context.Context, path string, options Options) (r *Reader, err error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	r = &Reader{name: path, options: options, dates: dateProof{order: options.DateOrder}}
	if path == StandardInput {
		r.name = "stdin"
	}
	r.options.Source = cmp.Or(options.Source, SourceOf(path))
	r.headings, _ = newHeadings(options)
	r.source, err = openSource(ctx, path, options.Stdin)
	if err != nil {
		return nil, r.named(err)
	}
	r.format, r.offset, err = r.startPass()
	if err != nil {
		return nil, errors.Join(r.named(err), r.Close())
	}
	return r, nil
}

// SourceOf returns a file's name without its extensions, so that customers.csv and customers.csv.gz have the same.
func SourceOf(path string) string {
	if path == StandardInput {
		return "stdin"
	}
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

func (r *Reader) startPass() (format, func() int64, error) {
	switch r.source.extension {
	case ".xlsx", ".xlsm":
		return r.startSheet()
	case ".xls", ".xlsb", ".ods", ".numbers", ".zip", ".parquet", ".pdf":
		return nil, nil, fmt.Errorf("%s files can't be read; save it as .xlsx, CSV or JSON Lines", r.source.extension)
	}
	written, _ := r.options.encoding()
	text, err := r.source.text(written)
	if err != nil {
		return nil, nil, err
	}
	const headBytes = 256 << 10
	buffered := bufio.NewReaderSize(text, headBytes)
	head, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, fmt.Errorf("the file is damaged or cut short: %w", err)
	}
	if err == nil && !startsJSON(head) && !bytes.ContainsAny(head, "\r\n") {
		return nil, nil, fmt.Errorf("the first line is longer than the limit of %d kB for a header", headBytes>>10)
	}
	var found format
	switch {
	case len(r.options.Layout) > 0:
		found, err = openFixedWidth(buffered, r.options.Layout, r.headings)
	case startsJSON(head):
		found, err = openJSON(buffered, head, r.headings)
	default:
		found, err = openDelimited(buffered, head, r.headings)
	}
	return found, text.offset, err
}

func (r *Reader) named(err error) error { return fmt.Errorf("%s: %w", r.name, err) }

// Next reads the next row into row, which it overwrites. It returns io.EOF after the last.
func (r *Reader) Next(ctx context.Context, row *Row) error {
	const rowsBetweenContextChecks = 256
	if r.rows%rowsBetweenContextChecks == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	if r.mustReopen {
		reopened, offset, err := r.startPass()
		if err != nil {
			return r.named(err)
		}
		r.format, r.offset, r.mustReopen = reopened, offset, false
	}
	r.draft.reset()
	line, err := r.format.next(&r.draft)
	if errors.Is(err, io.EOF) {
		return io.EOF
	}
	if err != nil {
		return r.named(err)
	}
	for _, value := range r.options.Defaults {
		if cell := &r.draft.single[fieldNamed(value.Name)]; *cell == "" {
			*cell = value.Value
		}
	}
	dayFirst, err := r.orderDates(ctx)
	if err != nil {
		return err
	}
	r.rows++
	r.draft.finish(row)
	row.Line, row.Number, row.Text, row.Record.DayFirst = line, r.rows, "", dayFirst
	if row.Record.Source == "" {
		row.Record.Source = r.options.Source
		r.gaveSource = r.gaveSource || row.Refusal == ""
	}
	if row.Refusal != "" || r.options.KeepText {
		row.Text = r.format.raw()
	}
	return nil
}

// Rewind has Next start again from the first row.
func (r *Reader) Rewind() { r.rows, r.mustReopen, r.applications = 0, true, nil }

// Name returns the file's path, or "stdin".
func (r *Reader) Name() string { return r.name }

// UsesOwnSource reports whether the file speaks for Options.Source: it has no column of sources, or a row named none.
func (r *Reader) UsesOwnSource() bool { return r.gaveSource || !hasField(r.Columns(), sourceName) }

// Options returns those that the file is read with.
func (r *Reader) Options() Options { return r.options }

// Columns says how each column is read. In JSON, later rows may add to them.
func (r *Reader) Columns() []Column { return r.format.columns() }

// Unrecognised returns the columns that are not matched on, other than by the user's choice or, as with
// an applicant's account history, by design.
func (r *Reader) Unrecognised() []Column {
	return slices.DeleteFunc(r.Columns(), func(column Column) bool {
		return column.Field != Keep || column.Understood || column.Heading == "masked"
	})
}

// Progress returns the bytes read so far, and the file's size.
func (r *Reader) Progress() (read, size int64) { return r.offset(), r.source.size }

// Close releases the file.
func (r *Reader) Close() error {
	if r.workbook != nil {
		return errors.Join(r.workbook.file.Close(), r.source.close())
	}
	return r.source.close()
}
