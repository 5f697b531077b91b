// Package filecheck checks each application in a file, for the command line and the window, and saves the answers
// as a spreadsheet.
package filecheck

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// BatchRows is about how many rows are checked at once, which keeps every core busy and shares one flush of the log.
const BatchRows = 512

const batchBytes = 4 << 20

// Desk is what checking a file asks of a store.
type Desk interface {
	Check(ctx context.Context, applicants []record.Applicant, options check.Options) ([]answer.Answer, error)
}

// Checked is one application of a file, with its answer.
type Checked struct {
	// Parties are in the order of Answer.EachParty.
	Parties []Party
	Answer  answer.Answer
	// Forms are the parties' rows as they were read, with nothing masked.
	Forms []record.Applicant `json:"-"`
}

// Batch is some applications that were checked, and logged, together.
type Batch struct {
	Checked []Checked
	// Fraction is how much of the file has been read.
	Fraction float64
	// IsLast says that the file is known to have no more.
	IsLast bool
}

// Open opens a file of applicants. It fails if a choice was made for a column that the file lacks.
func Open(ctx context.Context, path string, options intake.Options) (*intake.Reader, error) {
	options.Applicants = true
	file, err := intake.Open(ctx, path, options)
	if err != nil {
		return nil, err
	}
	if err := intake.CheckMap(file.Options(), file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Each checks a batch each time that it is asked for one, so whoever stops asking knows just what has been logged.
// Every row gets an answer, and a refused row's has only its error. An application comes with its last row.
func Each(ctx context.Context, desk Desk, file *intake.Reader, options check.Options) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		for {
			rows, isLast, err := readRows(ctx, file)
			if err != nil {
				yield(Batch{}, err)
				return
			}
			if len(rows) == 0 {
				return
			}
			checked, err := checkRows(ctx, desk, file, rows, options)
			read, size := file.Progress()
			batch := Batch{Checked: checked, Fraction: float64(read) / float64(max(size, 1)), IsLast: isLast}
			if !yield(batch, err) || err != nil || isLast {
				return
			}
		}
	}
}

// readRows never divides an application's rows between two batches.
func readRows(ctx context.Context, file *intake.Reader) (rows []intake.Row, isLast bool, _ error) {
	rows = make([]intake.Row, 0, BatchRows)
	for size := 0; len(rows) < BatchRows && size < batchBytes; {
		parties, err := file.NextParties(ctx)
		if errors.Is(err, io.EOF) {
			return rows, true, nil
		}
		if err != nil {
			return nil, false, err
		}
		rows = append(rows, parties...)
		for i := range parties {
			size += parties[i].Size + len(parties[i].Text)
		}
	}
	return rows, false, nil
}

func checkRows(
	ctx context.Context, desk Desk, file *intake.Reader, rows []intake.Row, options check.Options,
) ([]Checked, error) {
	applicants := make([]record.Applicant, len(rows))
	for i := range rows {
		applicants[i] = file.Applicant(&rows[i])
	}
	answers, err := desk.Check(ctx, applicants, options)
	if err != nil {
		return nil, err
	}
	all := make([]Checked, len(answers))
	for i, places := range record.Applications(applicants) {
		checked := &all[i]
		checked.Answer = answers[i]
		for j, own := range checked.Answer.EachParty() {
			row := &rows[places[j]]
			addTroubles(own, row)
			checked.Parties = append(checked.Parties, PartyOf(row))
			checked.Forms = append(checked.Forms, row.Applicant())
		}
	}
	return all, nil
}

// addTroubles adds to a party's answer what only the reading of their row could tell.
func addTroubles(own *answer.Answer, row *intake.Row) {
	if row.Refusal != "" {
		own.Error = row.Refusal
		return
	}
	for _, problem := range row.Problems {
		if !slices.Contains(own.Problems, problem) {
			own.Problems = append(own.Problems, problem)
		}
	}
}
