package dossier

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/finding"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/record"
	"namesake/matching/rules"
)

// Decide makes a decision. It fails with decision.ErrNeedsReason if that would lift a hold, and has no note.
func (in Investigator) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	if err := in.Permit(ctx, &request); err != nil {
		return decision.Decision{}, err
	}
	return queue.Decide(ctx, in.Store, request, func(proposal *decision.Proposal) error { return in.weigh(ctx, proposal) })
}

// weigh notes in a proposal the holds that it would lift, and what it finds of an impostor.
func (in Investigator) weigh(ctx context.Context, proposal *decision.Proposal) error {
	matcher, err := in.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return err
	}
	sides := []check.Subject{{Applicant: proposal.Applicant(), Inquiry: proposal.Inquiry}}
	if proposal.Inquiry != "" && proposal.Bank != "" { // whose earlier decisions count too
		sides[0].Applicant = &record.Applicant{Identity: proposal.Applicant().Identity, Bank: proposal.Bank}
	}
	if proposal.Inquiry == "" {
		// Parting two records takes each one's alerts from the other.
		sides = nil
		for _, r := range proposal.OnFile[:min(len(proposal.OnFile), 2)] {
			sides = append(sides, check.Subject{Record: r})
		}
	}
	for _, side := range sides {
		before, err := in.Checker.ExamineSubject(ctx, matcher, side)
		if err != nil {
			return err
		}
		side.Proposed = proposal
		after, err := in.Checker.ExamineSubject(ctx, matcher, side)
		if err != nil {
			return err
		}
		for _, hold := range holdsLifted(&before.Trace.Answer, &after.Trace.Answer) {
			if !slices.Contains(proposal.Lifted, hold) {
				proposal.Lifted = append(proposal.Lifted, hold)
			}
		}
	}
	if proposal.Ruling != answer.RuledImpostor {
		return nil
	}
	return in.findImpostor(ctx, proposal, matcher.Limits())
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

func (in Investigator) findImpostor(ctx context.Context, proposal *decision.Proposal, limits *rules.Flags) error {
	var victims []*group.Reading
	for _, r := range proposal.OnFile {
		if r.Ref() != proposal.Record {
			victims = append(victims, group.NewReading(r))
		}
	}
	// An account, or a check that is past keeping, is judged as if it had been applied for today.
	made := &inquiry.Inquiry{Summary: inquiry.Summary{At: time.Now()}}
	if proposal.Inquiry == "" {
		made.Applicant.Identity, made.Bank = proposal.OnFile[0].Identity, proposal.Record.Source
	} else {
		made.Applicant = *proposal.Applicant()
		logged, err := inquiry.Get(ctx, in.Store, proposal.Inquiry)
		if err == nil {
			made = logged
		} else if !errors.Is(err, inquiry.ErrUnknown) {
			return err
		}
	}
	proposal.Finding = finding.Of(made, fraud.Impostor, victims, limits)
	return nil
}

// ChangeCase takes, releases, notes, closes or reopens a case. What closing it finds counts in every later check.
func (in Investigator) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	changed, err := queue.Apply(ctx, in.Store, change, func(c *queue.Case) ([]*fraud.Finding, error) {
		matcher, err := in.Checker.Matcher(ctx, check.Options{})
		if err != nil {
			return nil, err
		}
		return finding.OnClosing(ctx, in.Store, c, change.Outcome, matcher.Limits())
	})
	if err != nil {
		return nil, err
	}
	if err := queue.SettleHits(ctx, in.Store, changed, change.Action); err != nil {
		return changed, err
	}
	return changed, queue.PassOn(ctx, in.Store, changed, change.Action)
}
