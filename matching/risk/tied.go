package risk

import (
	"slices"

	"namesake/matching/compare"
	"namesake/matching/group"
)

// tied returns those of the applicant's records that a birth date, an ID number or a decision ties to the form, or to
// another that is tied. They keep their order.
func (facts *Facts) tied(own []*group.Reading) []*group.Reading {
	isTied := make(map[*group.Reading]bool, len(own))
	for _, c := range facts.Constraints {
		if c.Same && facts.isApplicants(c.A) && facts.isApplicants(c.B) {
			isTied[facts.Records[c.B]] = true
			if c.A != group.Applicant {
				isTied[facts.Records[c.A]] = true
			}
		}
	}
	// A customer may have thousands of records, and few that add a value to those before.
	anchors := []*group.Reading{facts.Applicant}
	for next := 0; next < len(anchors); next++ {
		for _, r := range own {
			if isTied[r] && next > 0 || !isTied[r] && !shareLasting(anchors[next], r) {
				continue
			}
			isTied[r] = true
			if !slices.ContainsFunc(anchors, func(known *group.Reading) bool { return addsNothing(r, known) }) {
				anchors = append(anchors, r)
			}
		}
	}
	return where(own, func(r *group.Reading) bool { return isTied[r] })
}

func shareLasting(a, b *group.Reading) bool {
	sharesDocument := slices.ContainsFunc(a.Read.Documents, func(d string) bool {
		return slices.Contains(b.Read.Documents, d)
	})
	return compare.BirthDates(a.Read.Born, b.Read.Born).Agrees() || compare.TaxIDs(a.Read.TaxID, b.Read.TaxID).Agrees() ||
		sharesDocument
}

func addsNothing(r, known *group.Reading) bool {
	return r.Read.Born == known.Read.Born && r.Read.TaxID == known.Read.TaxID &&
		slices.Equal(r.Read.Documents, known.Read.Documents)
}
