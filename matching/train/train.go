// Package train fits the numbers of an evidence rule set to pairs of records.
//
// Levels between one person's records and between strangers are counted. Which rival each
// look-alike is, nobody says, so rivals are fitted by expectation-maximization. Every number starts
// from the given rule set and moves only as far as the pairs justify.
package train

import (
	"errors"
	"strconv"

	"namesake/matching/compare"
	"namesake/matching/rules"
	"namesake/matching/score"
)

const (
	// The starting numbers weigh as much as this many pairs.
	trustInStart = 100
	// A stranger's starting chance weighs as much as this many sightings of its level.
	sightingsInStart = 10
	// Rarer levels than this cannot be counted in a sample of strangers.
	rarestCountable = 1e-5
	// What one sample lacks may still happen elsewhere, so no number falls by more than this in one training.
	steepestFall = 5
	rivalRounds  = 8
)

// ErrTooFewPairs says that the data holds too few people with more than one record.
var ErrTooFewPairs = errors.New("there are fewer than 50 pairs of one person's records to learn from; " +
	"a file of applicants who are on file will do as well")

// ErrNotEvidence says that the starting rule set is a weighted sum.
var ErrNotEvidence = errors.New("only evidence rules can be trained")

// Pair is an applicant's form and a record that the search found for it.
type Pair struct {
	compare.Comparison
	// Same is the chance that the two are one person: 0 or 1 where the truth is known.
	Same float64
}

// Sample is what a rule set is fitted to.
type Sample struct {
	// Records is the size of the store.
	Records int
	// Applicants is how many forms were checked to find the pairs.
	Applicants int
	Pairs      []Pair
	// Strangers counts the levels between records picked at random.
	Strangers Counts
}

// Counts tallies levels, field by field. The Unknown level counts the pairs that lack the field.
type Counts score.Table

// Add counts a comparison, with a weight.
func (n *Counts) Add(c *compare.Comparison, weight float64) {
	for field := range compare.Fields {
		n[field][c[field].Level] += weight
	}
}

// known is how many pairs could have shown a level of the field. Having no suffix is not a missing value.
func (n *Counts) known(field compare.Field) float64 {
	total := 0.0
	for level, count := range n[field] {
		if compare.Level(level) != compare.Unknown || field == compare.Suffix {
			total += count
		}
	}
	return total
}

// Fit returns a copy of an evidence rule set with its chances and rivals fitted to a sample.
func Fit(start *rules.Set, sample *Sample) (*rules.Set, error) {
	if start.Method != rules.Evidence {
		return nil, ErrNotEvidence
	}
	var same Counts
	own := 0.0
	for i := range sample.Pairs {
		same.Add(&sample.Pairs[i].Comparison, sample.Pairs[i].Same)
		own += sample.Pairs[i].Same
	}
	if own < trustInStart/2 {
		return nil, ErrTooFewPairs
	}
	fitted := start.Clone()
	fitted.Strangers.PerRecord = tidy(float64(sample.Applicants) / own)
	for field := range compare.Fields {
		fitField(fitted.Fields[field.String()], field, &same, &sample.Strangers)
	}
	for range rivalRounds {
		fitRivals(fitted, start, sample, own)
	}
	return fitted, fitted.Validate()
}

func fitField(chances map[string]rules.Chance, field compare.Field, same, strangers *Counts) {
	for _, level := range field.Levels() {
		// Neither says anything of strangers: one is a rule, and the other only tells that there is a father or son.
		if level == compare.PersonAndCompany || level == compare.OneSide {
			continue
		}
		chance := chances[level.String()]
		chance.SamePerson = blend(chance.SamePerson, trustInStart, same[field][level], same.known(field))
		if chance.Stranger >= rarestCountable {
			others := strangers.known(field) - strangers[field][compare.PersonAndCompany]
			chance.Stranger = blend(chance.Stranger, sightingsInStart/chance.Stranger, strangers[field][level], others)
		}
		chances[level.String()] = chance
	}
}

// blend is the rate of so many sightings in so many tries, beside a starting rate worth trust tries.
func blend(start, trust, sightings, tries float64) float64 {
	return tidy(max((start*trust+sightings)/(trust+tries), start/steepestFall))
}

// tidy keeps three figures, which is more than any sample supports and as much as anyone wants to read.
func tidy(value float64) float64 {
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return tidied
}
