package review

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/people/links"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// linksPane is the graph of the people around the open file's subject.
type linksPane struct {
	*graphPane
	content fyne.CanvasObject
	current *openFile
	message kit.Slot

	expanded []string
	loaded   bool
}

func newLinksPane(current *openFile) *linksPane {
	p := &linksPane{current: current, message: kit.NewSlot()}
	p.graphPane = newGraphPane(current.open, p.chosen, p.expand)
	p.content = kit.Column(0, kit.Grow(1, kit.Pad(1, 0, p.view), p.message.Container), p.footer)
	return p
}

// forget has the graph read again when it is next shown, and from the start if the subject is fresh.
func (p *linksPane) forget(fresh bool) {
	p.loaded = false
	if fresh {
		p.expanded = nil
		p.view.set(laidOut{})
		p.message.Set()
	}
}

func (p *linksPane) load() {
	if p.loaded {
		return
	}
	p.loaded = true
	p.current.graph(slices.Clone(p.expanded), p.view.places, func(graph laidOut, err error) {
		switch {
		case err != nil:
			graph = laidOut{}
			p.message.Set(kit.Trouble("The links cannot be read", err))
		case len(graph.Edges) == 0 && graph.Member != "":
			graph = laidOut{}
			p.message.Set(kit.Empty(look.Neutral, look.IconShield, "No links at your bank",
				"None of your bank's other customers or applicants shares an ID number, a phone, an email or an address. "+
					"Only the consortium's staff can follow links to other banks."))
		case len(graph.Edges) == 0:
			graph = laidOut{}
			p.message.Set(kit.Empty(look.Good, look.IconDone, "No links",
				"No other customer or applicant shares an ID number, a phone, an email or an address."))
		default:
			p.message.Set()
		}
		p.view.set(graph)
	})
}

func (p *linksPane) expand(node *links.Node) {
	if node.More {
		p.expanded = append(p.expanded, node.ID)
		p.loaded = false
		p.load()
	}
}

func (p *linksPane) chosen(node *links.Node) {
	switch {
	case node == nil:
		p.about.Set("Drag to move, and scroll to zoom. "+
			"Left and Right choose a node; a click or Enter expands one marked +.", look.Caption)
	case node.Collapsed > 0:
		p.about.Set(describe(node)+" is on at least "+words.Number(node.Collapsed)+" records and applications.", look.Body)
	default:
		p.about.Set(describe(node), look.Body)
	}
}
