package intake

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"namesake/matching/record"
)

// Options say how to read a file, where it doesn't say itself.
type Options struct {
	// Applicants says that the rows are applicants and not records.
	Applicants bool
	// List says that the rows are a watchlist's entries, which need no name and have no account history.
	List bool
	// NoNames says that none of the file's columns holds names, so that it is not stopped for want of one.
	NoNames bool
	// Source is given to records that name none. The default is the file's name without its extensions.
	Source string
	// Map gives the field, or Keep, for a heading.
	Map map[string]string
	// Codes give the meanings of a bank's own values.
	Codes []Code
	// DateOrder is empty to let the file prove it.
	DateOrder DateOrder
	// Encoding is that of text without a byte-order mark. The default is UTF-8.
	Encoding string
	// Sheet names a workbook's sheet. The default is the only one that has a header.
	Sheet string
	// Defaults are values, under their fields' names, for rows that give none: one bank for a whole file.
	Defaults []record.Column
	// Stdin is read when the path is StandardInput.
	Stdin io.Reader
}

// Code says what a value of a field stands for: F, as a closure_reason, means fraud.
type Code struct{ Field, Written, Means string }

// Check says what is wrong with the options themselves, whatever the file.
func (o Options) Check() error {
	_, mapErr := newHeadings(o)
	_, encodingErr := o.encoding()
	return errors.Join(mapErr, encodingErr, o.DateOrder.check())
}

func (o Options) encoding() (encoding.Encoding, error) {
	name := strings.ToLower(o.Encoding)
	if name == "" || name == "utf-8" || name == "utf8" {
		return encoding.Nop, nil // The UTF-8 decoder would hide bad bytes, which are grounds for refusal.
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("--encoding: %q is unknown; try windows-1252, latin1, utf-16le, macintosh or shift_jis", o.Encoding)
	}
	return found, nil
}

// Row is one row of a file.
type Row struct {
	// Line is where the row starts, and Number counts rows from 1.
	Line, Number int
	Record       record.Record
	// Refusal says why the row can't be used, and Text is then the row as it was written.
	Refusal, Text string
	// Problems are oddities in a row that can be used.
	Problems []record.Problem
	// Unmasked holds, as they were written, the kept values in which the record has a tax ID masked.
	Unmasked []record.Column
	// Size is the record's.
	Size int

	applicantID, bank, branch, appliedAt string
}

// Applicant returns the row as an applicant, whose ID is the applicant_id, else the record_id, else the row's number.
func (r *Row) Applicant() record.Applicant {
	id := cmp.Or(r.applicantID, r.Record.ID)
	if id == "" && r.Number > 0 {
		id = strconv.Itoa(r.Number)
	}
	return record.Applicant{ID: id, Identity: r.Record.Identity, Bank: r.bank, Branch: r.branch, AppliedAt: r.appliedAt}
}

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
	// isShelved says that the workbook must be opened again.
	isShelved bool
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
	r.options.Source = cmp.Or(options.Source, sourceOf(r.name))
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

// sourceOf gives customers.csv and customers.csv.gz the same source.
func sourceOf(path string) string {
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
	if startsJSON(head) {
		found, err = openJSON(buffered, head, r.headings)
	} else {
		found, err = openDelimited(buffered, head, r.headings)
	}
	return found, text.offset, err
}

func (r *Reader) named(err error) error { return fmt.Errorf("%s: %w", r.name, err) }

// Next reads the next row into row, which it overwrites. It returns io.EOF after the last.
func (r *Reader) Next(ctx context.Context, row *Row) error {
	const rowsBetweenLooks = 256
	if r.rows%rowsBetweenLooks == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	if r.isShelved {
		reopened, offset, err := r.startPass()
		if err != nil {
			return r.named(err)
		}
		r.format, r.offset, r.isShelved = reopened, offset, false
	}
	r.draft.reset()
	line, err := r.format.next(&r.draft)
	if errors.Is(err, io.EOF) {
		return io.EOF
	} else if err != nil {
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
	}
	if row.Refusal != "" {
		row.Text = r.format.raw()
	}
	return nil
}

// Name returns the file's path, or "stdin".
func (r *Reader) Name() string { return r.name }

// Columns says how each column is read. In JSON, later rows may add to them.
func (r *Reader) Columns() []Column { return r.format.columns() }

// Unrecognised returns the columns that are not matched on, other than by the user's choice or, as with
// an applicant's account history, by design.
func (r *Reader) Unrecognised() []Column {
	return slices.DeleteFunc(r.Columns(), func(column Column) bool {
		return column.Field != Keep || column.Understood || column.Heading == "masked"
	})
}

// CheckMap refuses a heading in Options.Map that none of the files has: mistyped, it would quietly leave a column out.
func CheckMap(files ...*Reader) error {
	if len(files) == 0 {
		return nil
	}
	for _, heading := range slices.Sorted(maps.Keys(files[0].options.Map)) {
		if !slices.ContainsFunc(files, func(r *Reader) bool { return r.mayHave(heading) }) {
			return files[0].named(fmt.Errorf("--map: there is no column %q among %s", heading, ListHeadings(files[0].Columns())))
		}
	}
	for _, code := range files[0].options.Codes {
		if !slices.ContainsFunc(files, func(r *Reader) bool { return r.mayRead(recognise(code.Field).field) }) {
			return files[0].named(fmt.Errorf("--code: no column is read as %s; name one with --map", code.Field))
		}
	}
	return nil
}

func (r *Reader) mayRead(field fieldID) bool {
	_, headerless := r.format.(*jsonRows)
	return headerless || hasField(r.Columns(), field)
}

func (r *Reader) mayHave(heading string) bool {
	_, headerless := r.format.(*jsonRows)
	return headerless || slices.ContainsFunc(r.Columns(), func(c Column) bool { return choiceKey(c.Heading) == choiceKey(heading) })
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
