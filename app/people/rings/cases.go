package rings

import (
	"context"
	"slices"
	"time"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/store"
)

// caseID is the same on every desk, so that two which find a ring at once open one case.
func (k *Keeper) caseID(r *Ring) string {
	return k.Store.IDOf("ring", r.Applications[0].Inquiry).String()
}

// dissolveOutdated makes way for the cases of the rings as they now are.
func (k *Keeper) dissolveOutdated(ctx context.Context) error {
	if len(k.last.outdated) == 0 {
		return nil
	}
	var write store.Write
	for _, c := range k.last.outdated {
		swap, err := c.Dissolve(ctx)
		if err != nil {
			return err
		}
		write.Swaps = append(write.Swaps, swap)
	}
	if _, err := k.Store.Commit(ctx, write); err != nil {
		return err
	}
	return k.refresh(ctx)
}

// writeCases reports whether it saw to every ring. After a very large file it leaves some for next time, so that an
// investigator gets the queue as it stands rather than a long wait.
func (k *Keeper) writeCases(ctx context.Context, v *view) (done bool, _ error) {
	const longestWait, atOnce = 3 * time.Second, 512
	var swaps []store.Swap
	for _, g := range v.groups {
		more, err := k.swapsFor(ctx, g, v.Cases)
		if err != nil {
			return false, err
		}
		swaps = append(swaps, more...)
	}
	stopAfter := time.Now().Add(longestWait)
	for some := range slices.Chunk(swaps, atOnce) {
		if time.Now().After(stopAfter) {
			return false, nil
		}
		// A conflict means that the case has changed, and then the rings are worked out again anyway.
		if _, err := k.Store.Commit(ctx, store.Write{Swaps: some}); err != nil {
			return false, err
		}
	}
	return true, nil
}

// swapsFor returns the writes that leave a ring with one case, which knows all of its applications.
func (k *Keeper) swapsFor(
	ctx context.Context, g *tieGroup, cases map[string]*queue.Case,
) (swaps []store.Swap, _ error) {
	r, _ := ringOf(g, cases, always)
	if len(r.Applications) < 2 {
		return nil, nil
	}
	change := queue.RingChange{
		ID: k.caseID(r), Title: "Ring: " + r.Title(), First: r.Applications[0].Member, Ties: g.ties, Note: r.Reason,
	}
	if len(g.cases) > 0 {
		change.Case = g.cases[0]
		joined := joinedSince(change.Case, r)
		change.Note = words.Capital(count(len(joined), "more application")) + " came to light. " + r.Reason
		// A ring that is known to be fraud needs no second look for applications that were stopped.
		if len(joined) == 0 || change.Case.Outcome == answer.Confirmed && !slices.ContainsFunc(joined, hasPassed) {
			change = queue.RingChange{}
		}
	}
	if change.ID != "" {
		swap, err := change.Swap(ctx)
		if err != nil {
			return nil, err
		}
		swaps = append(swaps, swap)
	}
	for _, other := range g.cases[min(len(g.cases), 1):] {
		if other.IsUntouched() {
			swap, err := other.MergeInto(ctx, g.cases[0])
			if err != nil {
				return nil, err
			}
			swaps = append(swaps, swap)
		}
	}
	return swaps, nil
}

func hasPassed(a Application) bool { return a.Passed }

// joinedSince returns the applications of a ring that its case does not know.
func joinedSince(c *queue.Case, r *Ring) []Application {
	known := c.TiedInquiries()
	return slices.DeleteFunc(slices.Clone(r.Applications), func(a Application) bool {
		_, found := slices.BinarySearch(known, a.Inquiry)
		return found
	})
}
