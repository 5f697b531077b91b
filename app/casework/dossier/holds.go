package dossier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// Every way in which an investigator can lift a hold is in this file, and ends in approval.Require.

// weighHolds notes in a proposal the holds that it would lift and the name of any watchlist entry that it clears.
// It returns the holds that stand without it.
func (in Investigator) weighHolds(
	ctx context.Context, matcher *identify.Matcher, proposal *decision.Proposal,
) (standing []string, _ error) {
	sides := []check.Subject{{Applicant: proposal.Applicant(), Inquiry: proposal.Inquiry}}
	if proposal.Inquiry != "" && proposal.Bank != "" { // whose earlier decisions count too
		sides[0].Applicant = &record.Applicant{Identity: proposal.Applicant().Identity, Bank: proposal.Bank}
	}
	if proposal.Inquiry == "" {
		// Parting records takes each one's alerts from the others.
		sides = nil
		for _, r := range proposal.OnFile {
			sides = append(sides, check.Subject{Record: r})
		}
	}
	for _, side := range sides {
		before, err := in.Checker.ExamineSubject(ctx, matcher, side)
		if err != nil {
			return nil, err
		}
		holds := describeHolds(&before.Trace.Answer)
		if len(holds) == 0 {
			continue
		}
		standing = append(standing, holds...)
		for _, hit := range before.Trace.Answer.Watchlist.Hits {
			if hit.EntryID == proposal.Entry {
				proposal.Other = hit.Name
			}
		}
		side.Proposed = proposal
		after, err := in.Checker.ExamineSubject(ctx, matcher, side)
		if err != nil {
			return nil, err
		}
		for _, hold := range holdsLifted(&before.Trace.Answer, &after.Trace.Answer) {
			proposal.Lifted = appendOnce(proposal.Lifted, hold)
		}
	}
	return standing, nil
}

// holdsLifted returns the codes of the holds that one answer has, confirmed or not, and that another lacks.
func holdsLifted(before, after *answer.Answer) (codes []string) {
	for _, hold := range before.Flags {
		remains := func(f answer.Flag) bool {
			return f.Code == hold.Code && f.Level == answer.Hold && (f.Confirmed || !hold.Confirmed)
		}
		if hold.Level == answer.Hold && !slices.ContainsFunc(after.Flags, remains) {
			codes = append(codes, hold.Code)
		}
	}
	return codes
}

// describeHolds returns texts that change if an answer's holds do, or what they rest on.
func describeHolds(a *answer.Answer) (holds []string) {
	for _, flag := range a.Flags {
		if flag.Level == answer.Hold {
			refs := slices.SortedFunc(slices.Values(flag.Records), record.Ref.Compare)
			holds = append(holds, fmt.Sprint(flag.Code, flag.Confirmed, refs))
		}
	}
	for _, hit := range a.Watchlist.Hits {
		holds = append(holds, fmt.Sprint(hit.EntryID, hit.Name, hit.Matched, hit.Born))
	}
	slices.Sort(holds)
	return holds
}

// requireForRuling stops a decision, or the undoing of one, that needs a second person and has none.
func (in Investigator) requireForRuling(
	ctx context.Context, ruling *decision.Proposal, standing []string, change approval.Change,
) error {
	draft := approval.Draft{Change: change, Basis: approval.BasisOf(in.Store, ruling.Basis(), standing)}
	draft.Holds, draft.Inquiry, draft.Record = slices.Clone(ruling.Lifted), ruling.Inquiry, ruling.Record
	says := (&decision.Request{Matter: ruling.Matter, Ruling: ruling.Ruling}).Says(ruling.Subject, ruling.Other)
	if ruling.State == decision.Undone {
		draft.Kind, draft.Says = approval.Undo, "Undo the decision: "+says
	} else {
		draft.Kind, draft.Says, draft.Note = approval.Decide, "Decide: "+says, ruling.Note
		// Clearing one hit of several leaves the hold, but it takes that entry off the subject for good.
		if ruling.Entry != "" {
			draft.Holds = appendOnce(draft.Holds, risk.WatchlistHit)
		}
	}
	// A check's own case hears of it, whether or not the request names that.
	if id := cmp.Or(ruling.Case, ruling.Inquiry); id != "" && len(draft.Holds) > 0 {
		c, _, err := queue.Find(ctx, in.Store, id)
		if err != nil && !errors.Is(err, inquiry.ErrUnknown) {
			return err
		}
		if c != nil && access.From(ctx).Reaches(c.Bank) {
			draft.Case = c.ID
		}
	}
	return approval.Require(ctx, in.Store, draft)
}

// requireForClosing stops the closing of a hold's case that needs a second person and has none. Asking for more ID
// counts as clearing does, since the officer is then no longer told to hold the application.
func (in Investigator) requireForClosing(ctx context.Context, c *queue.Case, change queue.Change) error {
	if change.Outcome == answer.Confirmed {
		return nil
	}
	held, err := in.heldCases(ctx, c)
	if err != nil {
		return err
	}
	draft := approval.Draft{Change: approval.Change{Outcome: change.Outcome}}
	draft.Kind, draft.Case, draft.Note = approval.CloseCase, c.ID, change.Note
	draft.Says = fmt.Sprintf("Close the case of %s as %q.", cmp.Or(c.Name, "no name"), change.Outcome.String())
	facts := []any{c.ID, c.Inquiry, c.Flags, c.TiedInquiries(), len(c.Turns())}
	for _, one := range held {
		codes, standing, err := in.holdsOf(ctx, one)
		if err != nil {
			return err
		}
		for _, code := range codes {
			draft.Holds = appendOnce(draft.Holds, code)
		}
		facts = append(facts, one.ID, standing)
	}
	draft.Basis = approval.BasisOf(in.Store, facts...)
	return approval.Require(ctx, in.Store, draft)
}

// heldCases returns the case if it has a hold, and for a ring, each case with a hold that could close with it.
func (in Investigator) heldCases(ctx context.Context, c *queue.Case) (held []*queue.Case, _ error) {
	if c.Worst == answer.Hold {
		held = append(held, c)
	}
	if !c.IsRing {
		return held, nil
	}
	for _, id := range c.TiedInquiries() {
		member, _, err := queue.Find(ctx, in.Store, id)
		if err != nil && !errors.Is(err, inquiry.ErrUnknown) {
			return nil, err
		}
		if member != nil && member.Worst == answer.Hold && member.State != queue.Closed {
			held = append(held, member)
		}
	}
	return held, nil
}

// holdsOf returns the codes of the holds that a case was opened for, and a description of those that stand today.
// It returns none once rulings have lifted them all, since a second person has approved that already.
func (in Investigator) holdsOf(ctx context.Context, c *queue.Case) (codes, standing []string, _ error) {
	// A hold may come from any bank's record, so a member's own matcher would not do. None of this is shown.
	matcher, err := in.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, nil, err
	}
	file, who, err := in.open(ctx, Subject{ID: c.ID})
	if err != nil {
		return nil, nil, err
	}
	who.Inquiry = file.InquiryID()
	examined, err := in.Checker.ExamineSubject(ctx, matcher, who)
	if err != nil {
		return nil, nil, err
	}
	if file.Inquiry != nil {
		codes = holdsLifted(&file.Inquiry.Answer, new(answer.Answer))
	}
	standing = describeHolds(&examined.Trace.Answer)
	if len(codes) == 0 { // The hold is an alert's or another party's, or came late.
		return c.Flags, standing, nil
	}
	hasNoOtherHold := len(standing) == 0 && len(file.Inquiry.Parties) == 0 && c.Last(queue.Flagged) == nil
	if hasNoOtherHold && areLifted(codes, examined.Decisions) {
		return nil, nil, nil
	}
	return codes, standing, nil
}

// areLifted reports whether decisions that stand have lifted each of some holds.
func areLifted(codes []string, decisions []decision.Decision) bool {
	var lifted []string
	for i := range decisions {
		if decisions[i].State == decision.Standing {
			lifted = append(lifted, decisions[i].Lifted...)
		}
	}
	return !slices.ContainsFunc(codes, func(code string) bool { return !slices.Contains(lifted, code) })
}
