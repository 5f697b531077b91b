// Package load puts banks' files into a store.
//
// Unless the store is empty, a load reads its files twice. The first pass asks what each row would do, and stops a
// load that would do harm. The second sends the rows that change something.
package load

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
)

// Store takes the records. Any app.Desk is one, and like a desk it must be safe for concurrent use.
type Store interface {
	Sources(ctx context.Context) (sources.Sources, error)
	TryRows(ctx context.Context, request onfile.PutRequest) (onfile.PutResult, error)
	EachRecordOf(ctx context.Context, sources []string, visit func(record.Ref)) error
	BeginLoad(ctx context.Context, beginning onfile.Beginning) (string, error)
	PutRows(ctx context.Context, request onfile.PutRequest) (onfile.PutResult, error)
	FinishLoad(ctx context.Context, ending onfile.Ending) (onfile.Finished, error)
}

// Choices say what a load may do.
type Choices struct {
	// DryRun reports what the load would do, and stores nothing.
	DryRun bool `json:"dry_run,omitempty"`
	// Full says that the rows are their sources' whole books, so that any other record of those sources is removed.
	Full bool `json:"full,omitempty"`
	// Restore brings back records that were deleted, which otherwise stay so.
	Restore bool `json:"restore,omitempty"`
	// These go on past onfile.ErrDoubledSource, ErrStrangers and ErrManyRemovals.
	NewSource     bool `json:"new_source,omitempty"`
	ReplacePeople bool `json:"replace_people,omitempty"`
	RemoveMany    bool `json:"remove_many,omitempty"`
}

// Options say how files are loaded. The callbacks are called one at a time, on the caller's goroutine.
type Options struct {
	// Options come before whatever the files' source remembers.
	intake.Options
	Choices
	// AllOrNothing fails with ErrSomeRefused, and stores nothing, if any row is refused.
	AllOrNothing bool
	// ToCluster says that the store is a cluster, which is quicker with larger batches.
	ToCluster bool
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
	// Fraction runs from 0 to 1, over all the files and both passes.
	Fraction float64
}

// The failures of a load that has stored nothing.
var (
	ErrAllRefused  = errors.New("every row was refused, so nothing was loaded")
	ErrSomeRefused = errors.New("a row was refused, so nothing was loaded")
)

// Files applies the rows of each file, in order. If it fails after the report has a load's ID, some may have been
// stored: loading again finishes the job, and undoing that load takes them back.
func Files(ctx context.Context, store Store, paths []string, options Options) (Report, error) {
	l := &loader{store: store, options: options}
	return l.load(ctx, func() error { return l.openFiles(ctx, paths) })
}

// Rows is Files for rows that have been read already.
func Rows(ctx context.Context, store Store, rows []intake.Row, options Options) (Report, error) {
	l := &loader{store: store, options: options}
	return l.load(ctx, func() error {
		l.inputs, l.report.Files = []input{&rowList{rows: rows}}, make([]FileReport, 1)
		return nil
	})
}

type loader struct {
	store   Store
	options Options
	known   sources.Sources
	inputs  []input
	rejects *rejects
	report  Report
	// seen belongs to the goroutine that reads, until a pass has ended.
	seen sightings
	// spareRows holds the room of a batch that is done with.
	spareRows chan []onfile.Row
	// survey is nil for a load of one pass.
	survey *survey
}

func (l *loader) load(ctx context.Context, open func() error) (report Report, err error) {
	began := time.Now()
	l.report.DryRun = l.options.DryRun
	defer func() {
		err = errors.Join(err, l.close())
		report = l.report
		report.Source = strings.Join(slices.Sorted(maps.Keys(l.seen.sources)), ", ")
		report.Seconds = time.Since(began).Seconds()
	}()
	l.known, err = l.store.Sources(ctx)
	if err != nil {
		return report, err
	}
	if err := open(); err != nil {
		return report, err
	}
	// In an empty store there is nothing to harm.
	if len(l.known) > 0 || l.options.DryRun || l.options.AllOrNothing {
		err = l.surveyAndStore(ctx)
	} else {
		err = l.pass(ctx, l.put, l.addToReport)
	}
	switch {
	case err != nil:
		return report, err
	case l.report.wereAllRefused():
		return report, ErrAllRefused
	case l.options.DryRun || !l.hasNews():
		return report, nil
	}
	return report, l.finish(ctx)
}

func (l *loader) surveyAndStore(ctx context.Context) error {
	l.survey = new(survey)
	if err := l.pass(ctx, l.try, l.addToSurvey); err != nil {
		return err
	}
	if err := l.checkSurvey(); err != nil {
		return err
	}
	unreported, err := l.findUnreported(ctx)
	if err != nil {
		return err
	}
	l.report.Removed += len(unreported)
	if l.options.DryRun {
		return nil
	}
	if l.survey.findsChanges {
		for i := range l.report.Files {
			l.report.Files[i].read = 0
		}
		if err := l.pass(ctx, l.putChanges, l.showProgress); err != nil {
			return err
		}
	}
	return l.remove(ctx, unreported)
}

// hasNews is true even of an empty file from a source on file, which shows that the source is still reporting.
func (l *loader) hasNews() bool {
	for name := range l.seen.sources {
		if l.known.Named(name) != nil {
			return true
		}
	}
	return l.report.LoadID != ""
}

// begin starts the load, unless it has been.
func (l *loader) begin(ctx context.Context) (err error) {
	if l.report.LoadID != "" {
		return nil
	}
	beginning := onfile.Beginning{Full: l.options.Full}
	for _, file := range l.report.Files {
		if file.File != "" {
			beginning.Files = append(beginning.Files, filepath.Base(file.File))
		}
	}
	l.report.LoadID, err = l.store.BeginLoad(ctx, beginning)
	return err
}

func (l *loader) finish(ctx context.Context) (err error) {
	if err := l.begin(ctx); err != nil {
		return err
	}
	ending := onfile.Ending{Load: l.report.LoadID, Profile: l.options.Profile()}
	for name, source := range l.seen.sources {
		if l.survey != nil {
			source.Unsent = l.survey.unchanged[name]
		}
		ending.Sources = append(ending.Sources, source.SourceEnding)
	}
	l.report.Finished, err = l.store.FinishLoad(ctx, ending)
	return err
}

func (l *loader) close() (err error) {
	for _, file := range l.inputs {
		err = errors.Join(err, file.Close())
	}
	if l.rejects != nil {
		err = errors.Join(err, l.rejects.close())
	}
	return err
}
