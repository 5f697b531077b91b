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
		return Overview{}, wrongly("a window has from 1 to %d days", mostDays)
	}
	if err := w.Zone.check(); err != nil {
		return Overview{}, err
	}
	if !w.AsKept {
		a.rolling.Lock()
		defer a.rolling.Unlock()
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
	read := map[*page]bool{}
	for at := before; at < to; at = at.next(per) {
		p, err := r.page(ctx, per, at)
		if err != nil {
			return Overview{}, err
		}
		if read[p] {
			continue
		}
		read[p] = true
		for c, tally := range p.cells {
			if c.Start >= before && c.Start < to && (w.Bank == "" || c.Bank == w.Bank) {
				sum.add(c, tally)
			}
		}
	}
	slices.SortFunc(sum.Branches, func(a, b BranchTally) int {
		return cmp.Or(b.Checks-a.Checks, cmp.Compare(a.Bank, b.Bank), cmp.Compare(a.Branch, b.Branch))
	})
	return sum.Overview, nil
}

// bounds returns the window's kind of period, the start of the window before it, and its own start and end.
func (w *Window) bounds(now wall) (per Dimension, before, from, to wall) {
	if w.Days <= mostDaysByDay {
		to, length := now.start(Day).next(Day), wall(w.Days)*day
		per = Day
		if w.Days == 1 {
			per = Hour
		}
		return per, to - 2*length, to - length, to
	}
	to, months := now.start(Month).next(Month), (w.Days*12+182)/365
	return Month, wall(to.time().AddDate(0, -2*months, 0).Unix()), wall(to.time().AddDate(0, -months, 0).Unix()), to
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
