package dossier

import (
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/casework/approval"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/identify"
	"namesake/app/files/lists"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// matcher returns the one with which the caller looks into people. A member's finds only that bank's records, so that
// nothing which they type or load is tried against another bank's outside the guessing guard.
func (in Investigator) matcher(ctx context.Context) (*identify.Matcher, error) {
	matcher, err := in.Checker.Matcher(ctx, check.Options{})
	if err != nil {
		return nil, err
	}
	return matcher.KeptTo(access.From(ctx).Member()), nil
}

// answerAsToOfficer gives a member's dossier of a check the answer that their officer would get for it today.
// The guard has counted that form already.
func (in Investigator) answerAsToOfficer(ctx context.Context, file *Dossier, own *check.Examination) error {
	logged := file.Inquiry
	logged.HideObsolete()
	if risk.IsWithheld(&logged.Answer) {
		file.Now, file.Decisions = logged.Answer, nil
		return nil
	}
	pooled, err := in.Checker.ExamineForBank(ctx, own.Matcher.KeptTo("").Reporting(time.Now()), logged)
	if err != nil {
		return err
	}
	file.Now, file.Decisions = pooled.Trace.Answer, pooled.Decisions
	own.Matcher.NoteOwnValues(pooled.Trace, &file.Now, file.Member)
	own.Matcher.NoteOwnValues(pooled.Trace, &logged.Answer, file.Member)
	return nil
}

// WhatIsWithheld says in a sentence or two what a member's dossier leaves out. It is empty for anyone else's.
func (d *Dossier) WhatIsWithheld() string {
	switch {
	case d.Member == "":
		return ""
	case d.Inquiry == nil:
		return "This file is made from your bank's own records alone. To learn what other banks report, " +
			"check the customer for an account review."
	}
	return "You see your own bank's records. Other banks' records count in the verdict and the flags, " +
		"but only the consortium's staff can see them."
}

// keepOwnDecisions drops those that would tell a member of another bank's application or record.
func (d *Dossier) keepOwnDecisions() {
	var own []decision.Decision
	for _, made := range d.Decisions {
		isOnSubject := made.Inquiry != "" && (made.Inquiry == d.InquiryID() || d.Case != nil && made.Case == d.Case.ID)
		isOnOwnRecords := made.Inquiry == "" && made.IsAboutOnly(d.Member)
		if made.Inquiry != "" { // A docket spells the name as whichever bank was first did.
			made.Subject = d.Name()
		}
		if made.Bank == d.Member || isOnSubject || isOnOwnRecords {
			own = append(own, made)
		}
	}
	d.Decisions = own
}

// Permit refuses a ruling that the caller may not make. A member's is marked as holding at their bank alone.
func (in Investigator) Permit(ctx context.Context, request *decision.Request) error {
	grant := access.From(ctx)
	request.Bank = grant.Member()
	if grant.SeesAll() {
		return nil
	}
	if err := request.Validate(); err != nil {
		return access.Explain(err)
	}
	const remedy = "escalate the case to them"
	isAnothers := func(ref record.Ref) bool { return ref != record.Ref{} && !grant.Reaches(ref.Source) }
	switch {
	case isAnothers(request.Record) || slices.ContainsFunc(request.Records, isAnothers):
		return access.StaffOnly("rule on another bank's record", remedy)
	case request.Inquiry == "" && request.Entry == "":
		return access.StaffOnly("rule on two records, since that changes every bank's answers", remedy)
	case request.Entry != "" && !lists.IsPublicEntry(request.Entry):
		return access.StaffOnly("clear a hit on a list that is not public", remedy)
	}
	return in.permitInCases(ctx, grant, request.Inquiry, request.Case)
}

// permitInCases refuses a ruling in a check or a case that is another bank's, or is with the consortium's staff.
func (in Investigator) permitInCases(ctx context.Context, grant *access.Grant, ids ...string) error {
	for _, id := range ids {
		if id == "" {
			continue
		}
		c, _, err := queue.FindOwn(ctx, in.Store, id)
		if err == nil && c != nil {
			err = c.Permit(grant, queue.Close)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Undo takes back a decision that is no dispute's mark. A member undoes only their own bank's.
// It fails with approval.ErrWaiting if that lifts a hold, and needs a second person.
func (in Investigator) Undo(ctx context.Context, id string) (decision.Decision, error) {
	if grant := access.From(ctx); !grant.SeesAll() {
		made, err := decision.Get(ctx, in.Store, id)
		if errors.Is(err, decision.ErrUnknown) || err == nil && !grant.Reaches(made.Bank) {
			return decision.Decision{}, &access.Explained{
				Kind: decision.ErrUnknown, Words: "your bank has made no such decision, or it no longer stands",
			}
		}
		if err == nil {
			err = in.permitInCases(ctx, grant, made.Case)
		}
		if err != nil {
			return decision.Decision{}, err
		}
	}
	return decision.UndoWeighed(ctx, in.Store, id, func(proposal *decision.Proposal) error {
		return in.weigh(ctx, proposal, approval.Change{Decision: id})
	})
}
