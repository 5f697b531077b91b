package screening

import (
	"context"
	"errors"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// suspect is a customer's record that a sweep has hit.
type suspect struct {
	record *record.Record
	// hits are those that nobody has cleared.
	hits []hit
	// accounts are all of the person's records at the same bank, by ID. open are those not closed, this one first.
	accounts, open []record.Ref
}

// hit is a hit, and what identifies its entry.
type hit struct {
	answer.Hit
	identity string
}

// examine checks a record as an investigator's file does, so that an alert and its case agree.
func (r *run) examine(ctx context.Context, customer *record.Record) (suspect, error) {
	examined, err := r.Checker.ExamineRecord(ctx, r.matcher, customer)
	if err != nil {
		return suspect{}, err
	}
	own := customer.Ref()
	who := suspect{record: customer, accounts: []record.Ref{own}, open: []record.Ref{own}}
	for _, other := range examined.Trace.RecordsOfPerson(own) {
		if other.Source != own.Source || other.ID == own.ID {
			continue
		}
		who.accounts = append(who.accounts, other.Ref())
		if isCustomer(other) {
			who.open = append(who.open, other.Ref())
		}
	}
	byID := func(a, b record.Ref) int { return strings.Compare(a.ID, b.ID) }
	slices.SortFunc(who.accounts, byID)
	slices.SortFunc(who.open[1:], byID)
	sweep := r.matcher.Screener().Sweep()
	for _, found := range identify.ScreenRecord(sweep, customer, r.today) {
		if examined.Trace.Cleared[found.EntryID] != nil {
			continue
		}
		cleared, err := r.carryClearance(ctx, examined, own, found.EntryID)
		if err != nil {
			return suspect{}, err
		}
		if !cleared {
			who.hits = append(who.hits, hit{found, identityOf(sweep.Entry(found.EntryID))})
		}
	}
	return who, nil
}

// carryClearance reports whether the customer's application had the same hit, and its case was closed as cleared.
// It then makes that a decision on the record, which outlives the application and can be undone.
func (r *run) carryClearance(
	ctx context.Context, examined *check.Examination, own record.Ref, entry string,
) (cleared bool, _ error) {
	isEnded := func(d decision.Decision) bool { return d.Entry == entry && d.State != decision.Standing }
	if slices.ContainsFunc(examined.Decisions, isEnded) {
		return false, nil
	}
	for _, application := range examined.Applications() {
		c, seen, err := queue.Find(ctx, r.Store, application.Inquiry)
		if errors.Is(err, inquiry.ErrUnknown) {
			continue
		}
		if err != nil {
			return false, err
		}
		if c == nil || seen == nil || !c.ClearsAt(own.Source) || !seen.Answer.Watchlist.HasHitOn(entry) {
			continue
		}
		return true, c.ClearHit(ctx, r.Store, own, entry)
	}
	return false, nil
}
