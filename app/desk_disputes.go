package app

import (
	"cmp"
	"context"
	"errors"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/rights/consumer"
	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
)

func (o *Opened) disputes() dispute.Office { return dispute.Office{Store: o.store, Records: o.records} }

// OpenDispute opens a dispute and tells the bank. It fails with ErrConflict if the record has one that is open.
func (d *Desk) OpenDispute(ctx context.Context, request dispute.Request) (dispute.Opened, error) {
	return openDispute.Ask(ctx, d, request)
}

var openDispute = declare(
	UseCase{
		Route: "POST /v1/disputes", Summary: "Open a consumer's dispute of a record",
		Roles: []access.Role{access.Agent, access.Investigator, access.Operator}, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request dispute.Request) (dispute.Opened, error) {
		return o.disputes().Open(ctx, request)
	})

// Disputes lists those that the caller may see, soonest deadline first.
func (d *Desk) Disputes(ctx context.Context, query dispute.Query) ([]dispute.Dispute, error) {
	return listDisputes.Ask(ctx, d, query)
}

var listDisputes = declare(
	UseCase{
		Route: "POST /v1/disputes/list", Summary: "List disputes, soonest deadline first",
		Roles:  []access.Role{access.Agent, access.Loader, access.Investigator, access.Examiner, access.Operator},
		Limits: batchLimits, Repeatable: true,
	},
	func(ctx context.Context, o *Opened, query dispute.Query) ([]dispute.Dispute, error) {
		// The list is right without the job, whose trouble shows in the status.
		j := o.disputesJob()
		logTrouble(ctx, j, o.runJob(ctx, j))
		disputes, err := dispute.List(ctx, o.store, query)
		if err != nil {
			return nil, err
		}
		detail := "Listed " + words.Count(len(disputes), "dispute")
		if err := audit.RecordOn(ctx, o.store, query.ID, audit.View, detail); err != nil {
			return nil, err
		}
		return disputes, nil
	})

// ChangeDispute takes a step, or fails with dispute.ErrUnknown or dispute.ErrRefused.
func (d *Desk) ChangeDispute(ctx context.Context, change dispute.Change) (dispute.Dispute, error) {
	return changeDispute.Ask(ctx, d, change)
}

var changeDispute = declare(
	UseCase{
		Route: "POST /v1/disputes/change", Summary: "Take a step in a dispute, or give the bank's answer",
		Roles: []access.Role{access.Agent, access.Loader, access.Operator}, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, change dispute.Change) (dispute.Dispute, error) {
		return o.disputes().Change(ctx, change)
	})

// DisputeLetter writes one of a dispute's letters, which meets its deadline.
func (d *Desk) DisputeLetter(ctx context.Context, request dispute.LetterRequest) (letter.Letter, error) {
	return disputeLetter.Ask(ctx, d, request)
}

var disputeLetter = declare(
	UseCase{
		Route: "POST /v1/disputes/letter", Summary: "Write a dispute's letter to the consumer",
		Roles: agents, Limits: batchLimits, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request dispute.LetterRequest) (letter.Letter, error) {
		return o.disputes().Letter(ctx, request, func(named record.Ref, item *record.Record) (dispute.Addressee, error) {
			return o.addressee(ctx, named, item)
		})
	})

// addressee finds the person of a record that is named, or else of the one that was disputed.
func (o *Opened) addressee(ctx context.Context, named record.Ref, item *record.Record) (dispute.Addressee, error) {
	var person *consumer.Person
	var err error
	if named == (record.Ref{}) {
		person, err = consumer.OfDisputed(ctx, o.store, o.checker, item)
	} else {
		person, err = consumer.Of(ctx, o.store, o.checker, named)
	}
	if err != nil {
		return dispute.Addressee{}, err
	}
	file := func(mailing letter.Mailing) (letter.Letter, error) {
		const hideSSN = true
		return disclosure.WriteFor(ctx, o.store, person, mailing, hideSSN)
	}
	return dispute.Addressee{Name: cmp.Or(disclosure.NameOf(person), item.Title()), File: file}, nil
}

// decide makes a decision. One that marks a record as disputed opens a dispute, which was received today.
func (o *Opened) decide(ctx context.Context, request decision.Request) (decision.Decision, error) {
	if request.Ruling != answer.RuledDisputed {
		return o.investigator.Decide(ctx, request)
	}
	if err := request.Validate(); err != nil {
		return decision.Decision{}, access.Explain(err)
	}
	opened, err := o.disputes().Open(ctx, dispute.Request{Record: request.Record, Reason: request.Note})
	return opened.Mark, err
}

// undo takes a decision back, and with it any dispute whose mark it is.
func (o *Opened) undo(ctx context.Context, id string) (decision.Decision, error) {
	if !access.From(ctx).SeesAll() { // No dispute is a member's to lift.
		return o.investigator.Undo(ctx, id)
	}
	lifted, err := o.disputes().Lift(ctx, id)
	if errors.Is(err, dispute.ErrUnknown) {
		return o.investigator.Undo(ctx, id)
	}
	return lifted, err
}

func (o *Opened) disputesJob() job {
	return job{
		name: "disputes", failure: "Disputes could not be brought up to date", every: time.Minute,
		afterChanges: true, feedsAlerts: true, run: o.disputes().KeepUp,
	}
}
