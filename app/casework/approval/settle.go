package approval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/store"
)

// claimTime is how long an approval that was cut short keeps others from settling its proposal.
const claimTime = time.Minute

// Reply approves or rejects a proposal.
type Reply struct {
	ID   string `json:"approval_id"`
	Note string `json:"note,omitempty"`
}

// Approve has apply carry out a proposal in its proposer's name. It fails with ErrOutdated if the matter has changed.
//
// The proposal is claimed first, so that nobody can reject it meanwhile. It is carried out once at most,
// since doing so changes its basis.
func Approve(
	ctx context.Context, s *store.Store, reply Reply, apply func(context.Context, *Draft) error,
) (Proposal, error) {
	k, who, err := open(ctx, s, reply)
	if err != nil {
		return Proposal{}, err
	}
	if k.isBy(who) {
		return Proposal{}, fmt.Errorf("%w: you proposed this, so someone else must approve it", ErrRefused)
	}
	if err := k.claim(ctx, s, time.Now()); err != nil {
		return Proposal{}, err
	}
	approver := who.User
	if access.From(ctx).SeesAll() && !k.proposer.SeesAll() { // The proposer's bank reads the change's event.
		approver = access.Staff
	}
	asProposer := audit.ApprovedBy(access.With(ctx, &k.proposer), approver)
	err = apply(context.WithValue(asProposer, approving{}, k), &k.Draft)
	ctx = context.WithoutCancel(ctx) // What became of it is kept, even if the caller has given up.
	switch {
	case err == nil:
		settled, err := k.settle(ctx, s, who, Approved, reply.Note)
		if err != nil {
			return Proposal{}, fmt.Errorf("the change was made, but its proposal may still be listed: %w", err)
		}
		return settled, nil
	case showsChange(err):
		_, err := k.settle(ctx, s, who, Outdated, "")
		return Proposal{}, errors.Join(ErrOutdated, err)
	}
	return Proposal{}, errors.Join(err, k.claim(ctx, s, time.Time{}))
}

// showsChange reports whether a change that was sound when it was proposed failed because the matter has moved on.
func showsChange(err error) bool {
	changes := []error{
		ErrOutdated, store.ErrConflict, queue.ErrUnknown, inquiry.ErrUnknown,
		access.ErrStaffOnly, decision.ErrUnknown, decision.ErrNotOnFile, decision.ErrNeedsReason,
	}
	return slices.ContainsFunc(changes, func(change error) bool { return errors.Is(err, change) })
}

// Reject ends a proposal, with a note that says why. Its proposer withdraws it this way, and needs no note.
func Reject(ctx context.Context, s *store.Store, reply Reply) (Proposal, error) {
	k, who, err := open(ctx, s, reply)
	switch {
	case err != nil:
		return Proposal{}, err
	case k.isBy(who):
		return k.settle(ctx, s, who, Withdrawn, reply.Note)
	case strings.TrimSpace(reply.Note) == "":
		return Proposal{}, fmt.Errorf("%w: a rejection needs a note that says why", ErrRefused)
	}
	return k.settle(ctx, s, who, Rejected, reply.Note)
}

// open returns a proposal that waits, and the caller, if they have the right to settle it.
func open(ctx context.Context, s *store.Store, reply Reply) (*kept, caller.Caller, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, who, err
	}
	if err := decision.CheckNote(reply.Note); err != nil {
		return nil, who, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	k, err := read(ctx, s, reply.ID)
	switch {
	case err != nil:
	case !k.mayBeSettledBy(access.From(ctx)):
		err = fmt.Errorf("%w: only someone who could make this change may approve or reject it", ErrRefused)
	case k.State != Pending:
		err = fmt.Errorf("%w: the proposal is %s, and no longer waits", ErrRefused, k.State)
	case time.Since(k.claimed) < claimTime:
		err = fmt.Errorf("%w: someone is approving the proposal just now", ErrRefused)
	}
	return k, who, err
}

func (k *kept) claim(ctx context.Context, s *store.Store, at time.Time) (err error) {
	k.claimed = at
	swap := k.swap()
	k.version, err = s.Swap(ctx, swap.Name, swap.Old, swap.Body)
	return err
}

func (k *kept) settle(
	ctx context.Context, s *store.Store, who caller.Caller, state State, note string,
) (Proposal, error) {
	k.State, k.SettledBy, k.SettledAt, k.Reply = state, who.User, time.Now(), strings.TrimSpace(note)
	k.SettledByMember = !access.From(ctx).SeesAll()
	what := map[State]string{Approved: "Approved", Rejected: "Rejected", Withdrawn: "Withdrew", Outdated: "Found outdated"}
	if _, err := audit.Swap(ctx, s, k.event(what[state]+" "+k.By+"'s proposal", k.Reply), k.swap()); err != nil {
		return Proposal{}, err
	}
	actions := map[State]queue.Action{
		Approved: queue.Approved, Rejected: queue.Rejected, Withdrawn: queue.Retracted, Outdated: queue.Outdated,
	}
	if err := k.tellCase(ctx, s, actions[state], k.Reply); err != nil {
		return Proposal{}, err
	}
	return k.shown(ctx, s, who)
}
