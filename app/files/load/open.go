package load

import (
	"context"
	"io"
	"slices"

	"namesake/app/files/intake"
	"namesake/app/onfile/sources"
)

// input is a file, or rows that stand for one.
type input interface {
	Next(ctx context.Context, row *intake.Row) error
	Rewind()
	Close() error
}

type rowList struct {
	rows []intake.Row
	read int
}

func (l *rowList) Next(_ context.Context, row *intake.Row) error {
	if l.read == len(l.rows) {
		return io.EOF
	}
	*row = l.rows[l.read]
	l.read++
	return nil
}

func (l *rowList) Rewind()      { l.read = 0 }
func (l *rowList) Close() error { return nil }

// Reading says how a file is to be read.
type Reading struct {
	intake.Options
	// Remembered is the source whose profile is in the options, if any is.
	Remembered *sources.Source
	// Unclear is why rows that name no source can't be loaded, if the file could be that of several.
	Unclear error
}

// ReadingOf adds to the user's options the file's source, and what that source remembers.
func ReadingOf(ctx context.Context, known sources.Sources, path string, chosen intake.Options) Reading {
	reading := Reading{Options: chosen}
	reading.MayUpdate = len(known) > 0
	if chosen.Source == "" {
		reading.Source, reading.Unclear = known.OfFile(path)
	}
	source := known.Named(reading.Source)
	if source != nil {
		reading.Source = source.Name
	} else if chosen.Source == "" {
		source = sourceInRows(ctx, known, path, reading.Options)
	}
	if source != nil {
		reading.Options = reading.Remembering(source.Profile, path)
		if source.Profile.String() != "" {
			reading.Remembered = source
		}
	}
	return reading
}

// sourceInRows returns the source that a file's first row names, if that has a profile to read the file by.
func sourceInRows(ctx context.Context, known sources.Sources, path string, options intake.Options) *sources.Source {
	name := sources.Undated(intake.SourceOf(path))
	for i := range known {
		// Only its profile may make the file readable.
		isLikely := known[i].Profile.String() != "" && slices.Contains(known[i].FileNames, name)
		if isLikely && firstSource(ctx, known, path, options.Remembering(known[i].Profile, path)) == &known[i] {
			return &known[i]
		}
	}
	if !slices.ContainsFunc(known, func(s sources.Source) bool { return s.Profile.String() != "" }) {
		return nil
	}
	return firstSource(ctx, known, path, options)
}

func firstSource(ctx context.Context, known sources.Sources, path string, options intake.Options) *sources.Source {
	if !intake.CanBeReadTwice(path) {
		return nil
	}
	// Whatever is wrong with the file is said when it is opened.
	sample, err := intake.Preview(ctx, path, options, 1)
	if err != nil || len(sample.Rows) == 0 {
		return nil
	}
	return known.Named(sample.Rows[0].Record.Source)
}

// file is an input that has a path.
type file struct {
	*intake.Reader
	unclear error
}

// openFiles checks every header before anything is stored.
func (l *loader) openFiles(ctx context.Context, paths []string) (err error) {
	var readers []*intake.Reader
	for _, path := range paths {
		reading := ReadingOf(ctx, l.known, path, l.options.Options)
		reading.KeepText = l.options.Rejects != ""
		reader, err := intake.Open(ctx, path, reading.Options)
		if err != nil {
			return err
		}
		readers = append(readers, reader)
		l.inputs = append(l.inputs, &file{reader, reading.Unclear})
		report := FileReport{File: reader.Name()}
		_, report.bytes = reader.Progress()
		if source := reading.Remembered; source != nil {
			report.Remembered = source.Profile.String()
		}
		l.report.Files = append(l.report.Files, report)
		if len(paths) > 1 {
			if err := reader.FreeWorkbook(); err != nil {
				return err
			}
		}
	}
	if err := intake.CheckMap(l.options.Options, readers...); err != nil {
		return err
	}
	if l.options.Rejects != "" {
		l.rejects, err = createRejects(l.options.Rejects, paths)
	}
	return err
}
