package intake

import (
	"context"
	"errors"
	"io"
)

// Sample shows how a file would be read.
type Sample struct {
	// Format is in words, such as "semicolon-separated text".
	Format string
	// Source is given to records that name none.
	Source  string
	Bytes   int64
	Columns []Column
	Rows    []Row
	// DateOrder is empty where the first rows don't depend on it, or nothing near the start proves it.
	DateOrder DateOrder
	// Refusal says why the file can't be loaded as it is. Options.Map may put that right.
	Refusal string
	// LacksNames says that Options.NoNames would put it right too.
	LacksNames bool
}

// Preview reads a file's columns and up to so many rows. It is quick whatever the size of a text file.
func Preview(ctx context.Context, path string, options Options, rows int) (_ Sample, err error) {
	r, err := open(ctx, path, options)
	if err != nil {
		return Sample{}, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	r.dates.stopsEarly = true
	sample := Sample{Format: r.format.describe(), Source: r.options.Source, Bytes: r.source.size}
	if err := r.checkColumns(); err != nil {
		sample.Refusal, sample.LacksNames = err.Error(), errors.Is(err, ErrNoNames)
	}
	for range rows {
		var row Row
		err := r.Next(ctx, &row)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Sample{}, err
		}
		sample.Rows = append(sample.Rows, row)
	}
	sample.Columns, sample.DateOrder = r.Columns(), r.dates.order
	return sample, nil
}
