package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// A batch of checks keeps every core busy, and shares one flush of the log.
const (
	checkRows  = 512
	checkBytes = 4 << 20
)

// checkedRows are rows of a file with their answers, side by side.
type checkedRows struct {
	rows     []intake.Row
	answers  []answer.Answer
	fraction float64
}

func (s *shell) matchFile(ctx context.Context, f *matchFlags, reading intake.Options, options check.Options) error {
	defer collectForChecks()()
	file, err := intake.Open(ctx, f.file, reading)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	if err := intake.CheckMap(file.Options(), file); err != nil {
		return err
	}
	printer := &answerPrinter{
		shell: s, file: file.Name(), full: f.full, progress: s.newProgress(),
		verdicts: map[answer.Verdict]int{}, gaps: map[answer.GapCode]gapCount{},
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) error {
		return printer.answerFile(ctx, desk, file, options)
	})
}

// answerFile prints one batch while the next is checked.
func (p *answerPrinter) answerFile(
	ctx context.Context, desk applicantChecker, file *intake.Reader, options check.Options,
) error {
	batches := make(chan checkedRows, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return checkFile(ctx, desk, file, options, batches)
	})
	group.Go(func() error { return p.printAll(batches) })
	err := group.Wait()
	p.progress.clear()
	p.listUnrecognised(file.Name(), "not matched on", file.Unrecognised())
	if err != nil {
		return err
	}
	return p.finish()
}

func checkFile(
	ctx context.Context, desk applicantChecker, file *intake.Reader, options check.Options, batches chan<- checkedRows,
) error {
	for {
		rows, err := readRows(ctx, file)
		if err != nil || len(rows) == 0 {
			return err
		}
		answers, err := checkRowsOf(ctx, desk, file, rows, options)
		if err != nil {
			return err
		}
		read, size := file.Progress()
		select {
		case batches <- checkedRows{rows, answers, float64(read) / float64(size)}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func readRows(ctx context.Context, file *intake.Reader) ([]intake.Row, error) {
	rows := make([]intake.Row, 0, checkRows)
	for size := 0; len(rows) < checkRows && size < checkBytes; {
		var row intake.Row
		err := file.Next(ctx, &row)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
		size += row.Size + len(row.Text)
	}
	return rows, nil
}

// checkRowsOf gives every row an answer: a refused row's has only its error.
func checkRowsOf(
	ctx context.Context, desk applicantChecker, file *intake.Reader, rows []intake.Row, options check.Options,
) ([]answer.Answer, error) {
	applicants := make([]record.Applicant, 0, len(rows))
	for i := range rows {
		if rows[i].Refusal == "" {
			applicants = append(applicants, file.Applicant(&rows[i]))
		}
	}
	checked, err := desk.Check(ctx, applicants, options)
	if err != nil {
		return nil, err
	}
	answers := make([]answer.Answer, len(rows))
	for i := range rows {
		if row := &rows[i]; row.Refusal != "" {
			answers[i] = answer.Answer{
				ApplicantID: row.Applicant().ID, Error: row.Refusal, Flags: []answer.Flag{}, Candidates: []answer.Candidate{},
			}
		} else {
			answers[i], checked = checked[0], checked[1:]
			for _, problem := range row.Problems {
				if !slices.Contains(answers[i].Problems, problem) {
					answers[i].Problems = append(answers[i].Problems, problem)
				}
			}
		}
	}
	return answers, nil
}
