package disclosure

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"namesake/app/logs/inquiry"
	"namesake/app/rights/looks"
	"namesake/app/rights/purpose"
	"namesake/matching/normalise"
)

// Look stands for all the times that one bank, or the agency's staff, saw the file on one day for one purpose.
type Look struct {
	// Day is as 2027-03-14, and Bank is empty for someone who named none.
	Day, Bank string
	Purpose   purpose.Purpose
	Kind      looks.Kind
}

func dayOf(at time.Time) string { return at.Local().Format(time.DateOnly) }

func (g *gatherer) addLooks(ctx context.Context) error {
	if err := looks.CatchUp(ctx, g.store); err != nil {
		return err
	}
	for i := range g.Records {
		r := &g.Records[i]
		found, err := looks.At(ctx, g.store, r.Ref())
		if err != nil {
			return err
		}
		_, since, err := g.versions(ctx, r)
		if err != nil {
			return err
		}
		found = slices.DeleteFunc(found, func(look looks.Look) bool { return look.At.Before(since) })
		if g.isShared(r) {
			found, err = g.withoutOtherHolders(ctx, found)
			if err != nil {
				return err
			}
		}
		for _, look := range found {
			g.file.Looks = append(g.file.Looks, Look{dayOf(look.At), look.Bank, look.Purpose, look.Kind})
		}
	}
	return nil
}

// withoutOtherHolders drops the checks of a joint account's other holders, which would tell where they have applied.
func (g *gatherer) withoutOtherHolders(ctx context.Context, found []looks.Look) (own []looks.Look, _ error) {
	for _, look := range found {
		in, err := inquiry.Get(ctx, g.store, look.Inquiry)
		if err != nil && !errors.Is(err, inquiry.ErrUnknown) {
			return nil, err
		}
		if in == nil || g.goesBy(new(normalise.Of(&in.Applicant.Identity))) {
			own = append(own, look)
		}
	}
	return own, nil
}

// summed puts looks in order, each once. A bank's reading of an answer adds nothing to its check of that day.
func summed(all []Look) (distinct []Look) {
	rank := func(l Look) int {
		return slices.Index([]looks.Kind{looks.Matched, looks.Possible, looks.Practice, looks.Opened}, l.Kind)
	}
	slices.SortFunc(all, func(a, b Look) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Bank, b.Bank), cmp.Compare(a.Purpose, b.Purpose),
			cmp.Compare(rank(a), rank(b)))
	})
	for _, look := range slices.Compact(all) {
		if last := len(distinct) - 1; last >= 0 && look.Kind == looks.Opened &&
			distinct[last] == (Look{look.Day, look.Bank, look.Purpose, distinct[last].Kind}) {
			continue
		}
		distinct = append(distinct, look)
	}
	return distinct
}
