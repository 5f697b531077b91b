package tune

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"namesake/app/check/identify"
	"namesake/app/check/whynot"
	"namesake/app/train/demo"
	"namesake/matching/answer"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/parallel"
)

// Population is invented records in a store of their own, in memory, and applicants whose truth is known.
// It is safe for concurrent use.
type Population struct {
	demo.Population
	store      *store.Store
	applicants []applicant
	// tallies holds the marks of each rule set tried so far, by its fingerprint.
	tallies sync.Map
}

// The size of the demo's population, with as many applicants as can be checked while a slider moves.
const (
	DemoRecords    = 20_000
	DemoApplicants = 1000
)

// Demo returns the demo's population, which the first call invents.
var Demo = sync.OnceValues(func() (*Population, error) {
	return Invent(context.Background(), demo.Population{Records: DemoRecords, Applicants: DemoApplicants, Seed: 1, Today: time.Now()})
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
	for i, c := range of.KnownApplicants() {
		p.applicants[i].Applicant, p.applicants[i].truth = c.Applicant, marks.Truth{Kind: c.Kind, Own: c.Own}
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

// Mistake is a record that was wrongly matched or missed.
type Mistake struct {
	Applicant record.Identity
	OnFile    record.Identity
	// Kind is what makes the applicant hard, such as twin.
	Kind  string
	Wrong bool
	whynot.Finding
}

// Mistakes lists the errors that Mark counts, in the order of the applicants.
func (p *Population) Mistakes(ctx context.Context, set *rules.Set) ([]Mistake, error) {
	matcher, each := identify.New(set.Clone(), nil), make([][]Mistake, len(p.applicants))
	err := parallel.Each(ctx, len(each), func(ctx context.Context, i int) (err error) {
		each[i], err = p.mistakesAbout(ctx, matcher, &p.applicants[i])
		return err
	})
	return slices.Concat(each...), err
}

func (p *Population) mistakesAbout(ctx context.Context, matcher *identify.Matcher, a *applicant) ([]Mistake, error) {
	s, err := p.search(ctx, matcher, a, true)
	if err != nil {
		return nil, err
	}
	t, people := *s.trace, s.people(matcher.Scorer())
	t.People = people
	var matched []record.Ref
	if len(people) > 0 && people[0].Verdict == answer.Match {
		for _, member := range people[0].Members {
			matched = append(matched, t.Records[member.Record].Written.Ref())
		}
	}
	wrong := slices.DeleteFunc(slices.Clone(matched), a.truth.Owns)
	missed := slices.DeleteFunc(slices.Clone(a.truth.Own), func(own record.Ref) bool { return slices.Contains(matched, own) })
	records, err := p.store.Get(ctx, slices.Concat(wrong, missed))
	mistakes := make([]Mistake, len(records))
	for i, r := range records {
		mistakes[i] = Mistake{a.Identity, r.Identity, a.truth.Kind, i < len(wrong), whynot.Follow(matcher, &t, r)}
	}
	return mistakes, err
}
