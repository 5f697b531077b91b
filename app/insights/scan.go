package insights

import (
	"context"
	"runtime"
	"slices"

	"namesake/store/parallel"
)

const (
	// rowsPerRun keeps the cells being worked out in the nearest cache.
	rowsPerRun = 2048
	// Every lane has a counter for every cell, up to mostCounters in all. Beyond, one lane counts the cells that occur.
	mostCounters = 1 << 21
	mostLanes    = 8
	recentBits   = 14
)

// lane is one core's share of the blocks, and its counters.
// A slot is a cell's counter. Slot 0 takes the rows that are filtered out.
type lane struct {
	blocks []*block
	counts []int32
	// Where cells are sparse, slots and cells lead to each other, and recent spares most look-ups in the map.
	slots  map[int64]int64
	cells  []int64
	recent *[1 << recentBits]int32
}

// counted is the number of rows in each slot.
type counted struct {
	*plan
	lanes []*lane
	total []int32
}

func (p *plan) count(ctx context.Context) (*counted, error) {
	c := &counted{plan: p}
	if cells := len(p.axes[0].members) * len(p.axes[1].members); cells > mostCounters {
		c.lanes = []*lane{{
			blocks: p.blocks, counts: []int32{0}, slots: map[int64]int64{0: 0},
			cells: []int64{0}, recent: new([1 << recentBits]int32),
		}}
	} else {
		c.lanes = make([]*lane, min(runtime.GOMAXPROCS(0), mostLanes, mostCounters/max(cells, 1)))
		for i := range c.lanes {
			c.lanes[i] = &lane{counts: make([]int32, cells+1)}
		}
		// Blocks are dealt in turn, since a period keeps only neighboring ones.
		for i, b := range p.blocks {
			l := c.lanes[i%len(c.lanes)]
			l.blocks = append(l.blocks, b)
		}
	}
	err := c.eachRun(ctx, func(i int, _ *block, _ int, slots []int64) {
		counts := c.lanes[i].counts
		for _, slot := range slots {
			counts[slot]++
		}
	})
	c.total = make([]int32, len(c.lanes[0].counts))
	for _, l := range c.lanes {
		for slot, count := range l.counts {
			c.total[slot] += count
		}
	}
	c.total[0] = 0
	return c, err
}

// takeOutReplaced subtracts the rows that corrections have taken back.
func (c *counted) takeOutReplaced(ctx context.Context) error {
	if len(c.replaced) == 0 {
		return nil
	}
	p := *c.plan
	p.columns = &columns{dictionaries: c.dictionaries, blocks: c.replaced}
	mistakes, err := p.count(ctx)
	if err != nil {
		return err
	}
	for slot, count := range mistakes.total {
		if l := c.lanes[0]; l.slots != nil {
			slot = int(l.slots[mistakes.lanes[0].cells[slot]])
		}
		c.total[slot] = max(c.total[slot]-count, 0)
	}
	return nil
}

// classes returns where a slot lies on each axis.
func (c *counted) classes(slot int) (first, second int) {
	cell := slot - 1
	if l := c.lanes[0]; l.slots != nil {
		cell = int(l.cells[slot]) - 1
	}
	return cell / len(c.axes[1].members), cell % len(c.axes[1].members)
}

// eachRun gives the slots of each run of rows, with its lane, its block and its place in that. Lanes run at once.
func (c *counted) eachRun(ctx context.Context, visit func(lane int, b *block, from int, slots []int64)) error {
	return parallel.Each(ctx, len(c.lanes), func(_ context.Context, i int) error {
		l := c.lanes[i]
		buffer := make([]int64, rowsPerRun)
		var terms []term
		room := make(addends, len(c.addends))
		for _, b := range l.blocks {
			var base int64
			terms, base = c.termsOf(b, terms[:0], room)
			if base < 0 {
				continue
			}
			for from := 0; from < b.rows(); from += rowsPerRun {
				slots := buffer[:min(rowsPerRun, b.rows()-from)]
				sum(slots, base+1, terms, from)
				if l.slots != nil {
					l.compact(slots)
				}
				visit(i, b, from, slots)
			}
		}
		return nil
	})
}

// term is a strip's codes, and what each code adds.
type term struct {
	codes []uint16
	adds  []int64
}

// termsOf returns the columns that vary within a block, and the sum of those that do not.
func (p *plan) termsOf(b *block, terms []term, room addends) (_ []term, base int64) {
	for column, byNumber := range p.addends {
		if byNumber == nil || b.rows() == 0 {
			continue
		}
		s, adds := &(*b)[column], room[column][:0]
		for _, number := range s.numbers {
			adds = append(adds, max(byNumber[number], filteredOut))
		}
		room[column] = adds
		if highest := slices.Max(adds); highest < 0 || highest == slices.Min(adds) {
			base += highest
		} else {
			terms = append(terms, term{s.codes, adds})
		}
	}
	return terms, base
}

// sum takes two terms at a time, as most questions have just two.
func sum(slots []int64, base int64, terms []term, from int) {
	if len(terms) == 0 {
		for i := range slots {
			slots[i] = base
		}
		return
	}
	a, b := terms[0], terms[len(terms)-1]
	first, last := a.codes[from:][:len(slots)], b.codes[from:][:len(slots)]
	if len(terms) == 1 {
		for i, code := range first {
			slots[i] = max(base+a.adds[code], 0)
		}
		return
	}
	for i, code := range first {
		slots[i] = max(base+a.adds[code]+b.adds[last[i]], 0)
	}
	for _, t := range terms[1 : len(terms)-1] {
		for i, code := range t.codes[from:][:len(slots)] {
			// A row that is out stays out: its slot is 0, and so is the mask.
			slots[i] = max(slots[i]+t.adds[code], 0) & (-slots[i] >> 63)
		}
	}
}

func (l *lane) compact(slots []int64) {
	for i, cell := range slots {
		const goldenRatio = 0x9e3779b97f4a7c15
		hint := &l.recent[uint64(cell)*goldenRatio>>(64-recentBits)]
		if l.cells[*hint] == cell {
			slots[i] = int64(*hint)
			continue
		}
		slot, known := l.slots[cell]
		if !known {
			slot = int64(len(l.cells))
			l.slots[cell] = slot
			l.cells = append(l.cells, cell)
			l.counts = append(l.counts, 0)
		}
		slots[i], *hint = slot, int32(slot)
	}
}

// numbers gives the slots of each run with the codes of a column of numbers, and the number that each code stands for.
func (c *counted) numbers(
	ctx context.Context, column int, visit func(lane int, slots []int64, codes []uint16, numbers []int64),
) error {
	decoded := make([][]int64, len(c.lanes))
	return c.eachRun(ctx, func(lane int, b *block, from int, slots []int64) {
		s := &(*b)[column]
		if from == 0 {
			decoded[lane] = decoded[lane][:0]
			for _, number := range s.numbers {
				decoded[lane] = append(decoded[lane], c.dictionaries[column].values[number].Number)
			}
		}
		visit(lane, slots, s.codes[from:][:len(slots)], decoded[lane])
	})
}

// sums adds up a column in each slot.
func (c *counted) sums(ctx context.Context, column int) ([]int64, error) {
	sums := make([][]int64, len(c.lanes))
	for i := range sums {
		sums[i] = make([]int64, len(c.total))
	}
	err := c.numbers(ctx, column, func(lane int, slots []int64, codes []uint16, numbers []int64) {
		for i, slot := range slots {
			sums[lane][slot] += numbers[codes[i]]
		}
	})
	for _, other := range sums[1:] {
		for slot, sum := range other {
			sums[0][slot] += sum
		}
	}
	return sums[0], err
}

// gather returns a column's numbers in the order of their slots, and where each slot's numbers end.
func (c *counted) gather(ctx context.Context, column int) (gathered []uint32, ends []int32, _ error) {
	next := make([][]int32, len(c.lanes))
	for i := range next {
		next[i] = make([]int32, len(c.total))
	}
	var rows int32
	for slot := 1; slot < len(c.total); slot++ {
		for i, l := range c.lanes {
			next[i][slot] = rows
			rows += l.counts[slot]
		}
	}
	gathered = make([]uint32, rows)
	err := c.numbers(ctx, column, func(lane int, slots []int64, codes []uint16, numbers []int64) {
		places := next[lane]
		for i, slot := range slots {
			if slot != 0 {
				gathered[places[slot]] = uint32(numbers[codes[i]])
				places[slot]++
			}
		}
	})
	return gathered, next[len(next)-1], err
}
