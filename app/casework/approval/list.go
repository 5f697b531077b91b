package approval

import (
	"context"
	"errors"
	"iter"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
)

// Query chooses proposals. Its zero value asks for those that wait.
type Query struct {
	// All adds those that were settled in the last 30 days.
	All bool `json:"all,omitempty"`
}

func all(ctx context.Context, s *store.Store) iter.Seq2[*kept, error] {
	return store.Converted(s.Values(ctx, space), keptFrom)
}

// List returns the proposals that the caller may see, oldest first.
func List(ctx context.Context, s *store.Store, query Query) ([]Proposal, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return nil, err
	}
	listed := []Proposal{}
	for k, err := range all(ctx, s) {
		if err != nil {
			return nil, err
		}
		if !k.isShownTo(access.From(ctx)) {
			continue
		}
		if err := k.noticeClosing(ctx, s); err != nil {
			return nil, err
		}
		if k.State != Pending && !query.All {
			continue
		}
		p, err := k.shown(ctx, s, who)
		if err != nil {
			return nil, err
		}
		listed = append(listed, p)
	}
	slices.SortFunc(listed, func(a, b Proposal) int { return a.At.Compare(b.At) })
	return listed, nil
}

// noticeClosing has a proposal to close a case read as outdated once someone else has closed that.
func (k *kept) noticeClosing(ctx context.Context, s *store.Store) error {
	if k.State != Pending || k.Kind != CloseCase {
		return nil
	}
	c, err := queue.Get(ctx, s, k.Case)
	if errors.Is(err, queue.ErrUnknown) {
		return nil
	}
	if err == nil && c.State == queue.Closed {
		k.State = Outdated
	}
	return err
}

// shown returns the proposal as someone sees it.
func (k *kept) shown(ctx context.Context, s *store.Store, who caller.Caller) (p Proposal, err error) {
	grant := access.From(ctx)
	p = k.Proposal
	p.Mine = k.isBy(who)
	p.MayApprove = k.State == Pending && !p.Mine && k.mayBeSettledBy(grant)
	if k.Kind == UseRules {
		p.Rules, err = describeRules(ctx, s, k.NewRules, k.OldRules)
	}
	return p, err
}

// RemoveOld removes the proposals and the tests of rules that are past keeping.
func RemoveOld(ctx context.Context, s *store.Store) error {
	removals, err := oldTests(ctx, s)
	if err != nil {
		return err
	}
	for k, err := range all(ctx, s) {
		if err != nil {
			return err
		}
		if k.isPastKeeping() {
			removals = append(removals, store.Swap{Name: space + k.ID, Old: k.version})
		}
	}
	for _, removal := range removals {
		if _, err := s.Swap(ctx, removal.Name, removal.Old, nil); err != nil && !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	return nil
}
