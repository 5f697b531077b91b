package review

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/people/links"
	"namesake/ui/kit"
	"namesake/ui/review/graphlayout"
)

const leastZoom, mostZoom, mostFitted, mostSpread = 0.15, 2.5, 1.25, 1.6

// graphView is a graph that can be moved, zoomed and chosen from. Being scrollable, it is clipped.
type graphView struct {
	*kit.Control
	laidOut
	// centre is the point of the plane in the middle of the view.
	// It and the zoom follow the graph and the window until the user moves them.
	centre graphlayout.Point
	// spread stretches the plane where the view is wider or taller than the graph, which gives the labels room.
	spread graphlayout.Point
	zoom   float64
	fitted bool
	chosen string

	described, pressed func(*links.Node)
}

func newGraphView(described, pressed func(*links.Node)) *graphView {
	v := &graphView{described: described, pressed: pressed, zoom: 1, spread: graphlayout.Point{X: 1, Y: 1}}
	v.Control = kit.ExtendedControl(v, kit.NewDrawing(0, 0, v.draw))
	v.OnKey = v.key
	return v
}

func (v *graphView) set(graph laidOut) {
	v.laidOut = graph
	v.fitted = v.fitted || len(graph.Nodes) == 0
	v.choose(v.chosen)
}

func (v *graphView) chosenPlace() int {
	return slices.IndexFunc(v.Nodes, func(n links.Node) bool { return n.ID == v.chosen })
}

func (v *graphView) node() *links.Node {
	if place := v.chosenPlace(); place >= 0 {
		return &v.Nodes[place]
	}
	return nil
}

func (v *graphView) choose(id string) {
	v.chosen = id
	if v.node() == nil {
		v.chosen = ""
	}
	v.described(v.node())
	v.Refresh()
}

func (v *graphView) middle() fyne.Position { return fyne.NewPos(v.Size().Width/2, v.Size().Height/2) }

// at returns where a node is in the view.
func (v *graphView) at(node *links.Node) fyne.Position {
	p := v.places[node.ID]
	return v.middle().AddXY(float32((p.X-v.centre.X)*v.zoom*v.spread.X), float32((p.Y-v.centre.Y)*v.zoom*v.spread.Y))
}

func (v *graphView) fit() {
	v.fitted = true
	v.Refresh()
}

// frame sets the center and the zoom that show every node.
func (v *graphView) frame() {
	least, most := graphlayout.Point{X: math.Inf(1), Y: math.Inf(1)}, graphlayout.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, p := range v.places {
		least = graphlayout.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}
		most = graphlayout.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
	}
	const labelBelow = 15
	v.centre = graphlayout.Point{X: (least.X + most.X) / 2, Y: (least.Y+most.Y)/2 + labelBelow}
	across := float64(v.Size().Width) / (most.X - least.X + graphlayout.NodeWidth)
	down := float64(v.Size().Height) / (most.Y - least.Y + graphlayout.NodeHeight + labelBelow)
	v.zoom = max(leastZoom, min(mostFitted, across, down))
	spread := func(room float64) float64 { return max(1, min(mostSpread, room/v.zoom)) }
	v.spread = graphlayout.Point{X: spread(across), Y: spread(down)}
}

func (v *graphView) moveBy(by fyne.Delta) {
	v.centre.X -= float64(by.DX) / v.zoom / v.spread.X
	v.centre.Y -= float64(by.DY) / v.zoom / v.spread.Y
	v.fitted = false
	v.Refresh()
}

// zoomBy keeps what is under a point of the view there.
func (v *graphView) zoomBy(factor float64, about fyne.Position) {
	factor = min(max(v.zoom*factor, leastZoom), mostZoom) / v.zoom
	v.zoom *= factor
	from := about.Subtract(v.middle())
	v.moveBy(fyne.NewDelta(from.X*float32(1-factor), from.Y*float32(1-factor)))
}

func (v *graphView) Dragged(event *fyne.DragEvent) { v.moveBy(event.Dragged) }
func (v *graphView) DragEnd()                      {}

func (v *graphView) Scrolled(event *fyne.ScrollEvent) {
	v.zoomBy(math.Pow(1.008, float64(event.Scrolled.DY)), event.Position)
}

func (v *graphView) Tapped(event *fyne.PointEvent) {
	kit.Focus(v)
	nearest, reach := "", max(12, 36*v.zoom)
	for i := range v.Nodes {
		off := event.Position.Subtract(v.at(&v.Nodes[i]))
		if distance := math.Hypot(float64(off.X), float64(off.Y)); distance < reach {
			nearest, reach = v.Nodes[i].ID, distance
		}
	}
	v.choose(nearest)
	if nearest != "" {
		v.pressed(v.node())
	}
}

func (v *graphView) key(key fyne.KeyName) (claimed bool) {
	step := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key]
	presses := kit.IsEnter(key) || key == fyne.KeySpace
	if step != 0 && len(v.Nodes) > 0 {
		v.step(step)
	} else if node := v.node(); presses && node != nil {
		v.pressed(node)
	}
	return step != 0 || presses
}

// step chooses the next node or the last.
func (v *graphView) step(by int) {
	v.visit(v.Nodes[(max(v.chosenPlace()+by, -1)+len(v.Nodes))%len(v.Nodes)].ID)
}

// visit chooses one of the nodes, and brings it into view.
func (v *graphView) visit(id string) {
	const edge = 40
	v.choose(id)
	at, size := v.at(v.node()), v.Size()
	outOfView := at.X < edge || at.Y < edge || at.X > size.Width-edge || at.Y > size.Height-edge
	if !v.fitted && outOfView {
		v.centre = v.places[v.chosen]
	}
}
