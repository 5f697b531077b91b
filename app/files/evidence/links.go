package evidence

import (
	"context"
	"slices"

	"namesake/app/casework/dossier"
	"namesake/app/people/links"
	"namesake/matching/words"
)

// linksOf returns one graph of the dossier's subjects, what they share with others, and with whom.
func linksOf(ctx context.Context, desk Desk, d *dossier.Dossier) (links.Graph, error) {
	if isOfficers(d) || d.IsRing() {
		return links.Graph{}, nil
	}
	near := nearGraph{places: map[string]int{}}
	for _, subject := range subjectsOf(d) {
		near.parties = append(near.parties, subject.InquiryID())
	}
	for _, subject := range subjectsOf(d) {
		whole, err := desk.Links(ctx, subject.Subject(), nil)
		if err != nil {
			return links.Graph{}, err
		}
		near.add(&whole)
	}
	return near.Graph, nil
}

// nearGraph gathers the first step out from each of some subjects.
type nearGraph struct {
	links.Graph
	// parties are the subjects' inquiries, by which each is known in another's graph.
	parties []string
	places  map[string]int
}

func (g *nearGraph) add(whole *links.Graph) {
	subject := len(g.Nodes)
	g.Nodes = append(g.Nodes, whole.Nodes[0])
	own := map[int]bool{}
	for _, edge := range whole.Edges {
		if edge.Person == 0 {
			own[edge.Value] = true
			g.Edges = append(g.Edges, links.Edge{Person: subject, Value: g.placeOf(&whole.Nodes[edge.Value])})
		}
	}
	for _, edge := range whole.Edges {
		other := &whole.Nodes[edge.Person]
		isParty := other.Inquiry != "" && slices.Contains(g.parties, other.Inquiry)
		if edge.Person != 0 && own[edge.Value] && !isParty {
			g.Edges = append(g.Edges, links.Edge{Person: g.placeOf(other), Value: g.placeOf(&whole.Nodes[edge.Value])})
		}
	}
}

func (g *nearGraph) placeOf(node *links.Node) int {
	place, isAdded := g.places[node.ID]
	if !isAdded {
		place = len(g.Nodes)
		g.places[node.ID] = place
		g.Nodes = append(g.Nodes, *node)
	}
	return place
}

func (s *sheet) links(d *dossier.Dossier, g links.Graph) {
	const rowsUnderSummary = 16
	if len(g.Edges) == 0 {
		others := "Nobody else"
		if d.Member != "" {
			others += " at " + d.Member
		}
		s.section("Links")
		s.text(others+" was found to share an ID number, a phone, an email or an address with "+
			words.Shorten(d.Title(), longestName)+".", body)
		return
	}
	s.graph(&g, drawing{
		title: "Links", first: links.Subject, mostRows: rowsUnderSummary,
		legend: "From the left, as of today: whom this file is about, what they share, and who else has it. " +
			"A heavy red border marks someone whose own history or applications carry a high risk.",
		overflow: "The Review screen has %s more than there is room to draw.",
	})
}
