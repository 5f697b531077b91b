package refresh

import (
	"context"
	"time"

	"namesake/app/files/lists"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists/origins"
	"namesake/store"
	"namesake/store/stored"
)

// claimLasts is how long other desks leave a list to one that began its download, and may have been killed since.
const claimLasts = lists.DownloadTime + 5*time.Minute

// Due downloads the lists that the schedule says are due, and that no other desk is downloading.
func Due(ctx context.Context, s *store.Store) (results []Result, _ error) {
	ctx = caller.With(ctx, caller.Product)
	all, err := origins.Read(ctx, s)
	if err != nil || origins.Period(all.EveryMinutes) == origins.Off {
		return nil, err
	}
	for _, listed := range all.Lists {
		origin, err := claim(ctx, s, listed.Name)
		if err != nil {
			return results, err
		}
		if origin == nil {
			continue
		}
		a := attempt{store: s, origin: *origin}
		result, err := a.run(ctx)
		if err != nil {
			release(ctx, s, origin)
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

// claim returns a list's origin if it is due and this desk is the one to download it, and otherwise nil.
func claim(ctx context.Context, s *store.Store, name string) (claimed *stored.Origin, _ error) {
	now, err := s.Time(ctx)
	if err != nil {
		return nil, err
	}
	err = origins.Change(ctx, s, func(all *stored.Origins) string {
		claimed = origins.Find(all, name)
		if claimed == nil || !isFree(claimed, origins.Period(all.EveryMinutes), now.Told) {
			claimed = nil
			return ""
		}
		claimed.Claimed = stored.TimeOf(now.Told)
		return ""
	})
	return claimed, err
}

// isFree reports whether a list is due and unclaimed. Times that a clock far ahead has left hold nothing up.
func isFree(origin *stored.Origin, period origins.Period, now time.Time) bool {
	if period == origins.Off || now.Sub(origin.Claimed.Read()).Abs() < claimLasts {
		return false
	}
	isAhead := func(at stored.Time) bool { return at.Read().Sub(now) > claimLasts }
	return !now.Before(origins.Due(origin, period)) || isAhead(origin.Confirmed) || isAhead(origin.Failed)
}

// release lets another desk take over at once from one that is closing. If it fails, the claim runs out.
func release(ctx context.Context, s *store.Store, claimed *stored.Origin) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = origins.Change(ctx, s, func(all *stored.Origins) string {
		if origin := origins.Find(all, claimed.Name); origin != nil && origin.Claimed == claimed.Claimed {
			origin.Claimed = 0
		}
		return ""
	})
}
