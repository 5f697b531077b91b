package tune

import (
	"context"
	"reflect"
	"sync"
	"time"

	"namesake/app/train/demo"
	"namesake/matching/marks"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/memory"
)

// Population is invented records in a store of their own, in memory, and applicants whose truth is known.
// It is safe for concurrent use.
type Population struct {
	demo.Population
	store      *store.Store
	applicants []applicant
	// tallyCache holds the marks of each rule set tried so far, by its fingerprint.
	tallyCache sync.Map
}

// The size of the demo's population, with as many applicants as can be checked while a slider moves.
const (
	DemoRecords    = 20_000
	DemoApplicants = 1000
)

// Demo returns the demo's population, which the first call invents.
var Demo = sync.OnceValues(func() (*Population, error) {
	return Invent(context.Background(), demo.Population{
		Records: DemoRecords, Applicants: DemoApplicants, Seed: 1, Today: time.Now(),
	})
})

// Invent makes a population.
func Invent(ctx context.Context, of demo.Population) (*Population, error) {
	p := &Population{Population: of, store: memory.Store()}
	for batch := range of.Batches() {
		if _, err := p.store.Put(ctx, batch, false); err != nil {
			return nil, err
		}
	}
	p.applicants = make([]applicant, of.Applicants)
	for i, known := range of.KnownApplicants() {
		p.applicants[i].Applicant = known.Applicant
		p.applicants[i].truth = marks.Truth{Kind: known.Kind, Own: known.Own}
	}
	return p, nil
}

// Point is the errors that a rule set makes with its line at one score.
type Point struct {
	Line float64
	marks.Tally
}

// curveLines are the scores at which a curve is drawn. Chances bunch at the ends, and sums in the middle.
var curveLines = map[rules.Method][]float64{
	rules.WeightedSum: {0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9},
	rules.Evidence:    {0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99},
}

// Curve marks a rule set with its line at each of several scores, lowest first.
func (p *Population) Curve(ctx context.Context, set *rules.Set) ([]Point, error) {
	var curve []Point
	for _, line := range curveLines[set.Method] {
		moved := set.Clone()
		SetLine(moved, line)
		tally, err := p.mark(ctx, moved, false)
		if err != nil {
			return nil, err
		}
		curve = append(curve, Point{line, tally})
	}
	return curve, nil
}

// SameCurve reports whether two rule sets differ in the match line alone, which moves along a curve and leaves it be.
func SameCurve(a, b *rules.Set) bool {
	moved := *a
	moved.Verdicts.Match = b.Verdicts.Match
	return reflect.DeepEqual(&moved, b)
}
