package data

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/ui/session"
)

const sampleRows = 5

var (
	errDemo     = errors.New("the demo store holds invented people only")
	errSwitched = errors.New("another store was opened")
)

// loading is the way of files into the store, without its widgets: chosen, previewed, loaded, reported.
type loading struct {
	session *session.Session
	changed func()

	paths   []string
	options intake.Options
	// sample is of the first file. It is nil until that has been read, and unreadable says why it can't be.
	sample     *intake.Sample
	unreadable error
	previewing session.Job

	// progress is set while a load runs, and outcome after it.
	progress         *load.Progress
	outcome          *outcome
	running, listing session.Job
}

type outcome struct {
	load.Report
	err error
	// listed is the file that the refused rows were written to, and unlisted says why they were not.
	listed   string
	unlisted error
}

func newLoading(s *session.Session, changed func()) *loading {
	l := &loading{session: s, changed: changed}
	s.OnSwitch(func() {
		interrupted := l.progress != nil
		l.progress = nil
		l.preview()
		if interrupted {
			l.outcome = &outcome{err: errSwitched}
			changed()
		}
	})
	return l
}

// choose starts afresh with some files, or with none.
func (l *loading) choose(paths []string) {
	if l.progress == nil {
		l.paths, l.options, l.sample = paths, intake.Options{Source: l.session.Status.OwnSource()}, nil
		l.preview()
	}
}

// fail says why no file could be chosen.
func (l *loading) fail(err error) {
	l.choose(nil)
	if l.progress == nil {
		l.unreadable = err
		l.changed()
	}
}

// adjust changes how the files are read.
func (l *loading) adjust(change func(*intake.Options)) {
	// Work in the background may still be reading the old map.
	columns := map[string]string{}
	maps.Copy(columns, l.options.Map)
	l.options.Map = columns
	change(&l.options)
	l.preview()
}

func (l *loading) preview() {
	l.previewing.Drop()
	l.listing.Drop()
	l.unreadable, l.outcome = nil, nil
	if len(l.paths) > 0 {
		path, options := l.paths[0], l.options
		session.Do(l.session, &l.previewing, func(ctx context.Context) (intake.Sample, error) {
			return intake.Preview(ctx, path, options, sampleRows)
		}, func(sample intake.Sample, err error) {
			l.sample, l.unreadable = &sample, err
			if err != nil {
				l.sample = nil
			}
			l.changed()
		})
	}
	l.changed()
}

func (l *loading) ready() bool { return l.sample != nil && l.sample.Refusal == "" && l.progress == nil }

// start loads the files or, for a dry run, only reads them.
func (l *loading) start(dryRun bool) {
	if !l.ready() {
		return
	}
	l.listing.Drop()
	progress := &load.Progress{}
	l.progress, l.outcome = progress, nil
	paths := l.paths
	options := load.Options{Options: l.options, Choices: load.Choices{DryRun: dryRun}, OnProgress: func(now load.Progress) {
		l.session.Post(func() {
			*progress = now
			l.changed()
		})
	}}
	session.Run(l.session, &l.running, func(ctx context.Context, desk screenDesk) (load.Report, error) {
		if !dryRun {
			if err := refuseDemo(ctx, desk); err != nil {
				return load.Report{}, err
			}
		}
		return load.Files(ctx, desk, paths, options)
	}, func(report load.Report, err error) {
		l.progress, l.outcome = nil, &outcome{Report: report, err: err}
		l.session.Refresh()
		l.changed()
	})
	l.changed()
}

// listRefused reads the files again, and writes every refused row to a new file beside the first.
func (l *loading) listRefused() {
	name, _, _ := strings.Cut(filepath.Base(l.paths[0]), ".")
	path := filepath.Join(filepath.Dir(l.paths[0]), name+"-refused-"+time.Now().Format("2006-01-02-150405")+".csv")
	paths, options := l.paths, load.Options{Options: l.options, Choices: load.Choices{DryRun: true}, Rejects: path}
	session.Do(l.session, &l.listing, func(ctx context.Context) (load.Report, error) {
		return load.Files(ctx, nil, paths, options)
	}, func(_ load.Report, err error) {
		if errors.Is(err, load.ErrAllRefused) {
			err = nil
		}
		l.outcome = &outcome{Report: l.outcome.Report, err: l.outcome.err, listed: path, unlisted: err}
		l.changed()
	})
	l.changed()
}

// refuseDemo asks the store itself, since the window may not have its status yet.
func refuseDemo(ctx context.Context, desk screenDesk) error {
	status, err := desk.Status(ctx)
	if err == nil && status.Demo {
		return errDemo
	}
	return err
}
