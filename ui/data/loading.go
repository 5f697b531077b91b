package data

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/app/onfile/sources"

	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/ui/session"
)

var (
	errDemo     = errors.New("the demo store holds invented people only")
	errSwitched = errors.New("another store was opened")
)

// loading is the way of files into the store, without its widgets: chosen, previewed, loaded, reported.
type loading struct {
	session *session.Session
	changed func()
	// started and ended are called around each load, however it goes.
	started, ended func()

	paths []string
	// options are the user's own choices. A load has its source remember them.
	options intake.Options
	full    bool
	// reading is how the first file is read, with what its source remembers. known are the sources on file.
	reading load.Reading
	known   sources.Sources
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
	choices load.Choices
	err     error
	// listed is the file that the refused rows were written to, and unlisted says why they were not.
	listed   string
	unlisted error
}

func newLoading(s *session.Session, changed func()) *loading {
	l := &loading{session: s, changed: changed, started: func() {}, ended: func() {}}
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
		l.paths, l.options, l.full = paths, intake.Options{}, false
		l.reading, l.sample = load.Reading{}, nil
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

// setFull says whether the files are their source's whole book.
func (l *loading) setFull(full bool) {
	l.full = full
	l.dropOutcome()
	l.changed()
}

// addCode takes the place of any earlier meaning of the same code.
func (l *loading) addCode(code intake.Code) {
	l.adjust(func(o *intake.Options) { o.Codes = o.Profile().With(intake.Profile{Codes: []intake.Code{code}}).Codes })
}

// useLayout has the files read as fixed-width ones, by the layout in another file.
func (l *loading) useLayout(path string, done func(error)) {
	session.Do(l.session, new(session.Job), func(ctx context.Context) ([]intake.FixedColumn, error) {
		return intake.ReadLayout(ctx, path)
	}, func(layout []intake.FixedColumn, err error) {
		if err == nil {
			l.adjust(func(o *intake.Options) { o.Layout = layout })
		}
		done(err)
	})
}

// chosen returns the user's own choices. A loader's rows are its bank's unless it says otherwise.
func (l *loading) chosen() intake.Options {
	options := l.options
	options.Source = cmp.Or(options.Source, l.session.Status.OwnSource())
	return options
}

func (l *loading) dropOutcome() {
	l.listing.Drop()
	l.outcome = nil
}

func (l *loading) preview() {
	l.dropOutcome()
	l.readSample()
}

func (l *loading) ready() bool { return l.sample != nil && l.sample.Refusal == "" && l.progress == nil }

// start loads the files or, for a dry run, only reads them.
func (l *loading) start(dryRun bool) { l.run(load.Choices{DryRun: dryRun, Full: l.full}) }

// goOn runs the last load again, past the guard that stopped it and any that it had been let past already.
func (l *loading) goOn() {
	if l.outcome == nil {
		return
	}
	if stopped := guardOf(l.outcome.err); stopped != nil {
		choices := l.outcome.choices
		stopped.waive(&choices)
		l.run(choices)
	}
}

func (l *loading) run(choices load.Choices) {
	if !l.ready() {
		return
	}
	l.started()
	l.listing.Drop()
	progress := &load.Progress{}
	l.progress, l.outcome = progress, nil
	paths := l.paths
	options := load.Options{Options: l.chosen(), Choices: choices, OnProgress: func(now load.Progress) {
		l.session.Post(func() {
			*progress = now
			l.changed()
		})
	}}
	options.ToCluster = l.session.Status.Kind == app.ClusterStore
	session.Run(l.session, &l.running, func(ctx context.Context, desk screenDesk) (load.Report, error) {
		if !choices.DryRun {
			if err := refuseDemo(ctx, desk); err != nil {
				return load.Report{}, err
			}
		}
		return load.Files(ctx, desk, paths, options)
	}, func(report load.Report, err error) {
		l.progress, l.outcome = nil, &outcome{Report: report, choices: choices, err: err}
		l.session.Refresh()
		l.ended()
		l.changed()
	})
	l.changed()
}

// undone drops the report of a load that has been taken back.
func (l *loading) undone(id string) {
	if l.outcome != nil && l.outcome.LoadID == id {
		l.preview()
	}
}

// listRefused reads the files again, and writes every refused row to a new file beside the first.
func (l *loading) listRefused() {
	name, _, _ := strings.Cut(filepath.Base(l.paths[0]), ".")
	path := filepath.Join(filepath.Dir(l.paths[0]), name+"-refused-"+time.Now().Format("2006-01-02-150405")+".csv")
	// ReplacePeople decides whether some rows are refused. Its guard acts only once all have been listed.
	choices := load.Choices{DryRun: true, NewSource: true, ReplacePeople: l.outcome.choices.ReplacePeople}
	paths, options := l.paths, load.Options{Options: l.chosen(), Choices: choices, Rejects: path}
	session.Run(l.session, &l.listing, func(ctx context.Context, desk screenDesk) (load.Report, error) {
		return load.Files(ctx, desk, paths, options)
	}, func(_ load.Report, err error) {
		if errors.Is(err, load.ErrAllRefused) || errors.Is(err, onfile.ErrStrangers) {
			err = nil
		}
		listed := *l.outcome
		listed.listed, listed.unlisted = path, err
		l.outcome = &listed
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
