package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/risk"
	"namesake/store"
)

// addClosedCase tells the officer who checks an applicant again that the case is closed, if that was today or the
// application is today's, and if the answer holds nothing that the investigator did not have.
func (r *row) addClosedCase(ctx context.Context, s *store.Store) error {
	earlier := r.latestWithCase()
	if earlier == nil {
		return nil
	}
	c, seen, err := queue.Find(ctx, s, earlier.Case)
	if errors.Is(err, inquiry.ErrUnknown) {
		return nil
	}
	if err != nil || c == nil || seen == nil || c.State != queue.Closed || c.IsWithdrawn() {
		return err
	}
	seen, err = r.ownPartIn(ctx, s, seen)
	if seen == nil {
		return err
	}
	closed := c.Last(queue.Close).At
	closedToday := closed.In(r.At.Location()).Format(time.DateOnly) == r.this.Day
	if !closedToday && earlier.Day != r.this.Day || !holdsNothingNew(&r.Answer, &seen.Answer, c) {
		return nil
	}
	r.this.Case, r.this.Urgency = c.ID, max(earlier.Urgency, queue.Urgency(&r.Answer))
	r.Answer.ClosedCase = &answer.ClosedCase{ID: c.ID, Outcome: c.Outcome, At: closed}
	risk.Conclude(&r.Answer)
	return nil
}

// latestWithCase returns the applicant's latest application at this bank that has a case, or nil.
func (r *row) latestWithCase() (latest *recall.Application) {
	for _, other := range slices.Concat(r.own, r.repeats) {
		// A case that only another party needed says nothing of someone who now applies alone.
		wasFellows := other.Joint != "" && other.Urgency == 0 && r.parties == nil
		if other.Case == "" || other.BankKey() != r.this.BankKey() || wasFellows {
			continue
		}
		if latest == nil || other.Follows(&latest.Occasion) {
			latest = other
		}
	}
	return latest
}

// flagsOfFindings are those that an investigator's own work adds to the next check.
var flagsOfFindings = []string{fraud.ConfirmedFraud, fraud.IdentityMisused, risk.Impostor}

// holdsNothingNew reports whether each flag, hit and person under review was before a case's investigator.
func holdsNothingNew(now, seen *answer.Answer, c *queue.Case) bool {
	for _, flag := range now.Flags {
		cameLate := flag.Code == risk.Velocity && slices.Contains(c.Flags, flag.Code) && flag.Level.Rank() <= c.Worst.Rank()
		isItsOutcome := c.Outcome == answer.Confirmed && slices.Contains(flagsOfFindings, flag.Code)
		wasSeen := slices.ContainsFunc(seen.Flags, func(old answer.Flag) bool { return covers(&old, &flag) })
		if !cameLate && !isItsOutcome && !wasSeen {
			return false
		}
	}
	for _, hit := range now.Watchlist.Hits {
		if !seen.Watchlist.HasHitOn(hit.EntryID) {
			return false
		}
	}
	return now.Verdict != answer.Review || seen.Verdict == answer.Review
}

func covers(old, flag *answer.Flag) bool {
	if old.Code != flag.Code || old.Level.Rank() < flag.Level.Rank() {
		return false
	}
	for _, ref := range flag.Records {
		if !slices.Contains(old.Records, ref) {
			return false
		}
	}
	return true
}
