package train

import (
	"maps"
	"slices"

	"namesake/matching/compare"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// rivalCounts is one rival's share of the pairs that are two people.
type rivalCounts struct {
	pairs  float64
	levels Counts
	shared [compare.Fields]float64
	shown  score.Table
}

// fitRivals is one round: share each pair of two people among the rivals, then refit each to its share.
func fitRivals(fitted, start *rules.Set, sample *Sample, own float64) {
	model := score.NewModel(fitted)
	counts := make([]rivalCounts, len(model.Rivals))
	var chances score.Chances
	for i := range sample.Pairs {
		pair := &sample.Pairs[i]
		if pair.Same == 1 || pair.Comparison[compare.Company].Level == compare.PersonAndCompany {
			continue
		}
		model.Weigh(&pair.Comparison, sample.Records, &chances)
		each := (1 - pair.Same) / chances.AllRivals()
		for r := 1; r < len(counts); r++ {
			counts[r].add(model, r, &pair.Comparison, &chances, each*chances.Rivals[r])
		}
	}
	for r := 1; r < len(counts); r++ {
		name := model.Rivals[r].Name
		rival, from := fitted.Rivals[name], start.Rivals[name]
		if from.Fixed {
			continue
		}
		// A company's rivals are counted against companies' own records, of which there may be few.
		rival.Odds = blend(from.Odds, trustInStart, counts[r].pairs, ownOf(from.Of, sample, own))
		counts[r].refit(&rival, &from)
		fitted.Rivals[name] = rival
	}
}

func ownOf(subject rules.Subject, sample *Sample, own float64) float64 {
	companies := 0.0
	for i := range sample.Pairs {
		if sample.Pairs[i].Comparison[compare.Company].Level != compare.Unknown {
			companies += sample.Pairs[i].Same
		}
	}
	switch subject {
	case rules.Companies:
		return companies
	case rules.People:
		return own - companies
	}
	return own
}

func (n *rivalCounts) add(model *score.Model, r int, c *compare.Comparison, chances *score.Chances, weight float64) {
	const negligible = 1e-6
	if weight < negligible {
		return
	}
	rival := &model.Rivals[r]
	n.pairs += weight
	n.levels.Add(c, weight)
	for field := range compare.Fields {
		if level := c[field].Level; level != compare.Unknown {
			each := weight / model.Chance(r, field, level, chances.ByChance[field])
			n.shared[field] += each * rival.Share[field] * model.Same[field][level]
			n.shown[field][level] += each * rival.Show[field][level]
		}
	}
}

// refit changes only the shares and telltale levels that the starting rival names, so it stays who it is.
func (n *rivalCounts) refit(rival, from *rules.Rival) {
	for field := range compare.Fields {
		name, known := field.String(), n.levels.known(field)
		if share, ok := from.Shares[name]; ok {
			// Relatives who live apart are seldom found, which makes every share look higher than it is.
			rival.Shares[name] = min(blend(share, trustInStart, n.shared[field], known), tidy(1-(1-share)/steepestFall))
		}
		for _, level := range field.Levels() {
			if shown, ok := from.Shows[name][level.String()]; ok {
				rival.Shows[name][level.String()] = blend(shown, trustInStart, n.shown[field][level], known)
			}
		}
		keepWithinOne(rival, name)
	}
}

// keepWithinOne scales down a field's telltale levels where their floors have taken the sum over 1.
func keepWithinOne(rival *rules.Rival, field string) {
	shown := 0.0
	for _, level := range slices.Sorted(maps.Keys(rival.Shows[field])) {
		shown += rival.Shows[field][level]
	}
	if room := 1 - rival.Shares[field]; shown > room {
		for level, chance := range rival.Shows[field] {
			rival.Shows[field][level] = tidy(chance * room / shown)
		}
	}
}
