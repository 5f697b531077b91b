package screening

import (
	"context"
	"slices"

	"namesake/matching/watchlist"
)

// Words are weighed by the whole list, so new entries shift the scores of old ones a little. Once one in so many has
// changed, customers are screened against them all again.
const partChanged = 10

// edition is a list in force.
type edition struct {
	list *watchlist.List
	// fresh says which entries customers have yet to be screened against.
	fresh []bool
}

// followLists withdraws the alerts of entries that are gone, and screens everyone against those that are fresh.
func (r *run) followLists(ctx context.Context, due due) error {
	screened, whole, err := r.progress.readMarks(ctx, r.Store)
	if err != nil {
		return err
	}
	delisted, err := r.standingAlerts(ctx)
	if err != nil {
		return err
	}
	var editions []edition
	var marks []mark
	for _, list := range r.matcher.Screener().Lists {
		e := edition{list: list}
		for place := range list.Describe().Entries {
			entry := list.Entry(place)
			id := list.EntryID(entry)
			m := markOf(id, entry)
			_, known := slices.BinarySearch(screened, m)
			marks, e.fresh = append(marks, m), append(e.fresh, !known || due.uncleared[id])
			delete(delisted, id)
		}
		editions = append(editions, e)
	}
	if err := r.withdrawDelisted(ctx, delisted); err != nil {
		return err
	}
	slices.Sort(marks)
	r.progress.changed += differences(screened, marks)
	everything := due.everything || !whole || r.progress.changed > len(marks)/partChanged
	if err := r.screenAgainst(ctx, editions, everything); err != nil {
		return err
	}
	r.progress.catalog, r.progress.method, r.progress.decisions = r.catalog, r.method(), due.decisions
	return r.progress.saveWithMarks(ctx, r.Store, marks)
}

// screenAgainst screens every customer against the fresh entries of some editions, or against all.
func (r *run) screenAgainst(ctx context.Context, editions []edition, everything bool) (err error) {
	if everything {
		r.progress.changed = 0
		r.progress.records, err = r.Store.Now(ctx)
		if err != nil {
			return err
		}
	}
	screener := r.matcher.Screener()
	screener.Lists = nil
	for _, e := range editions {
		if everything || slices.Contains(e.fresh, true) {
			screener.Lists = append(screener.Lists, e.list.Only(func(place int) bool { return everything || e.fresh[place] }))
		}
	}
	if len(screener.Lists) == 0 {
		return nil
	}
	return r.screenEveryone(ctx, screener)
}
