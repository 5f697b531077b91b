package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
)

const (
	// FewestForShare is how many decided cases it takes to give a percentage. Among fewer, one case moves it by more
	// than five points.
	FewestForShare = 20
	// Among fewer cases than this, the slowest tenth is less than one case.
	fewestForTail = 10
)

// Closed is the cases that an investigator closed, and that are still closed.
type Closed struct {
	Findings
	// The times are absent where there are too few cases for them.
	MedianHours  *float64 `json:"median_hours,omitempty"`
	P90Hours     *float64 `json:"p90_hours,omitempty"`
	SlowestHours *float64 `json:"slowest_hours,omitempty"`
	// Flags are commonest first. A case is under each of its flags.
	Flags []Flag `json:"flags"`
}

// Findings count some closed cases by their outcomes.
type Findings struct {
	Cases     int `json:"cases"`
	Confirmed int `json:"confirmed"`
	Cleared   int `json:"cleared"`
	// AskedForID decided nothing, so they are in no share.
	AskedForID int `json:"ask_for_id"`
	// Right is absent where fewer than FewestForShare were confirmed or cleared.
	Right *Share `json:"right,omitempty"`
}

// Flag is the closed cases that had one flag.
type Flag struct {
	Code string `json:"flag"`
	Findings
}

// Share is the part of the decided cases that were confirmed, from 0 to 1, with its 95% Wilson score interval.
type Share struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (f *Findings) add(outcome answer.Outcome) {
	f.Cases++
	switch outcome {
	case answer.Confirmed:
		f.Confirmed++
	case answer.Cleared:
		f.Cleared++
	default:
		f.AskedForID++
	}
}

func (f *Findings) share() *Share {
	if f.Confirmed+f.Cleared < FewestForShare {
		return nil
	}
	const z = 1.96
	n := float64(f.Confirmed + f.Cleared)
	p := float64(f.Confirmed) / n
	middle := (p + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	round := func(share float64) float64 { return math.Round(1000*max(share, 0)) / 1000 }
	return &Share{Share: round(p), Low: round(middle - margin), High: round(middle + margin)}
}

func closedOf(cases []*queue.Case, within func(time.Time) bool) *Closed {
	closed := &Closed{Flags: []Flag{}}
	var took []time.Duration
	places := map[string]int{}
	for _, c := range cases {
		at := c.ClosedAt()
		if at.IsZero() || !within(at) {
			continue
		}
		closed.add(c.Outcome)
		took = append(took, max(at.Sub(waitingSince(c)), 0))
		for _, code := range c.Flags {
			if _, known := places[code]; !known {
				places[code] = len(closed.Flags)
				closed.Flags = append(closed.Flags, Flag{Code: code})
			}
			closed.Flags[places[code]].add(c.Outcome)
		}
	}
	closed.Right = closed.share()
	for i := range closed.Flags {
		closed.Flags[i].Right = closed.Flags[i].share()
	}
	slices.SortFunc(closed.Flags, func(a, b Flag) int { return cmp.Or(b.Cases-a.Cases, cmp.Compare(a.Code, b.Code)) })

	slices.Sort(took)
	if n := len(took); n > 0 {
		closed.MedianHours, closed.SlowestHours = new(hours(took[(n-1)/2]/2+took[n/2]/2)), new(hours(took[n-1]))
	}
	if n := len(took); n >= fewestForTail {
		closed.P90Hours = new(hours(took[(9*n+9)/10-1]))
	}
	return closed
}
