package group

import (
	"slices"
	"sync"

	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// The applicant is node 0, and record i is node i+1.
const applicant = 0

// pool holds the nodes of one input, the comparisons made so far, and the groups that they are in.
type pool struct {
	comparer    *compare.Comparer
	scorer      *score.Scorer
	nodes       []*normalise.Identity
	constraints []Constraint
	// groups holds each group under its lowest node, and nil under its others.
	groups []*group
	// singles and members are the groups of one that it all starts from.
	singles []group
	members []member
	// form is the applicant alone.
	form *group
	// direct judges each node against the applicant's own form.
	direct []score.Judgment
	// compared holds, for each pair of nodes, its place in comparisons plus one.
	compared    []int32
	comparisons []compare.Comparison
	// links holds, for each pair of nodes, the last judgment of two groups of which they are the lowest.
	links []knownLink
	// joined is how the applicant first joined a record.
	joined struct {
		undisputed, dispute float64
		decided             bool
	}
}

type group struct {
	members []member
	// lowest is the lowest node.
	lowest int
	sketch sketch
	// repeated holds the fields in which two members give one value.
	repeated fieldSet
}

type knownLink struct {
	low, high *group
	score.Judgment
}

type member struct {
	node  int
	score float64
	standing
}

// pools recycles their arrays, which are most of what a check would otherwise allocate.
var pools = sync.Pool{New: func() any { return new(pool) }}

func newPool(input *Input, comparer *compare.Comparer, scorer *score.Scorer) *pool {
	n := len(input.Records) + 1
	p := pools.Get().(*pool)
	*p = pool{
		comparer: comparer, scorer: scorer, constraints: input.Constraints,
		nodes: zeroed(p.nodes, n), groups: zeroed(p.groups, n), singles: zeroed(p.singles, n), members: zeroed(p.members, n),
		direct: zeroed(p.direct, n), compared: zeroed(p.compared, n*(n-1)/2), comparisons: p.comparisons[:0],
		links: zeroed(p.links, n*(n-1)/2),
	}
	p.joined.dispute = 1
	p.nodes[applicant] = input.form()
	for i, reading := range input.Records {
		p.nodes[i+1] = &reading.Read
	}
	for node := range n {
		p.members[node] = member{node: node, score: 1}
		p.singles[node] = group{
			members: p.members[node : node+1 : node+1],
			lowest:  node,
			sketch:  input.sketchOf(p.nodes[node], &comparer.Census),
		}
		p.groups[node] = &p.singles[node]
	}
	if input.Applicant == nil {
		p.groups[applicant] = nil
		return p
	}
	for i, reading := range input.Records {
		node := i + 1
		p.notePair(applicant, node, reading.ComparedWith(input.form(), comparer))
		p.direct[node] = p.judge(p.pair(applicant, node))
	}
	p.form = p.groups[applicant]
	return p
}

func zeroed[T any](used []T, n int) []T { return append(used[:0], make([]T, n)...) }

// own is the applicant's group.
func (p *pool) own() *group { return p.groups[applicant] }

func weighsEvidence(scorer *score.Scorer) bool { return scorer.Rules().Method == rules.Evidence }

func (p *pool) judge(c *compare.Comparison) score.Judgment {
	return p.scorer.Judge(c, p.comparer.Census.Records)
}

// pairPlace numbers the pairs of nodes.
func pairPlace(low, high int) int { return high*(high-1)/2 + low }

// pair compares two nodes, with the lower as side A.
func (p *pool) pair(a, b int) *compare.Comparison {
	a, b = min(a, b), max(a, b)
	slot := &p.compared[pairPlace(a, b)]
	if *slot == 0 {
		p.notePair(a, b, p.comparer.Identities(p.nodes[a], p.nodes[b]))
	}
	return &p.comparisons[*slot-1]
}

func (p *pool) notePair(low, high int, c compare.Comparison) {
	p.comparisons = append(p.comparisons, c)
	p.compared[pairPlace(low, high)] = int32(len(p.comparisons))
}

// link judges whether two groups are one person.
func (p *pool) link(a, b *group) score.Judgment {
	if a.lowest == applicant && len(b.members) == 1 && (a == p.form || p.unlike(b.lowest) && !a.sketch.meet(&b.sketch)) {
		return p.direct[b.lowest]
	}
	e := p.evidence(a, b)
	return p.judge(&e.Comparison)
}

// unlike reports whether a record plainly contradicts the applicant's form.
func (p *pool) unlike(node int) bool {
	c := p.pair(applicant, node)
	born := c[compare.BirthDate].Level
	otherTaxID := c[compare.TaxID].Level.Differs() && !c[compare.LastName].Level.Agrees()
	otherFirstName := c[compare.FirstName].Level.Differs() && !born.Agrees()
	return born.Differs() || otherTaxID || otherFirstName
}

// openLink is link, but gives no odds to groups that have nothing in common or were decided to be two.
func (p *pool) openLink(a, b *group) score.Judgment {
	if b.lowest == applicant {
		a, b = b, a
	}
	if a.lowest != applicant && !a.sketch.meet(&b.sketch) || p.keptApart(a, b) {
		return score.Judgment{}
	}
	return p.link(a, b)
}

// knownLink is openLink for two of the pool's groups, which every join asks about again.
func (p *pool) knownLink(a, b *group) score.Judgment {
	if a.lowest > b.lowest {
		a, b = b, a
	}
	known := &p.links[pairPlace(a.lowest, b.lowest)]
	if known.low != a || known.high != b {
		*known = knownLink{a, b, p.openLink(a, b)}
	}
	return known.Judgment
}

func (p *pool) keptApart(a, b *group) bool {
	return slices.ContainsFunc(p.constraints, func(constraint Constraint) bool {
		one, other := constraint.A+1, constraint.B+1
		areTwo := !constraint.Same && !constraint.Unsure
		return areTwo && (a.holds(one) && b.holds(other) || a.holds(other) && b.holds(one))
	})
}

func (g *group) holds(node int) bool {
	return slices.ContainsFunc(g.members, func(m member) bool { return m.node == node })
}
