package cli

import (
	"context"
	"math"

	"namesake/app/people/screening"
	"namesake/matching/words"
)

// customerScreener is what this file asks of a store.
type customerScreener interface {
	ScreenCustomers(ctx context.Context) (screening.Report, error)
}

// withScreening is the part of a command's JSON that says what came of screening customers.
type withScreening struct {
	Screening screening.Report `json:"screening,omitzero"`
	// ScreeningError says why the screening is not finished. The command's own change stands.
	ScreeningError string `json:"screening_error,omitempty"`
}

// screenCustomers does the screening that a change to records or lists has made due.
func screenCustomers(ctx context.Context, desk customerScreener) (outcome withScreening) {
	defer collectForScreening()()
	report, err := desk.ScreenCustomers(ctx)
	outcome.Screening = report
	if err != nil {
		outcome.ScreeningError = err.Error()
	}
	return outcome
}

// screenAfterLists is screenCustomers with room for the heap, which is given little while a list is read.
func screenAfterLists(ctx context.Context, desk customerScreener) withScreening {
	defer collectAt(300, math.MaxInt64)()
	return screenCustomers(ctx, desk)
}

func (s *shell) printScreening(outcome withScreening) {
	if outcome.ScreeningError != "" {
		s.warnf(`Customers could not be screened against the watchlists: %s. "namesake alerts" tries again.`,
			oneLine(outcome.ScreeningError))
	}
	if s.json {
		return
	}
	report := outcome.Screening
	if report.Screened+report.Raised > 0 {
		s.printf("Screened %s and raised %s.", words.Count(report.Screened, "customer"), words.Count(report.Raised, "alert"))
	}
	if report.Withdrawn > 0 {
		s.printf("Withdrew %s for entries that are no longer listed.", words.Count(report.Withdrawn, "alert"))
	}
}
