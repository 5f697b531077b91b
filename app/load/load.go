// Package load puts banks' files into a store.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/intake"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// A batch is large enough to make each commit worth its wait, and small enough to bound memory.
const (
	batchRows  = 50_000
	batchBytes = 48 << 20
)

// Store takes the records. Any app.Desk is one.
type Store interface {
	Put(ctx context.Context, records []record.Record) (app.PutResult, error)
	Restore(ctx context.Context, records []record.Record) (app.PutResult, error)
}

// Options say how files are loaded. The callbacks are called one at a time, on the caller's goroutine.
type Options struct {
	intake.Options
	// DryRun reads and reports, and never calls the store.
	DryRun bool
	// Restore brings back records that were deleted, which otherwise stay so.
	Restore bool
	// Rejects is the path of a CSV file in which to list the refused rows.
	Rejects    string
	OnProgress func(Progress)
	// OnNotice hears every notice, in the files' order.
	OnNotice func(Notice)
}

// Progress says how far a load has come.
type Progress struct {
	File            string
	Loaded, Refused int
	// Fraction runs from 0 to 1, over all the files.
	Fraction float64
}

// ErrAllRefused says that the files had rows, and not one could be loaded.
var ErrAllRefused = errors.New("every row was refused, so nothing was loaded")

// Files adds or replaces the records of each file, in order. Every header is checked before anything is stored, and
// the store is first called when there is a record for it. When ctx ends or an error is returned, the report
// counts what was stored; loading again finishes the job.
func Files(ctx context.Context, store Store, paths []string, options Options) (report Report, err error) {
	began := time.Now()
	l := &loader{store: store, options: options, report: Report{DryRun: options.DryRun}}
	defer func() {
		err = errors.Join(err, l.close())
		report = l.report
		report.Seconds = time.Since(began).Seconds()
	}()
	if err := l.open(ctx, paths); err != nil {
		return report, err
	}
	if err := l.run(ctx); err != nil {
		return report, err
	}
	if l.report.Loaded+l.report.HeldBack == 0 && l.report.Refused > 0 {
		return report, ErrAllRefused
	}
	return report, nil
}

type loader struct {
	store   Store
	options Options
	files   []*intake.Reader
	rejects *rejects
	report  Report
	// ids belongs to the goroutine that reads.
	ids idSet
}

// batch is a run of rows from one file.
type batch struct {
	file     int
	records  []record.Record
	lines    []int
	notices  []Notice
	heldBack int
	// size is the bytes that the batch holds, and read the bytes of the file read so far.
	size, read int64
	// unrecognised and dateOrder come with a file's last batch.
	last         bool
	unrecognised []intake.Column
	dateOrder    intake.DateOrder
}

func (l *loader) open(ctx context.Context, paths []string) (err error) {
	for _, path := range paths {
		file, err := intake.Open(ctx, path, l.options.Options)
		if err != nil {
			return err
		}
		l.files = append(l.files, file)
		_, size := file.Progress()
		l.report.Files = append(l.report.Files, FileReport{File: file.Name(), bytes: size})
	}
	if err := intake.CheckMap(l.files...); err != nil {
		return err
	}
	if l.options.Rejects != "" {
		l.rejects, err = createRejects(l.options.Rejects, paths)
	}
	return err
}

func (l *loader) close() (err error) {
	for _, file := range l.files {
		err = errors.Join(err, file.Close())
	}
	if l.rejects != nil {
		err = errors.Join(err, l.rejects.close())
	}
	return err
}

// run reads the next batch while the store takes this one.
func (l *loader) run(ctx context.Context) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	batches := make(chan *batch)
	var reader errgroup.Group
	reader.Go(func() error {
		defer close(batches)
		return l.readFiles(reading, batches)
	})
	for b := range batches {
		if err := l.put(ctx, b); err != nil {
			stop()
			_ = reader.Wait() // It can only say that it was stopped.
			return err
		}
	}
	return reader.Wait()
}

func (l *loader) readFiles(ctx context.Context, batches chan<- *batch) error {
	for i := range l.files {
		for last, expected := false, 0; !last; expected = batchRows {
			b, err := l.readBatch(ctx, i, expected)
			if err != nil {
				return err
			}
			last = b.last
			select {
			case batches <- b:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

func (l *loader) readBatch(ctx context.Context, index, expected int) (*batch, error) {
	file := l.files[index]
	b := &batch{file: index, records: make([]record.Record, 0, expected), lines: make([]int, 0, expected)}
	var row intake.Row
	for rows := 0; rows < batchRows && b.size < batchBytes; rows++ {
		err := file.Next(ctx, &row)
		if errors.Is(err, io.EOF) {
			b.last, b.unrecognised, b.dateOrder = true, file.Unrecognised(), file.DateOrder()
			break
		} else if err != nil {
			return nil, err
		}
		l.add(b, &row)
	}
	b.read, _ = file.Progress()
	return b, nil
}

func (l *loader) add(b *batch, row *intake.Row) {
	b.size += int64(row.Size + len(row.Text))
	if row.Refusal != "" {
		b.notices = append(b.notices, Notice{Kind: Refused, Line: row.Line, Cause: row.Refusal, Text: row.Text})
		return
	}
	b.records, b.lines = append(b.records, row.Record), append(b.lines, row.Line)
	b.addProblems(row.Line, row.Problems)
	if row.Record.ID == "" {
		return
	}
	switch l.ids.add(row.Record.Ref()) {
	case repeated:
		cause := fmt.Sprintf("duplicate record ID %.60q; this row replaces the earlier one", row.Record.ID)
		b.notices = append(b.notices, Notice{Kind: Duplicate, Line: row.Line, Cause: cause})
	case lastToFit:
		cause := "from here on, too many record IDs to remember; a duplicate among the later ones goes unreported"
		b.notices = append(b.notices, Notice{Kind: Remark, Line: row.Line, Cause: cause})
	}
}

func (b *batch) addProblems(line int, problems []record.Problem) {
	for _, problem := range problems {
		b.notices = append(b.notices, Notice{Kind: Problem, Line: line, Column: problem.Column, Cause: problem.Cause})
	}
}

func (l *loader) put(ctx context.Context, b *batch) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case l.options.DryRun:
		today := time.Now()
		for i := range b.records {
			b.addProblems(b.lines[i], normalise.Problems(&b.records[i], today))
		}
	case len(b.records) > 0:
		put := l.store.Put
		if l.options.Restore {
			put = l.store.Restore
		}
		result, err := put(ctx, b.records)
		if err != nil {
			return err
		}
		b.heldBack = result.HeldBack
		for i, problems := range result.Problems {
			b.addProblems(b.lines[i], problems)
		}
	}
	return l.account(b)
}
