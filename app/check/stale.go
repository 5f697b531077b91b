package check

import (
	"context"
	"fmt"
	"time"

	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// noteStaleSources adds to an answer that some sources are late with their files on a day, if any is.
func (c *Checker) noteStaleSources(ctx context.Context, a *answer.Answer, day time.Time) error {
	const mostNamed = 3
	stale, err := c.sources.Stale(ctx, c.store, day)
	if len(stale) == 0 || err != nil {
		return err
	}
	var named []string
	for _, source := range stale[:min(len(stale), mostNamed)] {
		named = append(named, fmt.Sprintf("%s (last loaded on %s)", source.Source, words.Date(source.LoadedOn)))
	}
	if more := len(stale) - mostNamed; more > 0 {
		named = append(named, words.Count(more, "more source"))
	}
	risk.AddCaveat(a, answer.SourceStale, "The records of "+words.List(named)+" have gone stale.")
	return nil
}

// ForgetSources has the next check ask the store which sources are stale. Call it after a load.
func (c *Checker) ForgetSources() { c.sources.Forget() }

// noteStaleWatchlists adds to an answer that some lists may have newer editions, if any may.
func (c *Checker) noteStaleWatchlists(ctx context.Context, a *answer.Answer, day time.Time) error {
	// A check as of a past day still screens against today's lists. A day's grace allows for time zones.
	at := time.Now()
	if day.Sub(at) > 24*time.Hour {
		at = day
	}
	stale, err := c.origins.Stale(ctx, c.store, at)
	if len(stale) == 0 || err != nil {
		return err
	}
	var named []string
	for _, list := range stale {
		named = append(named, fmt.Sprintf("%s (last confirmed current on %s)", list.Name, words.Day(list.Confirmed.Local())))
	}
	risk.AddCaveat(a, answer.WatchlistStale, "There may be a newer edition of "+words.List(named)+".")
	return nil
}

// ForgetOrigins has the next check ask the store which watchlists are stale. Call it after a refresh.
func (c *Checker) ForgetOrigins() { c.origins.Forget() }
