package app

import (
	"context"
	"time"

	"namesake/app/logs/chain"
	"namesake/store"
)

// VerifyTrail says whether any event was changed, removed or slipped in, and whether the store still holds all that
// some checkpoints stand for. What is wrong is in the report, and is no error.
func (d *Desk) VerifyTrail(ctx context.Context, checkpoints ...chain.Checkpoint) (chain.Report, error) {
	return VerifyTrail.Ask(ctx, d, chain.Request{Checkpoints: checkpoints})
}

// VerifyTrail is the use case of [Desk.VerifyTrail].
var VerifyTrail = declare(
	UseCase{
		Route: "POST /v1/audit/verify", Summary: "Verify that the audit trail is as it was written",
		Roles: readers, Limits: trailLimits, Repeatable: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request chain.Request) (chain.Report, error) {
		s, err := o.chainedStore()
		if err != nil {
			return chain.Report{}, err
		}
		return chain.Verify(ctx, s, request)
	})

// Checkpoint returns what stands for the whole audit trail until now, to be kept elsewhere. It is audited.
func (d *Desk) Checkpoint(ctx context.Context) (chain.Checkpoint, error) {
	return takeCheckpoint.Ask(ctx, d, None{})
}

var takeCheckpoint = declare(
	UseCase{
		Route: "POST /v1/audit/checkpoint", Summary: "Take a checkpoint of the audit trail",
		Roles: readers, Limits: trailLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (chain.Checkpoint, error) {
		s, err := o.chainedStore()
		if err != nil {
			return chain.Checkpoint{}, err
		}
		return chain.TakeCheckpoint(ctx, s)
	})

var trailLimits = Limits{Bytes: batchLimits.Bytes, Time: wholeStoreLimits.Time, heavy: true}

func (o *Opened) chainJob() job {
	return job{
		name: "chain", failure: "The audit trail's chain could not be extended", every: 5 * time.Minute,
		run: func(ctx context.Context) error {
			s, err := o.chainedStore()
			if err != nil {
				return err
			}
			return chain.Close(ctx, s)
		},
	}
}

// chainedStore refuses a replica, whose logs lag behind the chain. NeedsStoreItself would also count as a change.
func (c *connection) chainedStore() (*store.Store, error) {
	if c.answering() == ReplicaStore {
		return nil, c.errReadOnly()
	}
	return c.storeItself()
}
