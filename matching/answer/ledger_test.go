package answer

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheShownWeightsAddUpToTheShownTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		c := Candidate{Unit: Bits, Adjustments: []Adjustment{{Kind: Start, Weight: -10 * random.Float64()}}}
		exact := c.Adjustments[0].Weight
		for range random.IntN(12) {
			weight := random.NormFloat64() * float64(random.IntN(5))
			c.Fields, exact = append(c.Fields, Field{Field: "dob", Weight: weight}), exact+weight
		}
		ledger := LedgerOf(&c)
		sum := ledger.Entries[0].Weight
		for i, entry := range ledger.Entries[1:] {
			sum += entry.Weight
			if math.Abs(entry.Weight-c.Fields[i].Weight) >= 0.1 {
				t.Fatalf("%v is shown as %v", c.Fields[i].Weight, entry.Weight)
			}
		}
		if math.Abs(sum-ledger.Total) > 1e-9 || math.Abs(ledger.Total-exact) > 0.05 {
			t.Fatalf("the rows add up to %v, the total is %v and the truth %v", sum, ledger.Total, exact)
		}
	}
}

func TestAChanceIsNeverShownAsCertain(t *testing.T) {
	for score, want := range map[float64]string{1: ">99.9%", 0.99996: ">99.9%", 0.41: "41.0%", 0: "<0.1%"} {
		if got := Score(score, Bits); got != want {
			t.Errorf("%v is shown as %s, want %s", score, got, want)
		}
	}
}
