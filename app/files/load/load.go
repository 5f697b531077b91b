// Package load puts banks' files into a store.
package load

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Store takes the records. Any app.Desk is one, and like a desk it must be safe for concurrent use.
type Store interface {
	Put(ctx context.Context, records []record.Record) (onfile.PutResult, error)
	Restore(ctx context.Context, records []record.Record) (onfile.PutResult, error)
	FinishLoad(ctx context.Context) error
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
	// OnNotice is given every notice, in the files' order.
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
	switch stored := l.report.Loaded+l.report.HeldBack > 0; {
	case !stored && l.report.Refused > 0:
		return report, ErrAllRefused
	case stored && !options.DryRun:
		return report, store.FinishLoad(ctx)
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

func (l *loader) open(ctx context.Context, paths []string) (err error) {
	for _, path := range paths {
		file, err := intake.Open(ctx, path, l.options.Options)
		if err != nil {
			return err
		}
		l.files = append(l.files, file)
		_, size := file.Progress()
		l.report.Files = append(l.report.Files, FileReport{File: file.Name(), bytes: size})
		if len(paths) > 1 {
			if err := file.FreeWorkbook(); err != nil {
				return err
			}
		}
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

// run reads one batch while two are being stored, so that one is normalized while the other waits for the disk.
// They overlap only where they share no record, so the result is that of the file's order.
func (l *loader) run(ctx context.Context) error {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	batches := make(chan *batch)
	var reader errgroup.Group
	reader.Go(func() error {
		defer close(batches)
		return l.readFiles(reading, batches)
	})
	var earlier *batch
	var err error
	for b := range batches {
		if b.mayRepeat {
			err = l.await(earlier)
			earlier = nil
			if err != nil {
				break
			}
		}
		b.storing.Go(func() error { return l.put(ctx, b) })
		err = l.await(earlier)
		earlier = b
		if err != nil {
			break
		}
	}
	stop()
	lastErr := l.await(earlier)
	readErr := reader.Wait()
	// The first failure is the cause of any others.
	return cmp.Or(err, lastErr, readErr)
}

// await waits for a batch, if there is one, to be stored, and adds it to the report.
func (l *loader) await(b *batch) error {
	if b == nil {
		return nil
	}
	if err := b.storing.Wait(); err != nil {
		return err
	}
	return l.addToReport(b)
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
	return nil
}
