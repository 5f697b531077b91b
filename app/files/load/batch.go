package load

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"namesake/app/files/intake"
	"namesake/matching/record"
)

// A batch is large enough to make each commit worth its wait, and small enough to bound memory.
const (
	batchRows  = 50_000
	batchBytes = 24 << 20
)

// batch is a run of rows from one file.
type batch struct {
	file    int
	records []record.Record
	lines   []int
	notices []Notice
	// mayRepeat says that the batch may hold a record of an earlier one.
	mayRepeat bool
	storing   errgroup.Group
	heldBack  int
	// size is the bytes that the batch holds, and read the bytes of the file read so far.
	size, read int64
	// unrecognised and dateOrder come with a file's last batch.
	last         bool
	unrecognised []intake.Column
	dateOrder    intake.DateOrder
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
			b.last = true
			b.unrecognised = file.Unrecognised()
			b.dateOrder = file.DateOrder()
			if err := file.FreeWorkbook(); err != nil {
				return nil, err
			}
			break
		}
		if err != nil {
			return nil, err
		}
		l.add(b, &row)
	}
	b.read, _ = file.Progress()
	b.mayRepeat = b.mayRepeat || l.ids.isFull()
	return b, nil
}

func (l *loader) add(b *batch, row *intake.Row) {
	const noticeBytes = 100
	b.size += int64(row.Size + len(row.Text) + noticeBytes*len(row.Problems))
	if row.Refusal != "" {
		b.notices = append(b.notices, Notice{Kind: Refused, Line: row.Line, Cause: row.Refusal, Text: row.Text})
		return
	}
	b.records = append(b.records, row.Record)
	b.lines = append(b.lines, row.Line)
	b.addProblems(row.Line, row.Problems)
	if row.Record.ID == "" {
		return
	}
	switch l.ids.add(row.Record.Ref()) {
	case repeated:
		b.mayRepeat = true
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
