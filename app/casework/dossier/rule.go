package dossier

import (
	"context"
	"errors"
	"time"

	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/finding"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/rules"
)

// Decide makes a decision. If that would lift a hold, it fails with decision.ErrNeedsReason where it has no note, and
// with approval.ErrWaiting where it needs a second person.
func (in Investigator) Decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	if err := in.Permit(ctx, &request); err != nil {
		return decision.Decision{}, err
	}
	return queue.Decide(ctx, in.Store, request, func(proposal *decision.Proposal) error {
		return in.weigh(ctx, proposal, approval.Change{Request: request})
	})
}

// weigh notes in a proposal the holds that it would lift, and what it finds of an impostor.
func (in Investigator) weigh(ctx context.Context, proposal *decision.Proposal, change approval.Change) error {
	matcher, err := in.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return err
	}
	standing, err := in.weighHolds(ctx, matcher, proposal)
	if err != nil {
		return err
	}
	isNew := proposal.State == decision.Standing
	if isNew && proposal.LacksReason() {
		return nil // decision.Make refuses it, so there is nothing to propose.
	}
	if err := in.requireForRuling(ctx, proposal, standing, change); err != nil {
		return err
	}
	if !isNew || proposal.Ruling != answer.RuledImpostor {
		return nil
	}
	return in.findImpostor(ctx, proposal, matcher.Limits())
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
// It fails with approval.ErrWaiting if closing the case lifts a hold, and needs a second person.
func (in Investigator) ChangeCase(ctx context.Context, change queue.Change) (*queue.Case, error) {
	changed, err := queue.Apply(ctx, in.Store, change, func(c *queue.Case) ([]*fraud.Finding, error) {
		if err := in.requireForClosing(ctx, c, change); err != nil {
			return nil, err
		}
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
