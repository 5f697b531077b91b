package insights

import (
	"math"
	"slices"

	"namesake/app/logs/inquiry"
)

// Tally sums up some inquiries. It holds sums and no averages, so tallies add up with their proper weights.
type Tally struct {
	Checks   int    `json:"checks"`
	Verdicts Counts `json:"verdicts,omitempty"`
	Risks    Counts `json:"risks,omitempty"`
	Flags    Counts `json:"flags,omitempty"`
	// Search, Rank and Total are the microseconds that all the checks spent in each stage.
	Search int64 `json:"search_us"`
	Rank   int64 `json:"rank_us"`
	Total  int64 `json:"total_us"`
}

// Counts are in the order of their keys.
type Counts []Counted

// Counted is how many inquiries have a key.
type Counted struct {
	Key   string `json:"key"`
	Count int    `json:"count"`
}

// Of returns how many inquiries have any of some keys.
func (c Counts) Of(keys ...string) (count int) {
	for _, one := range c {
		if slices.Contains(keys, one.Key) {
			count += one.Count
		}
	}
	return count
}

func (c *Counts) add(key string, count int) {
	place := 0
	for place < len(*c) && (*c)[place].Key < key {
		place++
	}
	if place == len(*c) || (*c)[place].Key != key {
		*c = slices.Insert(*c, place, Counted{Key: key})
	}
	(*c)[place].Count += count
	if (*c)[place].Count == 0 {
		*c = slices.Delete(*c, place, place+1)
	}
}

func (c *Counts) merge(other Counts) {
	for _, one := range other {
		c.add(one.Key, one.Count)
	}
}

// Share returns a count as a share of the checks.
func (t *Tally) Share(count int) float64 { return float64(count) / float64(max(t.Checks, 1)) }

// Mean returns one of the sums of microseconds as milliseconds a check.
func (t *Tally) Mean(microseconds int64) float64 {
	return float64(microseconds) / 1e3 / float64(max(t.Checks, 1))
}

// count adds an inquiry so many times: once, or minus once for a mistake that is taken back.
func (t *Tally) count(in *inquiry.Summary, times int) {
	t.Checks += times
	t.Verdicts.add(string(in.Verdict), times)
	t.Risks.add(string(in.Risk), times)
	for _, flag := range in.Flags {
		t.Flags.add(flag, times)
	}
	t.Search += int64(times) * microseconds(in.Timings.Search)
	t.Rank += int64(times) * microseconds(in.Timings.Rank)
	t.Total += int64(times) * microseconds(in.Timings.Total)
}

func (t *Tally) merge(other *Tally) {
	t.Checks += other.Checks
	t.Verdicts.merge(other.Verdicts)
	t.Risks.merge(other.Risks)
	t.Flags.merge(other.Flags)
	t.Search += other.Search
	t.Rank += other.Rank
	t.Total += other.Total
}

// microseconds stops at 71 minutes, so that a time fits in 32 bits.
func microseconds(milliseconds float64) int64 {
	return int64(min(max(math.Round(milliseconds*1e3), 0), math.MaxUint32))
}
