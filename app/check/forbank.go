package check

import (
	"context"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check/guess"
	"namesake/app/check/identify"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// JudgeLogged is JudgeApplication for a logged check that has been made again, beside its fellow parties.
func (c *Checker) JudgeLogged(ctx context.Context, e *Examination, logged *inquiry.Inquiry) error {
	if err := c.MeetParties(ctx, e, logged); err != nil {
		return err
	}
	_, err := c.JudgeApplication(ctx, e, risk.Occasion{At: logged.At, Bank: logged.Bank})
	return err
}

// ExamineForBank makes a logged check again as of today, and leaves of its answer what a check leaves for an officer.
func (c *Checker) ExamineForBank(
	ctx context.Context, matcher *identify.Matcher, logged *inquiry.Inquiry,
) (*Examination, error) {
	form := &record.Applicant{
		Identity: logged.Applicant.Identity, Bank: logged.Bank, DocumentExpires: logged.Applicant.DocumentExpires,
	}
	e, err := c.ExamineSubject(ctx, matcher, Subject{Applicant: form, Inquiry: logged.ID})
	if err != nil || e.Trace.Answer.Error != "" {
		return e, err
	}
	reviewsOwnCustomer := logged.Purpose == purpose.AccountReview && isCustomerOf(logged.Bank, e.Trace)
	guess.TryOf(matcher.Scorer(), e.Trace, nil) // for the look-alikes that it takes out
	if err := c.JudgeLogged(ctx, e, logged); err != nil {
		return nil, err
	}
	if !reviewsOwnCustomer {
		risk.HideFrozen(&e.Trace.Answer, e.Protections.Frozen)
	}
	risk.HideObsolete(&e.Trace.Answer, time.Now())
	return e, nil
}

// keptTo leaves of what was recalled only a bank's own applications. A finding or a consumer's protection would
// answer a guess just as a record does.
func keptTo(bank string, found recall.Found) recall.Found {
	isAnothers := func(a *recall.Application) bool { return a.Bank != bank }
	return recall.Found{Applications: slices.DeleteFunc(found.Applications, isAnothers), Incomplete: found.Incomplete}
}
