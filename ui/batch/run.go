package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"sync/atomic"

	"namesake/app/check"
	"namesake/app/check/filecheck"
	"namesake/app/files/intake"
	"namesake/matching/answer"
	"namesake/matching/words"
)

var errStopped = errors.New("you stopped it")

// run is one check of a file.
type run struct {
	path     string
	practice bool
	stopping atomic.Bool
	progress progress
	// results is set once the run has ended, and err says why that was early.
	results *results
	err     error
}

type progress struct {
	fraction   float64
	applicants int
	totals     totals
}

// check runs in the background. What it has found is returned even with an error.
func (r *run) check(
	ctx context.Context, desk filecheck.Desk, reading intake.Options, report func(progress),
) (*results, error) {
	found := new(results)
	file, err := filecheck.Open(ctx, r.path, reading)
	if err != nil {
		return found, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	for batch, err := range filecheck.Each(ctx, desk, file, check.Options{Practice: r.practice}) {
		if err != nil {
			return found, err
		}
		if err := found.add(batch.Checked); err != nil {
			return found, err
		}
		report(progress{batch.Fraction, found.applicants, found.totals()})
		if r.stopping.Load() && !batch.IsLast {
			return found, errStopped
		}
	}
	return found, nil
}

func (r *run) end(found *results, err error) {
	r.results, r.err = cmp.Or(found, new(results)), err
}

func (r *run) headline() string {
	done := words.Count(r.results.applicants, "applicant")
	// The totals count applications.
	if count := r.results.count(); count != r.results.applicants {
		done += " (" + words.Count(count, "application") + ")"
	}
	if r.err != nil {
		return "Stopped after " + done + " in " + filepath.Base(r.path)
	}
	return done + " in " + filepath.Base(r.path)
}

// whatIsLogged says what the run has left behind in the store.
func (r *run) whatIsLogged() string {
	logged := words.Count(r.results.logged, "applicant")
	if r.practice {
		return "This was practice. It checked " + logged + ", and none counts as an application."
	}
	return "Namesake checked and logged " + logged + "."
}

// whatIsLeft says which rows a run that ended early did not answer.
func (r *run) whatIsLeft() string {
	left := "No row was answered."
	if r.results.applicants > 0 {
		left = fmt.Sprintf("The rows after line %s were not answered.", words.Number(r.results.last.Line))
	}
	if r.results.last.Number > r.results.applicants {
		left += " Nor were the earlier rows of any application that has a party among them."
	}
	if !errors.Is(r.err, errStopped) && !r.practice {
		left += " Some of the next rows may have been logged; look under Recent."
	}
	return left
}

// toSave yields every answer, and then a row for the rest of a file that was not finished.
func (r *run) toSave() iter.Seq2[*filecheck.Checked, error] {
	return func(yield func(*filecheck.Checked, error) bool) {
		for checked, err := range r.results.all() {
			if !yield(checked, err) {
				return
			}
		}
		if r.err != nil {
			last := r.results.last
			rest := filecheck.Party{Line: last.Line + 1, Number: last.Number + 1, Name: "The rest of the file"}
			why := answer.Answer{Error: "Checking stopped early. " + r.whatIsLeft()}
			yield(&filecheck.Checked{Parties: []filecheck.Party{rest}, Answer: why}, nil)
		}
	}
}
