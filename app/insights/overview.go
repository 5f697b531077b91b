package insights

import (
	"cmp"
	"context"
	"slices"
)

const (
	mostDaysByDay = 92
	mostDays      = 1830
)

// Overview sums up a window from the rollups, which it first brings up to date unless asked not to.
func (a *Analyst) Overview(ctx context.Context, w Window) (Overview, error) {
	if w.Days < 1 || w.Days > mostDays {
		return Overview{}, badQuestion("a window has from 1 to %d days", mostDays)
	}
	if err := w.Zone.check(); err != nil {
		return Overview{}, err
	}
	bank, err := BankInView(ctx, w.Bank)
	if err != nil {
		return Overview{}, err
	}
	if !w.AsKept {
		a.rollupMu.Lock()
		defer a.rollupMu.Unlock()
	}
	r, err := a.rollups(ctx, w.Zone.orLocal())
	if err == nil && !w.AsKept {
		err = r.catchUp(ctx)
	}
	if err != nil {
		return Overview{}, err
	}
	per, before, from, to := w.bounds(r.zone.wall(a.Now().Unix()))
	sum := summing{Overview: Overview{Per: per}, periods: map[wall]int{}, branches: map[[2]string]int{}}
	for at := from; at < to; at = at.next(per) {
		sum.periods[at] = len(sum.Periods)
		sum.Periods = append(sum.Periods, PeriodTally{Period: at.key(per)})
	}
	pages, err := r.pagesOf(ctx, per, before, to, w.Practice)
	if err != nil {
		return Overview{}, err
	}
	for _, p := range pages {
		for c, tally := range p.cells {
			if c.Start >= before && c.Start < to && (bank == "" || c.Bank == bank) {
				sum.add(c, tally)
			}
		}
	}
	slices.SortFunc(sum.Branches, func(a, b BranchTally) int {
		return cmp.Or(b.Checks-a.Checks, cmp.Compare(a.Bank, b.Bank), cmp.Compare(a.Branch, b.Branch))
	})
	return sum.Overview, nil
}

// summing is an overview being made, with the place of each period and branch in it.
type summing struct {
	Overview
	periods  map[wall]int
	branches map[[2]string]int
}

func (s *summing) add(c cell, tally *Tally) {
	period, within := s.periods[c.Start]
	if !within {
		s.Before.merge(tally)
		return
	}
	branch, seen := s.branches[[2]string{c.Bank, c.Branch}]
	if !seen {
		branch = len(s.Branches)
		s.branches[[2]string{c.Bank, c.Branch}] = branch
		s.Branches = append(s.Branches, BranchTally{Bank: c.Bank, Branch: c.Branch})
	}
	s.All.merge(tally)
	s.Periods[period].merge(tally)
	s.Branches[branch].merge(tally)
}
