package cli

import (
	"context"
	"iter"
	"os"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/check/filecheck"
	"namesake/app/files/intake"
	"namesake/matching/answer"
	"namesake/matching/words"
)

type checkedBatches = iter.Seq2[filecheck.Batch, error]

func (s *shell) matchFile(ctx context.Context, f *matchFlags, reading intake.Options, options check.Options) error {
	defer collectForChecks()()
	input := f.file
	if stdin, isFile := s.stdin.(*os.File); isFile && input == intake.StandardInput {
		input = stdin.Name() // It may have been redirected from the file that --out names.
	}
	if f.out != "" {
		if err := filecheck.CheckTarget(f.out, input); err != nil {
			return usageError{err}
		}
	}
	file, err := filecheck.Open(ctx, f.file, reading)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	printer := &answerPrinter{
		shell: s, file: file.Name(), full: f.full, progress: s.newProgress(),
		quiet:    f.out != "" && !f.full && !s.arithmetic && !s.json,
		verdicts: map[answer.Verdict]int{}, gaps: map[answer.GapCode]gapCount{},
	}
	return s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) (err error) {
		batches := checkAhead(ctx, desk, file, options)
		if f.out == "" {
			err = printer.printAll(batches)
		} else {
			err = printer.saveAll(ctx, desk, f.out, input, batches)
		}
		printer.progress.clear()
		printer.listUnrecognised(file.Name(), "not matched on", file.Unrecognised())
		if err != nil {
			return err
		}
		return printer.finish()
	})
}

// checkAhead checks the next batch while one is printed.
func checkAhead(ctx context.Context, desk filecheck.Desk, file *intake.Reader, options check.Options) checkedBatches {
	type outcome struct {
		batch filecheck.Batch
		err   error
	}
	return func(yield func(filecheck.Batch, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		outcomes := make(chan outcome, 1)
		go func() {
			defer close(outcomes)
			for batch, err := range filecheck.Each(ctx, desk, file, options) {
				outcomes <- outcome{batch, err}
			}
		}()
		// The channel is drained, so that nothing reads the file once this returns.
		wanted := true
		for next := range outcomes {
			wanted = wanted && yield(next.batch, next.err)
			if !wanted {
				cancel()
			}
		}
	}
}

// saveAll is printAll that also writes a spreadsheet.
func (p *answerPrinter) saveAll(
	ctx context.Context, desk filecheck.Auditor, path, input string, batches checkedBatches,
) error {
	err := filecheck.Save(ctx, desk, path, input, func(yield func(*filecheck.Checked, error) bool) {
		for batch, err := range batches {
			if err == nil {
				err = p.printBatch(batch)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range batch.Checked {
				if !yield(&batch.Checked[i], nil) {
					return
				}
			}
		}
	})
	p.progress.clear()
	switch {
	case err == nil:
		p.warnf("Wrote the answers to %s, with tax IDs masked.", path)
	case p.rows > 0:
		p.warnf("%s was not written. At least %s had been answered and logged.", path, words.Count(p.rows, p.noun()))
	}
	return err
}
