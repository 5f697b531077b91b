// Package score turns a comparison into a score under a rule set, and shows the arithmetic.
package score

import (
	"math"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/rules"
)

// Scorer applies one rule set. It is safe for concurrent use.
type Scorer struct {
	set *rules.Set
	// Evidence rules have a model, and a weighted sum has weights.
	model   *Model
	weights [compare.Fields]float64
	leeway  *Leeway
}

// New prepares a valid rule set for use.
func New(set *rules.Set) *Scorer {
	s := &Scorer{set: set}
	if set.Method == rules.Evidence {
		s.model = NewModel(set)
	}
	for field := range compare.Fields {
		s.weights[field] = set.Weights[field.String()]
	}
	return s
}

// Rules returns the rule set, which must not be changed.
func (s *Scorer) Rules() *rules.Set { return s.set }

// Judgment is what the rules make of a comparison.
type Judgment struct {
	// Odds is the score as odds: 4 is a score of 0.8.
	Odds float64
	// Fit is the odds without a suffix that only one side has. That tells of a father or son, and so
	// says nothing more once he has been found.
	Fit float64
	// Limit, if any, keeps the pair from being a match whatever the odds.
	Limit Limit
}

// Judge scores a comparison made in a store of so many records.
func (s *Scorer) Judge(c *compare.Comparison, records int) Judgment {
	if s.model == nil {
		return Judgment{Odds: Odds(s.sum(c, nil)), Limit: nameLimit(c)}
	}
	var chances Chances
	s.model.Weigh(c, records, &chances)
	odds := chances.Same / chances.AllRivals()
	j := Judgment{Odds: odds, Fit: odds, Limit: s.limit(c, records)}
	if c[compare.Suffix].Level == compare.OneSide {
		bare := *c
		bare[compare.Suffix] = compare.Finding{}
		s.model.Weigh(&bare, records, &chances)
		j.Fit = chances.Same / chances.AllRivals()
	}
	return j
}

// Verdict returns the verdict that a judgment earns.
func (s *Scorer) Verdict(j Judgment) answer.Verdict {
	score := j.score()
	if s.leeway != nil && j.Limit == NoLimit {
		s.leeway.narrow(score, s.set.Verdicts.Match)
	}
	switch {
	case score >= s.set.Verdicts.Match && j.Limit == NoLimit:
		return answer.Match
	case s.ReachesReview(j):
		return answer.Review
	}
	return answer.Different
}

// ReachesReview reports whether a judgment earns a review or better.
func (s *Scorer) ReachesReview(j Judgment) bool {
	return j.score() >= s.set.Verdicts.Review && j.Limit != HalfAName
}

// score is a hair over, since a sum that should land on a line may fall short of it in the last binary place.
func (j Judgment) score() float64 { return Of(j.Odds) + 1e-12 }

// Odds turns a score into odds.
func Odds(score float64) float64 { return score / max(1-score, 1e-15) }

// Of turns odds into a score.
func Of(odds float64) float64 { return odds / (1 + odds) }

// Breakdown is the arithmetic behind a judgment. In bits, its parts add up to the logarithm
// of the odds; in points, to the score.
type Breakdown struct {
	Unit answer.Unit
	// Start and Fields are weighed against a stranger.
	Start  float64
	Fields [compare.Fields]float64
	// Relative is what the other rivals take away, since they would share more than a stranger does.
	Relative float64
	// Rival is the closest rival, in words. A weighted sum has none.
	Rival string
}

// Explain gives the arithmetic of Judge.
func (s *Scorer) Explain(c *compare.Comparison, records int) Breakdown {
	if s.model == nil {
		b := Breakdown{Unit: answer.Points}
		s.sum(c, &b.Fields)
		return b
	}
	var chances Chances
	s.model.Weigh(c, records, &chances)
	const stranger = 0
	b := Breakdown{
		Unit:     answer.Bits,
		Rival:    s.model.Rivals[chances.closestRival()].Called,
		Start:    -math.Log2(s.model.prior(stranger, records)),
		Relative: math.Log2(chances.Rivals[stranger] / chances.AllRivals()),
	}
	for field := range compare.Fields {
		if c[field].Level != compare.Unknown {
			b.Fields[field] = math.Log2(s.model.samePerson(field, &c[field]) / chances.ByChance[field])
		}
	}
	return b
}

// sum is the weighted sum of similarities, with each field's part put into parts if that is given.
func (s *Scorer) sum(c *compare.Comparison, parts *[compare.Fields]float64) float64 {
	known, total := 0.0, 0.0
	for field := range compare.Fields {
		if c[field].Level != compare.Unknown {
			known += s.weights[field]
		}
	}
	if known == 0 {
		return 0
	}
	for field := range compare.Fields {
		part := c[field].Similarity() * s.weights[field] / known
		total += part
		if parts != nil {
			parts[field] = part
		}
	}
	return total
}
