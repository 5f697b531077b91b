package recent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/store"
)

// ErrOutcome says that an outcome was refused. What wraps it says why, and names only the bank's own checks.
var ErrOutcome = errors.New("the outcome was not recorded")

// So many reports of one application are kept beside it. The audit trail has them all.
const mostReports = 50

// RecordOutcome records what the bank did with an application, in place of what was said before, and audits that.
func RecordOutcome(
	ctx context.Context, s *store.Store, in *inquiry.Inquiry, outcome inquiry.Outcome,
) (report inquiry.OutcomeReport, _ error) {
	if !slices.Contains(inquiry.Outcomes, outcome) {
		return report, fmt.Errorf("%w: an outcome is opened, declined, withdrawn or error", ErrOutcome)
	}
	if in.Kind == inquiry.Practice {
		return report, fmt.Errorf("%w: a practice check is not an application", ErrOutcome)
	}
	if err := refuseIfCorrected(ctx, s, in.ID); err != nil {
		return report, err
	}
	if err := linkToCase(ctx, s, in); err != nil {
		return report, err
	}
	err := decision.UntilNoConflict(func() (err error) {
		report, err = addReport(ctx, s, in, outcome)
		return err
	})
	return report, err
}

func refuseIfCorrected(ctx context.Context, s *store.Store, id string) error {
	switch correction, err := inquiry.CorrectionOf(ctx, s, id); {
	case err != nil:
		return err
	case correction.Inquiry != "":
		return fmt.Errorf("%w: that check was corrected, so record it on the correction, %s", ErrOutcome, correction.Inquiry)
	case correction.IsUnderWay():
		return fmt.Errorf("%w: that check is being corrected at another desk", ErrOutcome)
	}
	return nil
}

// linkToCase lets an investigator find the outcome of a check that belongs to the case which an earlier one opened.
func linkToCase(ctx context.Context, s *store.Store, in *inquiry.Inquiry) error {
	if in.Case == "" || in.Case == in.ID {
		return nil
	}
	return decision.UntilNoConflict(func() error {
		opener, err := inquiry.OutcomeOf(ctx, s, in.Case)
		if err != nil || slices.Contains(opener.InCase, in.ID) {
			return err
		}
		opener.InCase = append(opener.InCase, in.ID)
		swap := opener.Swap()
		_, err = s.Swap(ctx, swap.Name, swap.Old, swap.Body)
		return err
	})
}

func addReport(
	ctx context.Context, s *store.Store, in *inquiry.Inquiry, outcome inquiry.Outcome,
) (inquiry.OutcomeReport, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return inquiry.OutcomeReport{}, err
	}
	history, err := inquiry.OutcomeOf(ctx, s, in.ID)
	before := history.Latest()
	if err != nil || before.Outcome == outcome {
		return before, err
	}
	detail := outcome.String() + " (" + in.Name() + ")"
	if before.Outcome != "" {
		detail += ", in place of " + strings.ToLower(before.Outcome.String())
	}
	report := inquiry.OutcomeReport{Outcome: outcome, At: caller.TimeInHistory(ctx), By: who.User}
	history.Bank = in.Bank
	history.Reports = append(history.Reports[max(0, len(history.Reports)-mostReports+1):], report)
	event := audit.Event{Action: audit.Outcome, Detail: detail, Subject: in.ID}
	_, err = audit.Swap(ctx, s, event, history.Swap())
	return report, err
}
