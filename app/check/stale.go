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
		named = append(named, fmt.Sprintf("%s (last loaded on %s)", source.Source, source.LoadedOn))
	}
	if more := len(stale) - mostNamed; more > 0 {
		named = append(named, words.Count(more, "more source"))
	}
	risk.AddCaveat(a, answer.SourceStale, "The records of "+words.List(named)+" have gone stale.")
	return nil
}

// ForgetSources has the next check ask the store which sources are stale. Call it after a load.
func (c *Checker) ForgetSources() { c.sources.Forget() }
