package review

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/review/graphlayout"
)

// A ring with more nodes than drawnWhole could not be read, so only the nodes nearest the chosen member are drawn.
const drawnWhole, drawnOfLarge = 48, 14

// ringPane lists a ring's members, which are its applications and then its customers, beside its graph.
type ringPane struct {
	*graphPane
	// side holds the list, and is hidden to give the graph the whole width.
	content, side fyne.CanvasObject
	members       *kit.List
	count         *kit.Text

	ring *rings.Ring
	// whole has a node for each member at the member's place, and then one for each shared value.
	whole links.Graph
	// chosenID is that of the member's node that was last chosen, or that is to be once its ring is shown.
	chosenID string
}

func newRingPane(open func(dossier.Subject)) *ringPane {
	const rowHeight = 48
	p := &ringPane{count: kit.NewText("", look.Label)}
	p.graphPane = newGraphPane(func(subject dossier.Subject) {
		kit.Unfocus() // The list of members would keep the arrows after it has left the screen.
		open(subject)
	}, p.nodeChosen, func(*links.Node) {})
	p.view.OnKey = p.key
	p.members = kit.NewList(rowHeight, p.row, p.memberChosen)
	head := kit.Pad(look.Near+2, look.Tight, p.count)
	list := kit.Pad(look.Near-2, look.Near-2, kit.Column(0, head, kit.Grow(1, p.members)))
	p.side = kit.Flex(236, 1, kit.Panes(0, kit.Grow(1, list), kit.Rule()))
	panes := kit.Panes(0, p.side, kit.Flex(300, 6, kit.Pad(1, 0, p.view)))
	p.content = kit.Column(0, kit.Grow(1, panes), p.footer)
	return p
}

func (p *ringPane) size() int { return len(p.ring.Applications) + len(p.ring.Customers) }

// placeOf returns where a node is in the whole graph, or -1.
func (p *ringPane) placeOf(id string) int {
	return slices.IndexFunc(p.whole.Nodes, func(n links.Node) bool { return n.ID == id })
}

// set shows a ring. If that is the last one again, its graph and its chosen member stay as they were.
func (p *ringPane) set(r *rings.Ring) {
	var before map[string]graphlayout.Point
	if p.ring != nil && p.ring.ID == r.ID {
		before = p.view.places
	} else {
		p.view.set(laidOut{})
	}
	p.members.Reset(0)
	p.ring, p.whole = r, r.Graph()
	chosen := max(0, p.placeOf(p.chosenID))
	p.count.Set(headcount(len(r.Applications), len(r.Customers)), look.Label)
	p.drawAround(chosen, before)
	p.members.Keep(p.size(), chosen)
	p.memberChosen(chosen)
}

func (p *ringPane) drawAround(place int, before map[string]graphlayout.Point) {
	graph := p.whole
	if len(graph.Nodes) > drawnWhole {
		graph, before = graphlayout.Nearest(&p.whole, place, drawnOfLarge), nil
	}
	p.view.set(laidOut{graph, graphlayout.Layout(&graph, before, graphlayout.Compact)})
}

func (p *ringPane) memberChosen(place int) {
	id := p.whole.Nodes[place].ID
	if _, drawn := p.view.places[id]; !drawn {
		p.drawAround(place, nil)
	}
	p.view.visit(id)
}

func (p *ringPane) nodeChosen(node *links.Node) {
	if node == nil {
		p.about.Set("Drag to move, and scroll to zoom. Left and Right choose a member, and Enter opens it.", look.Caption)
		return
	}
	place := p.placeOf(node.ID)
	if place >= p.size() {
		shared := &p.ring.Shared[place-p.size()]
		p.about.Set(words.Join(describe(node), dossier.HoldersOf(p.ring, shared)), look.Body)
		return
	}
	p.chosenID = node.ID
	p.members.Keep(p.size(), place)
	p.about.Set(describe(node), look.Body)
}

func (p *ringPane) key(key fyne.KeyName) (claimed bool) {
	const page = 8
	step := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[key]
	if step != 0 {
		p.members.Select(max(0, min(p.size()-1, p.members.Chosen+step)))
	}
	if kit.IsEnter(key) {
		p.openChosen()
	}
	return step != 0 || kit.IsEnter(key)
}

func (p *ringPane) row(place int) fyne.CanvasObject {
	if applications := p.ring.Applications; place < len(applications) {
		return applicationRow(&applications[place])
	}
	return customerRow(&p.ring.Customers[place-len(p.ring.Applications)])
}
