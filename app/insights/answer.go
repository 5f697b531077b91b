package insights

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const mostGroups = 1_000_000

// group is a key on each axis, and the slots that belong to both.
type group struct {
	keys  [2]int32
	slots []int32
	count int
	value float64
}

func (t *columns) answer(ctx context.Context, q *Question, now time.Time) (Table, error) {
	if q.Measure == Latency { // A mistake took as long to check as any other form.
		t = &columns{dictionaries: t.dictionaries, blocks: t.blocks}
	}
	c, groups, err := t.plan(q, q.GroupBy, q.Where, now).group(ctx)
	if err != nil {
		return Table{}, err
	}
	switch q.Measure {
	case Count:
		for i := range groups {
			groups[i].value = float64(groups[i].count)
		}
	case Owed:
		err = c.owed(ctx, groups)
	case Latency:
		err = c.percentiles(ctx, groups, columnOfStage[q.Stage], q.Percentile)
	case Rate:
		groups, err = c.rates(ctx, groups, q, now)
	}
	if err != nil {
		return Table{}, err
	}
	return c.table(groups, q), nil
}

func (p *plan) group(ctx context.Context) (*counted, []group, error) {
	c, err := p.count(ctx)
	if err != nil {
		return nil, nil, err
	}
	if err := c.takeOutReplaced(ctx); err != nil {
		return nil, nil, err
	}
	var used []int32
	for slot, count := range c.total {
		if count > 0 {
			used = append(used, int32(slot))
		}
	}
	if len(used) > mostGroups {
		return nil, nil, badQuestion("the answer has over a million groups; add a filter, or group by a longer period")
	}
	groups := make([]group, 0, len(used))
	// Only the classes of a set share keys, so only their groups need finding again.
	overlap := p.axes[0].overlaps || p.axes[1].overlaps
	places := map[[2]int32]int{}
	for i, slot := range used {
		first, second := c.classes(int(slot))
		for _, a := range p.axes[0].members[first] {
			for _, b := range p.axes[1].members[second] {
				keys, count := [2]int32{a, b}, int(c.total[slot])
				if place, known := places[keys]; known {
					groups[place].slots = append(groups[place].slots, slot)
					groups[place].count += count
					continue
				}
				if overlap {
					places[keys] = len(groups)
				}
				groups = append(groups, group{keys: keys, slots: used[i : i+1 : i+1], count: count})
			}
		}
	}
	return c, groups, nil
}

func (c *counted) rows() (rows int) {
	for _, count := range c.total {
		rows += int(count)
	}
	return rows
}

func (c *counted) owed(ctx context.Context, groups []group) error {
	sums, err := c.sums(ctx, owedColumn)
	for i := range groups {
		var cents int64
		for _, slot := range groups[i].slots {
			cents += sums[slot]
		}
		groups[i].value = float64(cents) / 100
	}
	return err
}

// rates counts a second time, for the other half of each fraction. The same dimension numbers its keys the same way.
func (c *counted) rates(ctx context.Context, groups []group, q *Question, now time.Time) ([]group, error) {
	isShare := len(q.Of) == 0
	by := q.GroupBy
	if isShare {
		by = by[:len(by)-1]
	}
	_, others, err := c.columns.plan(q, by, slices.Concat(q.Where, q.Of), now).group(ctx)
	if err != nil {
		return nil, err
	}
	if isShare && q.GroupBy[len(by)] == Field {
		groups = withUnfilled(groups, others, len(by))
	}
	counts := make(map[[2]int32]int, len(others))
	for _, other := range others {
		counts[other.keys] = other.count
	}
	for i := range groups {
		g := &groups[i]
		if keys := g.keys; isShare {
			keys[len(by)] = 0
			g.value = float64(g.count) / float64(counts[keys])
		} else {
			g.value = float64(counts[keys]) / float64(g.count)
		}
	}
	return groups, nil
}

// withUnfilled adds an empty group for each field that no record of a whole has, since that is worth knowing.
func withUnfilled(groups, wholes []group, axis int) []group {
	found := make(map[[2]int32]bool, len(groups))
	for _, g := range groups {
		found[g.keys] = true
	}
	for _, whole := range wholes {
		for field := range int32(len(fields)) {
			whole.keys[axis] = field
			if !found[whole.keys] {
				groups = append(groups, group{keys: whole.keys})
			}
		}
	}
	return groups
}

func (c *counted) table(groups []group, q *Question) Table {
	table := Table{Rows: c.rows()}
	if len(q.GroupBy) == 0 && len(groups) == 0 && (q.Measure == Count || q.Measure == Owed) {
		groups = []group{{}}
	}
	var ranks [2][]int
	for i, d := range q.GroupBy {
		ranks[i] = c.axes[i].ranks(d)
	}
	byValue := q.Top > 0 || !slices.ContainsFunc(q.GroupBy, Dimension.IsTime)
	order := func(a, b group) int {
		if byValue && a.value != b.value {
			return cmp.Compare(b.value, a.value)
		}
		for i := range q.GroupBy {
			if a.keys[i] != b.keys[i] {
				return ranks[i][a.keys[i]] - ranks[i][b.keys[i]]
			}
		}
		return 0
	}
	if q.Top > 0 && len(groups) > q.Top {
		table.Omitted = len(groups) - q.Top
		groups = foremost(groups, q.Top, order)
	}
	slices.SortFunc(groups, order)
	table.Groups = make([]Group, len(groups))
	keys := make([]string, 0, len(groups)*len(q.GroupBy))
	for i, g := range groups {
		for axis := range q.GroupBy {
			keys = append(keys, c.axes[axis].keys[g.keys[axis]])
		}
		table.Groups[i] = Group{Keys: slices.Clip(keys[len(keys)-len(q.GroupBy):]), Count: g.count, Value: g.value}
	}
	return table
}

// foremost returns the groups that come first in an order, without sorting them all.
func foremost(groups []group, keep int, order func(a, b group) int) []group {
	kept := groups[:keep]
	slices.SortFunc(kept, order)
	for _, g := range groups[keep:] {
		if order(g, kept[keep-1]) > 0 {
			continue
		}
		kept = append(kept, g)
		if len(kept) == 2*keep {
			slices.SortFunc(kept, order)
			kept = kept[:keep]
		}
	}
	slices.SortFunc(kept, order)
	return kept[:keep]
}

// ranks returns each key's place in the dimension's natural order.
func (x *axis) ranks(d Dimension) []int {
	order, ranks := make([]int, len(x.keys)), make([]int, len(x.keys))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return d.Compare(x.keys[a], x.keys[b]) })
	for rank, key := range order {
		ranks[key] = rank
	}
	return ranks
}
