package alerts

import (
	"context"
	"errors"
	"slices"

	"namesake/app/casework/queue"
	"namesake/store"
	"namesake/store/parallel"
)

// Raising is an alert to be raised.
type Raising struct {
	// Key is the same whenever the same thing is to be said to the same bank about the same customer.
	Key  []string
	Bank string
	// Name is the customer's, as the bank has it.
	Name string
	Warning
}

// IDOf returns the ID of the alert with a key, which is also that of its case.
func IDOf(s *store.Store, key []string) string {
	return s.IDOf(append([]string{"alert"}, key...)...).String()
}

// Raise writes each alert with its case, its audit event and its notice, and returns how many were new.
// It leaves alone one that stands already, even if its case is closed, and brings back one that was withdrawn.
func Raise(ctx context.Context, s *store.Store, raisings []Raising) (raised int, _ error) {
	byID := make(map[string]*Raising, len(raisings))
	ids := make([]string, len(raisings))
	for i := range slices.Backward(raisings) {
		if len(raisings[i].Records) == 0 {
			return 0, errors.New("an alert needs a record of the bank that it warns")
		}
		ids[i] = IDOf(s, raisings[i].Key)
		byID[ids[i]] = &raisings[i]
	}
	return changeCases(ctx, s, ids, func(c *queue.Case) (store.Swap, error) {
		if stands(c) {
			return store.Swap{}, nil
		}
		r := byID[c.ID]
		return c.Warn(ctx, r.Bank, r.Name, r.Warning)
	})
}

// Withdraw takes back those of some alerts that stand, tells their banks, and returns how many there were.
// Only investigators see why.
func Withdraw(ctx context.Context, s *store.Store, ids []string, why string) (withdrawn int, _ error) {
	return changeCases(ctx, s, ids, func(c *queue.Case) (store.Swap, error) {
		if !stands(c) {
			return store.Swap{}, nil
		}
		return c.Withdraw(ctx, why)
	})
}

func stands(c *queue.Case) bool { return c.Alert != nil && c.Alert.Withdrawn.IsZero() }

// caseChange returns the write of a case, or the zero Swap to leave it alone. A case that is not stored has only an ID.
type caseChange func(*queue.Case) (store.Swap, error)

// changeCases returns how many cases it wrote. It looks again at any that another desk wrote first.
func changeCases(ctx context.Context, s *store.Store, ids []string, change caseChange) (written int, _ error) {
	const perCommit = 1024
	left := slices.Compact(slices.Sorted(slices.Values(ids)))
	for len(left) > 0 {
		batch := left[:min(len(left), perCommit)]
		left = left[len(batch):]
		swaps, changed, err := swapsOf(ctx, s, batch, change)
		if err != nil {
			return written, err
		}
		receipt, err := s.Commit(ctx, store.Write{Swaps: swaps})
		if err != nil {
			return written, err
		}
		for i, conflict := range receipt.Conflicts {
			if conflict {
				left = append(left, changed[i])
			} else {
				written++
			}
		}
	}
	return written, nil
}

func swapsOf(
	ctx context.Context, s *store.Store, ids []string, change caseChange,
) (swaps []store.Swap, changed []string, _ error) {
	all := make([]store.Swap, len(ids))
	err := parallel.Each(ctx, len(ids), func(ctx context.Context, i int) error {
		c, err := queue.Get(ctx, s, ids[i])
		if errors.Is(err, queue.ErrUnknown) {
			c, err = &queue.Case{ID: ids[i]}, nil
		}
		if err != nil {
			return err
		}
		all[i], err = change(c)
		return err
	})
	for i, swap := range all {
		if swap.Name != "" {
			swaps, changed = append(swaps, swap), append(changed, ids[i])
		}
	}
	return swaps, changed, err
}
