package data

import (
	"context"

	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
	"namesake/ui/preview"
	"namesake/ui/session"
)

type previewResult struct {
	known   sources.Sources
	reading load.Reading
	sample  intake.Sample
}

func previewFile(
	ctx context.Context, known sources.Sources, path string, chosen intake.Options,
) (previewResult, error) {
	reading := load.ReadingOf(ctx, known, path, chosen)
	sample, err := intake.Preview(ctx, path, reading.Options, preview.SampleRows)
	return previewResult{known, reading, sample}, err
}

// readSample reads the first rows as a load would now read them.
func (l *loading) readSample() {
	defer l.changed()
	l.previewing.Drop()
	l.unreadable = nil
	if len(l.paths) == 0 {
		return
	}
	path, chosen := l.paths[0], l.chosen()
	done := func(result previewResult, err error) {
		l.known, l.reading, l.sample, l.unreadable = result.known, result.reading, &result.sample, err
		if err != nil {
			l.sample = nil
		}
		l.changed()
	}
	if l.session.Err != nil { // A file can be looked at before there is a store for it.
		session.Do(l.session, &l.previewing, func(ctx context.Context) (previewResult, error) {
			return previewFile(ctx, nil, path, chosen)
		}, done)
		return
	}
	session.Run(l.session, &l.previewing, func(ctx context.Context, desk screenDesk) (previewResult, error) {
		known, err := desk.Sources(ctx)
		if err != nil {
			return previewResult{}, err
		}
		return previewFile(ctx, known, path, chosen)
	}, done)
}

// firstSource returns the source of the first row that has one, or nothing.
func (l *loading) firstSource() string {
	if l.sample == nil {
		return ""
	}
	for i := range l.sample.Rows {
		if row := &l.sample.Rows[i]; row.Refusal == "" {
			return row.Record.Source
		}
	}
	return ""
}

// isUnclear says that the rows name no source, and that the file's name could be that of several.
func (l *loading) isUnclear() bool {
	return l.reading.Unclear != nil && l.firstSource() == l.reading.Source
}

// aboutSource says where the rows will go, and what was remembered for them.
func (l *loading) aboutSource() string {
	var where, remembered string
	name := l.firstSource()
	switch source := l.known.Named(name); {
	case name == "" || l.isUnclear():
	case source == nil:
		where = "These rows start a new source, " + name + "."
	default:
		where = "The source " + source.Name + " is on file, so these rows update it."
	}
	if source := l.reading.Remembered; source != nil {
		remembered = "Remembered from earlier loads of " + source.Name + ": " + source.Profile.String() + "."
	}
	return words.JoinWith(" ", where, remembered)
}
