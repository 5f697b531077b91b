package app

import (
	"context"
	"errors"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/rights/looks"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// Check answers each application, as [check.Checker.Check] does. Applicants with one application ID get one answer.
func (d *Desk) Check(
	ctx context.Context, applicants []record.Applicant, options check.Options,
) ([]answer.Answer, error) {
	result, err := Check.Ask(ctx, d, check.Request{Applicants: applicants, Options: options})
	return result.Answers, err
}

// CheckApplication answers for all the parties to one application. For one party, that is their plain answer.
func (d *Desk) CheckApplication(
	ctx context.Context, parties []record.Applicant, options check.Options,
) (*answer.Answer, error) {
	if len(parties) == 0 {
		return nil, errors.New("an application needs at least one party")
	}
	options.Together = len(parties) > 1
	answers, err := d.Check(ctx, parties, options)
	if err != nil {
		return nil, err
	}
	return &answers[0], nil
}

// Check is the use case of [Desk.Check].
var Check = declare(
	UseCase{Route: "POST /v1/checks", Summary: "Check applicants", Roles: officers, Limits: batchLimits, Unmasked: true},
	func(ctx context.Context, o *Opened, request check.Request) (check.Answers, error) {
		defer o.records.Pace.BeginCheck()()
		answers, err := o.checker.Check(ctx, &request)
		return check.Answers{Answers: answers}, err
	})

// Inquiry returns a check as it was seen at the time, or inquiry.ErrUnknown. Any party's ID gives the whole
// application. It is audited.
func (d *Desk) Inquiry(ctx context.Context, id string) (*inquiry.Inquiry, error) {
	return getInquiry.Ask(ctx, d, inquiryRequest{id})
}

type inquiryRequest struct {
	ID string `json:"inquiry_id"`
}

var getInquiry = declare(
	UseCase{Route: "POST /v1/inquiries/get", Summary: "Fetch a check as it was answered", Roles: checkReaders},
	func(ctx context.Context, o *Opened, request inquiryRequest) (*inquiry.Inquiry, error) {
		in, err := inquiry.GetOwn(ctx, o.store, request.ID, access.From(ctx).Reaches)
		if err != nil {
			return nil, err
		}
		who, err := caller.From(ctx)
		if err != nil {
			return nil, err
		}
		look := audit.Event{
			Action: audit.View, Detail: "The check of " + in.Name(), Subject: in.ID,
			Purpose: looks.PurposeOfReading(in, who.Bank),
		}
		if err := look.Record(ctx, o.store); err != nil {
			return nil, err
		}
		in.HideObsolete()
		in.FollowUp, err = inquiry.FollowUpOf(ctx, o.store, in.ID)
		return in, err
	})

// Refer puts a check before an investigator, reopening a closed case if there is a note.
func (d *Desk) Refer(ctx context.Context, inquiryID, note string) (queue.Referral, error) {
	return refer.Ask(ctx, d, referRequest{ID: inquiryID, Note: note})
}

// ReferCustomer is Refer for a record. It fails with dossier.ErrNotOnFile for one that is not the caller's bank's.
func (d *Desk) ReferCustomer(ctx context.Context, ref record.Ref, note string) (queue.Referral, error) {
	return refer.Ask(ctx, d, referRequest{Record: ref, Note: note})
}

// referRequest names either an inquiry or a record.
type referRequest struct {
	ID     string     `json:"inquiry_id,omitempty"`
	Record record.Ref `json:"record,omitzero"`
	Note   string     `json:"note,omitempty"`
}

var refer = declare(
	UseCase{Route: "POST /v1/referrals", Summary: "Refer a check or a customer to an investigator", Roles: officers},
	func(ctx context.Context, o *Opened, request referRequest) (queue.Referral, error) {
		put := o.referCheck
		if request.Record != (record.Ref{}) {
			put = o.referCustomer
		}
		c, err := put(ctx, request)
		if err != nil {
			return queue.Referral{}, err
		}
		return c.Referral(), nil
	})

func (o *Opened) referCheck(ctx context.Context, request referRequest) (*queue.Case, error) {
	in, err := inquiry.GetOwn(ctx, o.store, request.ID, access.From(ctx).Reaches)
	if err != nil {
		return nil, err
	}
	return queue.Referred(ctx, o.store, in, request.Note)
}

func (o *Opened) referCustomer(ctx context.Context, request referRequest) (*queue.Case, error) {
	if request.ID != "" {
		return nil, errors.New("refer either an inquiry or a record")
	}
	// Another bank's record is not read, so not even the time taken tells whether it is there.
	if !access.From(ctx).Reaches(request.Record.Source) {
		return nil, dossier.ErrNotOnFile
	}
	found, err := o.store.Get(ctx, []record.Ref{request.Record})
	if err != nil {
		return nil, err
	}
	if found[0] == nil {
		return nil, dossier.ErrNotOnFile
	}
	return queue.ReferredCustomer(ctx, o.store, found[0], request.Note)
}

// Referrals says what became of the latest cases that the caller referred or their checks opened, newest first.
func (d *Desk) Referrals(ctx context.Context) ([]queue.Referral, error) {
	return listReferrals.Ask(ctx, d, None{})
}

var listReferrals = declare(
	UseCase{Route: "GET /v1/referrals", Summary: "List what became of your referrals", Roles: officers},
	func(ctx context.Context, o *Opened, _ None) ([]queue.Referral, error) {
		return o.side().queue.Referrals(ctx, o.store)
	})
