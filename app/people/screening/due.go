package screening

import (
	"context"
	"errors"
	"fmt"

	"namesake/app/casework/decision"
	"namesake/matching/watchlist"
	"namesake/store"
)

// due is what calls for screening customers again, apart from a change to the lists.
type due struct {
	// everything says that every customer is to be screened against every entry.
	everything bool
	// cleared and uncleared hold the IDs of the entries on which a decision was made or undone, up to a place in the
	// log of decisions.
	cleared, uncleared map[string]bool
	decisions          store.Cursor
}

func (r *run) findDue(ctx context.Context) (found due, err error) {
	found, err = r.readDecisions(ctx)
	if err != nil {
		return found, err
	}
	if r.progress.catalog == store.Absent || r.progress.method != r.method() {
		found.everything = true
		return found, nil
	}
	found.everything, err = r.isFarBehind(ctx)
	return found, err
}

// method changes with whatever decides a hit, other than the customer and the lists.
func (r *run) method() string {
	limits := r.matcher.Screener().Limits
	return fmt.Sprint(watchlist.IndexScheme, limits)
}

func (r *run) readDecisions(ctx context.Context) (due, error) {
	found := due{cleared: map[string]bool{}, uncleared: map[string]bool{}, decisions: r.progress.decisions}
	for entry, err := range r.Store.Entries(ctx, store.Decisions, found.decisions) {
		if err != nil {
			return found, err
		}
		if !entry.Settled {
			break
		}
		d, err := decision.Of(&entry)
		if err != nil {
			return found, err
		}
		switch {
		case d.Entry == "":
		case d.State == decision.Standing:
			found.cleared[d.Entry] = true
		default:
			found.uncleared[d.Entry] = true
		}
		found.decisions = entry.Cursor()
	}
	return found, nil
}

// isFarBehind reports whether the feed has dropped changes, or holds so many that reading every record is quicker.
func (r *run) isFarBehind(ctx context.Context) (bool, error) {
	const manyChanges, partOfStore = 50_000, 3
	changes := 0
	for change, err := range r.Store.ChangeLog(ctx, store.Records.Changes(), r.progress.records) {
		if errors.Is(err, store.ErrBehind) {
			return true, nil
		}
		if err != nil {
			return false, err
		}
		changes += len(change.Body) / len(store.Key{})
	}
	if changes < manyChanges {
		return false, nil
	}
	search, err := r.Store.Search(ctx)
	if err != nil {
		return false, err
	}
	size := search.Size()
	return changes*partOfStore > size, search.Close()
}
