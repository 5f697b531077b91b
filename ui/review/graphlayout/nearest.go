package graphlayout

import (
	"slices"

	"namesake/app/people/links"
)

// Nearest returns the part of a graph that is nearest to one of its nodes, with so many nodes at most.
// A value that loses some of its people says in Collapsed how many it has in all.
func Nearest(g *links.Graph, from, most int) (part links.Graph) {
	next := neighbours(g)
	kept := []int{from}
	for i := 0; i < len(kept); i++ {
		for _, to := range next[kept[i]] {
			if len(kept) < most && !slices.Contains(kept, to) {
				kept = append(kept, to)
			}
		}
	}
	isLeftOut := func(place int) bool { return !slices.Contains(kept, place) }
	for _, place := range kept {
		node := g.Nodes[place]
		if !node.Kind.IsPerson() && slices.ContainsFunc(next[place], isLeftOut) {
			node.Collapsed = len(next[place])
		}
		part.Nodes = append(part.Nodes, node)
	}
	for _, e := range g.Edges {
		if person, value := slices.Index(kept, e.Person), slices.Index(kept, e.Value); person >= 0 && value >= 0 {
			part.Edges = append(part.Edges, links.Edge{Person: person, Value: value})
		}
	}
	return part
}

// neighbours returns the places of the nodes that each is joined to.
func neighbours(g *links.Graph) [][]int {
	next := make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		next[e.Person] = append(next[e.Person], e.Value)
		next[e.Value] = append(next[e.Value], e.Person)
	}
	return next
}
