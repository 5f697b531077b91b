package group

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/score"
)

const (
	// SlightestClaim is the odds below which a third group takes nothing worth counting from a join.
	SlightestClaim = 0.01
	// Of two people whom a form fits, one is a match only if they fit this many times better.
	// The figure is a judgment, not a fit: a rare name or a missing suffix tips a tie by several times,
	// and must not be enough to make the other person vanish from the answer.
	clearLead = 12
)

// proposal is two groups that would match, were nobody else to claim either.
type proposal struct {
	a, b *group
	score.Judgment
}

// disputed is the proposal's judgment once other groups have made their claims.
func (b proposal) disputed(dispute float64) score.Judgment {
	j := b.Judgment
	if j.Limit == score.NoLimit && j.Odds < clearLead*(dispute-1) {
		j.Limit = score.FitsAnother
	}
	j.Odds /= dispute
	return j
}

func (p *pool) joinDecided() {
	for _, constraint := range p.constraints {
		a, b := p.groupOf(constraint.A+1), p.groupOf(constraint.B+1)
		if constraint.Same && a != b && !p.keptApart(a, b) {
			p.joined.decided = p.joined.decided || a == p.own() || b == p.own()
			p.join(a, b, p.union(a, b), 1)
		}
	}
}

func (p *pool) groupOf(node int) *group {
	return p.groups[slices.IndexFunc(p.groups, func(g *group) bool { return g != nil && g.holds(node) })]
}

// joinOneByOne gives the applicant each record that matches the form by itself, as a weighted sum does.
func (p *pool) joinOneByOne() {
	for node, j := range p.direct {
		if node == applicant || p.scorer.Verdict(j) != answer.Match {
			continue
		}
		if g := p.groupOf(node); g != p.own() && !p.keptApart(p.own(), g) {
			p.join(p.own(), g, p.union(p.own(), g), score.Of(j.Odds))
		}
	}
}

// joinMatchingPairs is joinOneByOne with each record in turn as the applicant.
func (p *pool) joinMatchingPairs() {
	for high := applicant + 2; high < len(p.nodes); high++ {
		for low := applicant + 1; low < high; low++ {
			j := p.judge(p.pair(low, high))
			if p.scorer.Verdict(j) != answer.Match {
				continue
			}
			if a, b := p.groupOf(low), p.groupOf(high); a != b && !p.keptApart(a, b) {
				p.join(a, b, p.union(a, b), score.Of(j.Odds))
			}
		}
	}
}

// joinLikeliest joins groups, likeliest first, until no two are a match.
func (p *pool) joinLikeliest() {
	var open, disputed []proposal
	for i, g := range p.groups {
		if g != nil {
			open = p.proposals(open, g, p.groups[i+1:])
		}
	}
	for len(open) > 0 {
		best := 0
		for i := range open {
			if open[i].Odds > open[best].Odds {
				best = i
			}
		}
		b := open[best]
		union := p.union(b.a, b.b)
		dispute := p.dispute(b, union)
		if p.scorer.Verdict(b.disputed(dispute)) != answer.Match {
			open = slices.Delete(open, best, best+1)
			disputed = append(disputed, b)
			continue
		}
		if b.a == p.form || b.b == p.form {
			p.joined.undisputed, p.joined.dispute = b.Odds, dispute
		}
		p.join(b.a, b.b, union, score.Of(b.Odds/dispute))
		// A join may settle an earlier dispute, so those are weighed again.
		open = append(open, disputed...)
		disputed = disputed[:0]
		open = slices.DeleteFunc(open, func(other proposal) bool {
			return p.groups[other.a.lowest] != other.a || p.groups[other.b.lowest] != other.b
		})
		open = p.proposals(open, union, p.groups)
	}
}

func (p *pool) proposals(into []proposal, g *group, others []*group) []proposal {
	for _, other := range others {
		if other == nil || other == g {
			continue
		}
		if j := p.knownLink(g, other); p.scorer.Verdict(j) == answer.Match {
			into = append(into, proposal{g, other, j})
		}
	}
	return into
}

// dispute is what a proposal's odds must be divided by, because other groups could be one of its
// two sides and cannot be both.
func (p *pool) dispute(b proposal, union *group) float64 {
	dispute := 1.0
	for _, third := range p.groups {
		if third == nil || third == b.a || third == b.b {
			continue
		}
		if claim := p.knownLink(b.a, third).Fit + p.knownLink(b.b, third).Fit; claim > SlightestClaim {
			all := p.openLink(union, third).Fit
			dispute += max(claim-2*all, 0) / (1 + all)
		}
	}
	return max(dispute*b.Odds/b.Fit, 1)
}

// join puts the union in place of a and b. The side that was carried is only as sure as the join.
func (p *pool) join(a, b, union *group, sure float64) {
	carried := union.members[len(a.members):]
	if b.lowest == applicant || a.lowest != applicant && len(a.members) < len(b.members) {
		carried = union.members[:len(a.members)]
	}
	for i := range carried {
		carried[i].score = min(carried[i].score, sure)
	}
	p.groups[a.lowest], p.groups[b.lowest] = nil, nil
	p.groups[union.lowest] = union
}
