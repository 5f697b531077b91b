package screening

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/app/casework/queue"
	"namesake/app/onfile/watchlists"
	"namesake/app/people/alerts"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/parallel"
)

const reason = "This customer may be on a watchlist. An investigator must confirm or clear the hit."

// alertedHit is a hit of which a record's bank has been told.
type alertedHit struct {
	entry, identity string
	record          record.Ref
}

// raise raises an alert for each hit of some customers that is neither cleared nor known to the bank.
func (r *run) raise(ctx context.Context, refs []record.Ref) error {
	const atOnce = 1024
	slices.SortFunc(refs, func(a, b record.Ref) int {
		return cmp.Or(strings.Compare(a.Source, b.Source), strings.Compare(a.ID, b.ID))
	})
	for some := range slices.Chunk(refs, atOnce) {
		if err := r.readAlerted(ctx); err != nil {
			return err
		}
		records, err := r.Store.Get(ctx, some)
		if err != nil {
			return err
		}
		records = slices.DeleteFunc(records, func(customer *record.Record) bool { return !isCustomer(customer) })
		suspects := make([]suspect, len(records))
		err = parallel.Each(ctx, len(records), func(ctx context.Context, i int) (err error) {
			suspects[i], err = r.examine(ctx, records[i])
			return err
		})
		if err != nil {
			return err
		}
		if err := r.raiseFor(ctx, suspects); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) raiseFor(ctx context.Context, suspects []suspect) error {
	byShown := map[bool][]alerts.Raising{}
	for i := range suspects {
		who := &suspects[i]
		for j := range who.hits {
			warning := who.warning(&who.hits[j])
			if r.isAlerted(&warning, who.accounts) {
				continue
			}
			r.noteAlerted(&warning, warning.Records)
			// Each desk must come to the same key, whichever of the accounts it met first.
			first := who.accounts[0]
			key := []string{warning.Code, warning.Grounds.Entry, warning.Grounds.Identity, first.Source, first.ID}
			shown := r.isShown(first.Source)
			byShown[shown] = append(byShown[shown], alerts.Raising{
				Key: key, Bank: first.Source, Name: who.record.Title(), Warning: warning,
			})
		}
	}
	raised, err := alerts.Raise(ctx, r.Store, byShown[true])
	r.report.Raised += raised
	if err != nil {
		return err
	}
	_, err = alerts.Raise(ctx, r.Store, byShown[false])
	return err
}

func (who *suspect) warning(h *hit) alerts.Warning {
	detail := fmt.Sprintf("%s may be %s, listed on %s. %s.", who.record.Title(), h.Name, h.List, h.Listing())
	return alerts.Warning{
		Code: risk.WatchlistHit, Level: answer.Hold, Records: who.open, Reason: reason,
		Grounds: alerts.Grounds{Detail: detail, Entry: h.EntryID, Identity: h.identity},
	}
}

func (r *run) isAlerted(w *alerts.Warning, refs []record.Ref) bool {
	return slices.ContainsFunc(refs, func(ref record.Ref) bool {
		return r.alerted[alertedHit{w.Grounds.Entry, w.Grounds.Identity, ref}]
	})
}

func (r *run) noteAlerted(w *alerts.Warning, refs []record.Ref) {
	for _, ref := range refs {
		r.alerted[alertedHit{w.Grounds.Entry, w.Grounds.Identity, ref}] = true
	}
}

func (r *run) readAlerted(ctx context.Context) error {
	if r.alerted != nil {
		return nil
	}
	standing, err := r.standingAlerts(ctx)
	if err != nil {
		return err
	}
	r.alerted = map[alertedHit]bool{}
	for _, cases := range standing {
		for _, c := range cases {
			r.noteAlerted(c.Alert, c.Alert.Records)
			for _, move := range c.Moves {
				r.noteAlerted(c.Alert, []record.Ref{move.To})
			}
		}
	}
	return nil
}

// standingAlerts returns the cases of the watchlist alerts that have not been withdrawn, by their entries' IDs.
func (r *run) standingAlerts(ctx context.Context) (map[string][]*queue.Case, error) {
	all, err := r.Queue.Alerted(ctx, r.Store)
	if err != nil {
		return nil, err
	}
	standing := map[string][]*queue.Case{}
	for _, c := range all {
		if entry := c.ListedEntry(); entry != "" && c.Alert.Withdrawn.IsZero() {
			standing[entry] = append(standing[entry], c)
		}
	}
	return standing, nil
}

// withdrawDelisted takes back the alerts of some entries, unless they may be those of a newer edition than this run's.
func (r *run) withdrawDelisted(ctx context.Context, delisted map[string][]*queue.Case) error {
	catalog, err := watchlists.Version(ctx, r.Store)
	if err != nil {
		return err
	}
	if catalog != r.catalog {
		return store.ErrConflict
	}
	cases := slices.Concat(slices.Collect(maps.Values(delisted))...)
	return r.withdraw(ctx, cases, "The entry is no longer on a watchlist.")
}

func (r *run) withdraw(ctx context.Context, cases []*queue.Case, why string) error {
	byShown := map[bool][]string{}
	for _, c := range cases {
		shown := r.isShown(c.Bank)
		byShown[shown] = append(byShown[shown], c.ID)
	}
	withdrawn, err := alerts.Withdraw(ctx, r.Store, byShown[true], why)
	r.report.Withdrawn += withdrawn
	if err != nil {
		return err
	}
	_, err = alerts.Withdraw(ctx, r.Store, byShown[false], why)
	return err
}
