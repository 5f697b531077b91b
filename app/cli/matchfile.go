package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/files/load"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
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
	if err := intake.CheckMap(file); err != nil {
		return err
	}
	printer := &answerPrinter{
		shell: s, file: file.Name(), full: f.full, progress: s.newProgress(),
		verdicts: map[answer.Verdict]int{}, gaps: map[answer.GapCode]gapCount{},
	}
	return s.withDesk(ctx, func(desk *app.Desk) error {
		// One batch is printed while the next is checked.
		batches := make(chan checkedRows, 1)
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error {
			defer close(batches)
			return checkFile(ctx, desk, file, options, batches)
		})
		group.Go(func() error { return printer.printAll(batches) })
		err := group.Wait()
		printer.progress.clear()
		s.listUnrecognised(file.Name(), "not matched on", file.Unrecognised())
		if err != nil {
			return err
		}
		return printer.finish()
	})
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
		if err := file.Next(ctx, &row); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		rows, size = append(rows, row), size+row.Size+len(row.Text)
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

// answerPrinter prints a file's answers in order, and counts them.
type answerPrinter struct {
	*shell
	file     string
	full     bool
	progress *progress
	rows     int
	verdicts map[answer.Verdict]int
	text     bytes.Buffer
	// lists are those that the rows were screened against, and hit counts the rows that they hold.
	lists []answer.Watchlist
	hit   int
	// clear counts the answers that are all clear, and gaps those with each kind of gap.
	clear int
	gaps  map[answer.GapCode]gapCount
}

// gapCount is how many answers have a kind of gap, and the first of them.
type gapCount struct {
	answers, line int
	reason        string
}

func (p *answerPrinter) printAll(batches <-chan checkedRows) error {
	for batch := range batches {
		p.progress.clear()
		for i := range batch.rows {
			p.count(batch.rows[i].Line, &batch.answers[i])
		}
		if err := p.print(batch); err != nil {
			return err
		}
		p.progress.show(batch.fraction, words.Count(p.rows, "applicant"))
	}
	return nil
}

func (p *answerPrinter) count(line int, result *answer.Answer) {
	p.rows++
	p.verdicts[result.Verdict]++
	if result.Error == "" {
		p.lists = result.Watchlist.Lists
	}
	if len(result.Watchlist.Hits) > 0 {
		p.hit++
	}
	if result.AllClear() {
		p.clear++
	}
	for _, gap := range result.FirstGaps() {
		count := cmp.Or(p.gaps[gap.Code], gapCount{line: line, reason: gap.Reason})
		count.answers++
		p.gaps[gap.Code] = count
	}
	for _, problem := range result.Problems {
		p.progress.notice(load.Notice{Kind: load.Problem, File: p.file, Line: line, Column: problem.Column, Cause: problem.Cause})
	}
	if result.Error != "" {
		p.progress.notice(load.Notice{Kind: load.Refused, File: p.file, Line: line, Cause: result.Error})
	}
}

func (p *answerPrinter) print(batch checkedRows) error {
	if p.json {
		lines := newJSONLines(&p.text)
		for i := range batch.answers {
			if err := lines.Encode(&batch.answers[i]); err != nil {
				return err
			}
		}
		_, err := p.text.WriteTo(p.stdout)
		return err
	}
	page := newPage(p.stdout, p.full)
	if p.rows == len(batch.rows) && !p.full {
		page.summaryHeading()
	}
	for i := range batch.answers {
		if applicant := batch.rows[i].Applicant(); p.full {
			page.answer(&applicant, &batch.answers[i]).line("")
		} else {
			page.summary(&applicant, &batch.answers[i])
		}
	}
	return page.flush()
}

func (p *answerPrinter) finish() error {
	var counts []string
	for _, verdict := range []answer.Verdict{answer.Match, answer.Review, answer.NoFile, answer.TooBroad, ""} {
		if n := p.verdicts[verdict]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %s", words.Number(n), strings.ToLower(verdictLooks[verdict].word)))
		}
	}
	if p.rows == 0 {
		p.warnf("There are no rows in %s.", p.file)
	} else {
		p.warnf("Answered %s: %s.", words.Count(p.rows, "applicant"), strings.Join(counts, ", "))
		p.warnf("%s", describeScreening(p.lists, p.hit))
		p.warnf("All clear: %s of %s.", words.Number(p.clear), words.Number(p.rows))
	}
	for _, code := range answer.GapCodes {
		if count, found := p.gaps[code]; found {
			p.warnf("%s: %s, first on line %d. %s %s",
				code.Label(), words.Count(count.answers, "applicant"), count.line, count.reason, risk.Remedy(code))
		}
	}
	if p.verdicts[""] > 0 {
		return errSomeRefused
	}
	return nil
}
