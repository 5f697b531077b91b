// Package graphlayout places the nodes of a graph of links on a plane. It knows no widget.
package graphlayout

import (
	"math"
	"math/cmplx"

	"namesake/app/people/links"
)

// A node's mark and two lines of label fit in a box of this size, around its place.
const (
	NodeWidth  = 132
	NodeHeight = 72
)

const (
	edgeLength = 84
	bend       = 0.1
	rounds     = 120
)

// Labels are wider than they are tall, so a graph is laid out round and then stretched sideways by one of these.
const (
	Wide    = 1.7
	Compact = 1.25
)

// Point is a place on the plane.
type Point struct{ X, Y float64 }

// Layout places each node, by its ID, so that distance on the plane follows distance in the graph and no
// two boxes overlap. Nodes start from where they were before, so an expanded graph stays recognizable.
func Layout(g *links.Graph, before map[string]Point, stretch float64) map[string]Point {
	hops, parents := distances(g)
	at := make([]complex128, len(g.Nodes))
	for i, node := range g.Nodes {
		if p, placed := before[node.ID]; placed {
			at[i] = complex(p.X/stretch, p.Y)
		} else if i > 0 {
			const goldenAngle = 2.39996
			at[i] = at[parents[i]] + cmplx.Rect(edgeLength, goldenAngle*float64(i))
		}
	}
	for range rounds {
		relax(at, hops)
	}
	if len(before) == 0 {
		lieFlat(at)
	}
	points := make([]Point, len(at))
	for i, z := range at {
		points[i] = Point{real(z) * stretch, imag(z)}
	}
	separate(points)
	placed := make(map[string]Point, len(points))
	for i, node := range g.Nodes {
		placed[node.ID] = points[i]
	}
	return placed
}

// distances returns the hops between each two nodes, and for each node an earlier one that it is joined to.
func distances(g *links.Graph) (hops [][]float64, parents []int) {
	n, next := len(g.Nodes), neighbours(g)
	hops, parents = make([][]float64, n), make([]int, n)
	for _, e := range g.Edges {
		parents[max(e.Person, e.Value)] = min(e.Person, e.Value)
	}
	for from := range n {
		hops[from] = make([]float64, n)
		for frontier := []int{from}; len(frontier) > 0; frontier = frontier[1:] {
			for _, to := range next[frontier[0]] {
				if to != from && hops[from][to] == 0 {
					hops[from][to] = hops[from][frontier[0]] + 1
					frontier = append(frontier, to)
				}
			}
		}
	}
	return hops, parents
}

// relax is a round of stress majorization: each node goes where the others, the nearest above all, would have it.
func relax(at []complex128, hops [][]float64) {
	for i := range at {
		var x, y, weights float64
		for j, hop := range hops[i] {
			if hop == 0 {
				continue
			}
			dx, dy := real(at[i]-at[j]), imag(at[i]-at[j])
			// Far nodes ask for less than their hops, which bends a long chain so that it fits the view.
			wanted := edgeLength * hop / (1 + bend*(hop-1))
			weight, scale := 1/(hop*hop), wanted/max(math.Sqrt(dx*dx+dy*dy), 1e-6)
			x += weight * (real(at[j]) + dx*scale)
			y += weight * (imag(at[j]) + dy*scale)
			weights += weight
		}
		if weights > 0 {
			at[i] = complex(x/weights, y/weights)
		}
	}
}

// lieFlat turns the graph's longest axis across the screen.
func lieFlat(at []complex128) {
	var centre, spread complex128
	for _, z := range at {
		centre += z / complex(float64(len(at)), 0)
	}
	for _, z := range at {
		spread += (z - centre) * (z - centre)
	}
	for i := range at {
		at[i] = (at[i] - centre) * cmplx.Rect(1, -cmplx.Phase(spread)/2)
	}
}

// separate pushes overlapping boxes apart, and makes more room whenever that is slow to work.
func separate(points []Point) {
	const roundsPerGrowth, growth = 20, 1.08
	for round := 1; ; round++ {
		moved := nudge(points)
		if !moved {
			return
		}
		if round%roundsPerGrowth == 0 {
			for i := range points {
				points[i] = Point{points[i].X * growth, points[i].Y * growth}
			}
		}
	}
}

func nudge(points []Point) (moved bool) {
	for i := range points {
		for j := range i {
			a, b := &points[i], &points[j]
			overX, overY := NodeWidth-math.Abs(a.X-b.X), NodeHeight-math.Abs(a.Y-b.Y)
			switch {
			case overX <= 0 || overY <= 0:
				continue
			case overX/NodeWidth < overY/NodeHeight:
				by := math.Copysign(overX/2+1, a.X-b.X)
				a.X, b.X = a.X+by, b.X-by
			default:
				by := math.Copysign(overY/2+1, a.Y-b.Y)
				a.Y, b.Y = a.Y+by, b.Y-by
			}
			moved = true
		}
	}
	return moved
}
