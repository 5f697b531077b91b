package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/words"
)

// A graph is drawn in three columns, so that no label hides another: whom it is about, shared values, and other people.
const (
	boxWidth, boxHeight = 140.0, 15.0
	rowHeight           = 19.0
)

// drawing is how one kind of graph is shown.
type drawing struct {
	title, legend string
	// overflow takes the number of nodes that are left out.
	overflow string
	// first is the kind of the nodes on the left.
	first    links.Kind
	mostRows int
}

// box is where a node is drawn: its left edge, and its middle's height as a share of the drawing's.
type box struct{ x, share float64 }

func (s *sheet) graph(g *links.Graph, how drawing) {
	boxes, rows := layOut(g, how)
	height := float64(rows) * rowHeight
	s.Need(height + 85)
	s.section(how.title)
	s.Y += 6
	top := s.Y
	middle := func(b box) float64 { return top + b.share*height }
	s.PDF.SetLineWidth(0.6)
	s.PDF.SetDrawColor(muted.RGB())
	for _, edge := range g.Edges {
		left, isLeftDrawn := boxes[edge.Person]
		right, isRightDrawn := boxes[edge.Value]
		if left.x > right.x {
			left, right = right, left
		}
		if isLeftDrawn && isRightDrawn {
			s.PDF.Line(left.x+boxWidth, middle(left), right.x, middle(right))
		}
	}
	for place := range g.Nodes {
		if b, drawn := boxes[place]; drawn {
			s.node(&g.Nodes[place], how.labelOf(&g.Nodes[place], place), b.x, middle(b))
		}
	}
	s.Y = top + height + 2
	legend := how.legend
	if missing := len(g.Nodes) - len(boxes); missing > 0 {
		legend += " " + fmt.Sprintf(how.overflow, words.Number(missing))
	}
	s.text(legend, small)
}

// layOut places as many nodes as fit, by their places in the graph, and returns the rows of the longest column.
func layOut(g *links.Graph, how drawing) (boxes map[int]box, rows int) {
	boxes = map[int]box{}
	column := func(x float64, places []int) {
		maps.DeleteFunc(boxes, func(_ int, b box) bool { return b.x == x })
		places = places[:min(len(places), how.mostRows)]
		for i, place := range places {
			boxes[place] = box{x, (float64(i) + 0.5) / float64(len(places))}
		}
		rows = max(rows, len(places))
	}
	var subjects, values, others []int
	for place := range g.Nodes {
		switch kind := g.Nodes[place].Kind; {
		case kind == how.first:
			subjects = append(subjects, place)
		case kind.IsPerson():
			others = append(others, place)
		default:
			values = append(values, place)
		}
	}
	const left, right, rounds = margin, margin + textWidth - boxWidth, 12
	middle := (left + right) / 2
	if len(others) == 0 {
		middle = right
	}
	subjects = subjects[:min(len(subjects), how.mostRows)]
	column(left, subjects)
	for range rounds {
		column(middle, besideNeighbors(g, boxes, values))
		column(left, besideNeighbors(g, boxes, subjects))
	}
	if len(others) > 0 {
		column(right, besideNeighbors(g, boxes, others))
	}
	return boxes, rows
}

// besideNeighbors keeps those of some nodes that are joined to one which is placed. It orders them by their neighbors'
// mean height, so that few lines cross.
func besideNeighbors(g *links.Graph, boxes map[int]box, places []int) []int {
	sums, counts := map[int]float64{}, map[int]float64{}
	join := func(place, neighbor int) {
		if b, isPlaced := boxes[neighbor]; isPlaced {
			sums[place] += b.share
			counts[place]++
		}
	}
	for _, edge := range g.Edges {
		join(edge.Person, edge.Value)
		join(edge.Value, edge.Person)
	}
	places = slices.DeleteFunc(slices.Clone(places), func(place int) bool { return counts[place] == 0 })
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(sums[a]/counts[a], sums[b]/counts[b]) })
	return places
}

func (how drawing) labelOf(node *links.Node, place int) string {
	switch {
	case node.Kind == links.Applicant && how.first == links.Applicant:
		return strconv.Itoa(place+1) + ". " + node.Label
	case node.Kind == links.Applicant:
		return node.Label + " (applicant)"
	case node.Collapsed > 0:
		return words.Number(node.Collapsed) + "+ have " + node.Label
	}
	return node.Label
}

func (s *sheet) node(node *links.Node, text string, x, y float64) {
	const padding, corner = 5.0, 3.0
	border, thickness, fill := muted, 0.6, paper
	switch {
	case !node.Kind.IsPerson():
		border, fill = accent, wash
	case node.Risk.Rank() >= answer.High.Rank():
		border, thickness = red, 1.4
	}
	s.PDF.SetLineWidth(thickness)
	s.PDF.SetDrawColor(border.RGB())
	s.PDF.SetFillColor(fill.RGB())
	s.PDF.RoundedRect(x, y-boxHeight/2, boxWidth, boxHeight, corner, "1234", "FD")
	look := small.In(ink)
	s.Write(x+padding, y+0.35*look.Size, s.fitted(text, look, boxWidth-2*padding), look)
}

// fitted shortens a text until it fits on one line.
func (s *sheet) fitted(text string, look style, width float64) string {
	const longest = 60
	text = s.Printable(words.Shorten(text, longest))
	for length := longest; length > 1 && s.Width(text, look) > width; length-- {
		text = words.Shorten(text, length)
	}
	return text
}
