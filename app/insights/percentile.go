package insights

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"namesake/store/parallel"
)

// percentiles finds in each group the least time that so many in a hundred did not exceed.
func (c *counted) percentiles(ctx context.Context, groups []group, column int, percentile float64) error {
	gathered, ends, err := c.gather(ctx, column)
	if err != nil {
		return err
	}
	var longest int64
	for _, v := range c.dictionaries[column].values {
		longest = max(longest, v.Number)
	}
	lanes := len(c.lanes)
	return parallel.Each(ctx, lanes, func(_ context.Context, lane int) error {
		var parts [][]uint32
		for i := lane; i < len(groups); i += lanes {
			g := &groups[i]
			parts = parts[:0]
			for _, slot := range g.slots {
				parts = append(parts, gathered[ends[slot-1]:ends[slot]])
			}
			// The allowance keeps a product such as 99.9 x 1,000 from rounding up to the next rank.
			rank := int(math.Ceil(percentile*float64(g.count)/100 - 1e-7))
			g.value = float64(nth(parts, g.count, max(rank, 1)-1, bits.Len64(uint64(longest)))) / 1e3
		}
		return nil
	})
}

// nth returns the number that would be at a place if some parts were sorted together. It finds it a digit at a time.
func nth(parts [][]uint32, count, place, width int) (found uint32) {
	const digitBits, few = 11, 48
	if count <= few {
		all := make([]uint32, 0, few)
		for _, part := range parts {
			all = append(all, part...)
		}
		slices.Sort(all)
		return all[place]
	}
	for width > 0 {
		taken := min(digitBits, width)
		width -= taken
		// Numbers that differ in an earlier digit go to the extra counter at the end.
		var counts [1<<digitBits + 1]int32
		start := found << taken
		for _, part := range parts {
			for _, n := range part {
				counts[min(n>>(width&31)-start, 1<<digitBits)]++
			}
		}
		digit := uint32(0)
		for ; place >= int(counts[digit]); digit++ {
			place -= int(counts[digit])
		}
		found = start + digit
	}
	return found
}
