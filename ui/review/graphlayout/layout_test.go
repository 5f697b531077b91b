package graphlayout

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"namesake/app/people/links"
)

func TestNoTwoNodesOverlap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 2, 7, 30, 150} {
		var g links.Graph
		for i := range size {
			g.Nodes = append(g.Nodes, links.Node{ID: strconv.Itoa(i)})
			for n := r.IntN(2); i > 0 && n >= 0; n-- {
				g.Edges = append(g.Edges, links.Edge{Person: i, Value: r.IntN(1 + r.IntN(i))})
			}
		}
		placed := Layout(&g, nil, Wide)
		for _, again := range []map[string]Point{placed, Layout(&g, placed, Compact)} {
			for a, p := range again {
				for b, q := range again {
					if apart := math.Abs(p.X-q.X) >= NodeWidth || math.Abs(p.Y-q.Y) >= NodeHeight; a != b && !apart {
						t.Fatalf("of %d nodes, %s at %v overlaps %s at %v", size, a, p, b, q)
					}
				}
			}
		}
	}
}
