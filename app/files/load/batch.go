package load

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/store"
)

// A batch is large enough to make each commit worth its wait, and small enough to bound memory.
const (
	batchRows  = 25_000
	batchBytes = 24 << 20
	// A cluster writes to each of its buckets once for a batch, whatever the size of that.
	clusterBatchRows = 100_000
)

func (l *loader) rowsPerBatch() int {
	if l.options.ToCluster {
		return clusterBatchRows
	}
	return batchRows
}

// batch is a run of rows from one file.
type batch struct {
	file    int
	rows    []onfile.Row
	columns []*update.Columns
	// places leads from each of columns to its place, counted from 1.
	places map[*update.Columns]int
	lines  []int
	// texts are the rows as they were written, if refused ones are to be listed.
	texts   []string
	notices []Notice
	// mayRepeat says that the batch may hold a record twice, or one of an earlier batch.
	mayRepeat bool
	sending   errgroup.Group
	result    onfile.PutResult
	// size is the bytes that the batch holds, and read the bytes of the file read so far.
	size, read int64
	// unrecognised and dateOrder come with a file's last batch.
	last         bool
	unrecognised []intake.Column
	dateOrder    intake.DateOrder
}

func (l *loader) readInputs(ctx context.Context, batches chan<- *batch) error {
	isSecondPass := l.seen.sources != nil
	l.seen = newSightings(l.known, l.options.Full)
	for i, input := range l.inputs {
		if isSecondPass {
			input.Rewind()
		}
		for last, expected := false, 0; !last; expected = l.rowsPerBatch() {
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
	b := &batch{
		file: index, rows: l.roomForRows(expected), lines: make([]int, 0, expected),
		places: map[*update.Columns]int{nil: 0},
	}
	var row intake.Row
	for rows := 0; rows < l.rowsPerBatch() && b.size < batchBytes && !b.last; rows++ {
		switch err := l.inputs[index].Next(ctx, &row); {
		case errors.Is(err, io.EOF):
			b.last = true
		case err != nil:
			return nil, err
		default:
			l.add(b, &row)
		}
	}
	b.mayRepeat = b.mayRepeat || l.seen.ids.isFull()
	if f, isFile := l.inputs[index].(*file); isFile {
		return b, l.noteFile(b, f)
	}
	l.seen.endFile("")
	return b, nil
}

// roomForRows uses that of a finished batch again, since the system is slow to hand over fresh memory.
func (l *loader) roomForRows(expected int) []onfile.Row {
	select {
	case rows := <-l.spareRows:
		return rows[:0]
	default:
		return make([]onfile.Row, 0, expected)
	}
}

func (l *loader) release(b *batch) {
	select {
	case l.spareRows <- b.rows:
	default:
	}
}

// noteFile adds to a batch what only a file can say.
func (l *loader) noteFile(b *batch, f *file) error {
	unnamed := f.Options().Source
	if f.unclear != nil && f.UsesOwnSource() {
		return fmt.Errorf("%s: %w", f.Name(), f.unclear)
	}
	b.read, _ = f.Progress()
	if !b.last {
		return nil
	}
	if f.UsesOwnSource() {
		l.seen.source(unnamed).isInFile = true
	}
	l.seen.endFile(intake.SourceOf(f.Name()))
	b.unrecognised, b.dateOrder = f.Unrecognised(), f.DateOrder()
	if len(l.inputs) == 1 {
		return nil
	}
	return f.FreeWorkbook()
}

func (l *loader) add(b *batch, row *intake.Row) {
	const noticeBytes = 100
	b.size += int64(row.Size + len(row.Text) + noticeBytes*len(row.Problems))
	source := l.seen.source(row.Record.Source)
	row.Record.Source = source.Source
	if row.Refusal != "" {
		b.notices = append(b.notices, Notice{Kind: Refused, Line: row.Line, Cause: row.Refusal, Text: row.Text})
		l.seen.refuse(row.Record.Ref())
		return
	}
	source.note(row.Columns)
	hasOwnID := row.Record.ID != ""
	if !hasOwnID {
		row.Record.ID = store.RowID(&row.Record)
	}
	sighting := l.seen.ids.add(row.Record.Ref())
	b.rows = append(b.rows, onfile.Row{
		Record: row.Record, Columns: b.placeOf(row.Columns), Delete: row.Delete, Again: sighting == repeated,
	})
	b.lines = append(b.lines, row.Line)
	if l.rejects != nil {
		b.texts = append(b.texts, row.Text)
	}
	b.addProblems(row.Line, row.Problems)
	b.mayRepeat = b.mayRepeat || sighting == repeated
	switch {
	case sighting == repeated && hasOwnID:
		cause := fmt.Sprintf("duplicate record ID %.60q; this row replaces the earlier one", row.Record.ID)
		b.notices = append(b.notices, Notice{Kind: Duplicate, Line: row.Line, Cause: cause})
	case sighting == lastToFit:
		cause := "from here on, too many record IDs to remember; a duplicate among the later ones goes unreported"
		b.notices = append(b.notices, Notice{Kind: Remark, Line: row.Line, Cause: cause})
	}
}

func (b *batch) placeOf(columns *update.Columns) int {
	place, isListed := b.places[columns]
	if !isListed {
		b.columns = append(b.columns, columns)
		place = len(b.columns)
		b.places[columns] = place
	}
	return place
}

func (b *batch) addProblems(line int, problems []record.Problem) {
	for _, problem := range problems {
		b.notices = append(b.notices, Notice{Kind: Problem, Line: line, Column: problem.Column, Cause: problem.Cause})
	}
}

// addStoresNotices adds what the store said of the rows.
func (b *batch) addStoresNotices() {
	for i, problems := range b.result.Problems {
		b.addProblems(b.lines[i], problems)
	}
	for i, cause := range b.result.Refusals {
		notice := Notice{Kind: Refused, Line: b.lines[i], Cause: cause}
		if b.texts != nil {
			notice.Text = b.texts[i]
		}
		b.notices = append(b.notices, notice)
	}
}
