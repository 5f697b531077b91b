package app

import (
	"cmp"
	"context"
	"time"

	"namesake/app/casework/approval"
	"namesake/app/casework/queue"
	"namesake/app/serve/access"
)

// Approvals lists the proposals that the caller may see, oldest first.
func (d *Desk) Approvals(ctx context.Context, query approval.Query) ([]approval.Proposal, error) {
	return ListApprovals.Ask(ctx, d, query)
}

// ListApprovals is the use case of [Desk.Approvals].
var ListApprovals = declare(
	UseCase{Route: "POST /v1/approvals/list", Summary: "List the changes that wait for a second person", Roles: readers},
	func(ctx context.Context, o *Opened, query approval.Query) ([]approval.Proposal, error) {
		return approval.List(ctx, o.store, query)
	})

// Approve carries out someone else's proposal, or fails with approval.ErrOutdated if the matter has changed.
func (d *Desk) Approve(ctx context.Context, id, note string) (approval.Proposal, error) {
	return approve.Ask(ctx, d, approval.Reply{ID: id, Note: note})
}

var approve = declare(
	UseCase{
		Route: "POST /v1/approvals/approve", Summary: "Approve and carry out someone else's proposal",
		Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, reply approval.Reply) (approval.Proposal, error) {
		return approval.Approve(ctx, o.store, reply, o.carryOut)
	})

// Reject ends someone else's proposal, with a note that says why, or withdraws the caller's own.
func (d *Desk) Reject(ctx context.Context, id, note string) (approval.Proposal, error) {
	return reject.Ask(ctx, d, approval.Reply{ID: id, Note: note})
}

var reject = declare(
	UseCase{
		Route: "POST /v1/approvals/reject", Summary: "Reject a proposal, or withdraw your own",
		Roles: investigators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, reply approval.Reply) (approval.Proposal, error) {
		return approval.Reject(ctx, o.store, reply)
	})

// carryOut makes the call that made a proposal once more.
func (o *Opened) carryOut(ctx context.Context, draft *approval.Draft) (err error) {
	switch draft.Kind {
	case approval.Decide:
		_, err = o.decide(ctx, draft.Request)
	case approval.Undo:
		_, err = o.undo(ctx, draft.Decision)
	case approval.CloseCase:
		err = o.closeAsProposed(ctx, draft)
	case approval.UseRules:
		err = o.useRules(ctx, cmp.Or(draft.Builtin, draft.NewRules))
	default:
		err = approval.ErrOutdated
	}
	return err
}

// closeAsProposed closes the case as it is now, since a note or a hand-over does not outdate a proposal.
func (o *Opened) closeAsProposed(ctx context.Context, draft *approval.Draft) error {
	c, err := queue.Get(ctx, o.store, draft.Case)
	if err != nil {
		return err
	}
	if c.State == queue.Closed {
		return approval.ErrOutdated
	}
	change := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: draft.Outcome, Note: draft.Note}
	_, err = o.investigator.ChangeCase(ctx, change)
	return err
}

// notePresence counts this process's account among the store's users, once it checks applicants or works cases.
// One that only loads, serves or looks after the store is no more a user than a loader's token is.
func (o *Opened) notePresence(ctx context.Context, useCase *UseCase) {
	isPersonsWork := useCase.Allows(access.Investigator) && !useCase.Allows(access.Loader)
	if isPersonsWork && access.From(ctx).Role == access.Owner && o.answering() != ReplicaStore {
		o.presence.Note(ctx, o.store)
	}
}

func (o *Opened) approvalsJob() job {
	return job{
		name: "approvals", failure: "Old proposals could not be removed", every: time.Hour, afterChanges: true,
		run: func(ctx context.Context) error { return approval.RemoveOld(ctx, o.store) },
	}
}
