package review

import (
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/people/links"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// graphPane is the link graph, over a line about its chosen node.
type graphPane struct {
	content fyne.CanvasObject
	current *openFile
	view    *graphView
	about   *kit.Text
	open    *kit.Control
	message kit.Slot

	expanded []string
	loaded   bool
}

func newGraphPane(current *openFile) *graphPane {
	p := &graphPane{current: current, about: kit.NewText("", look.Body).Lines(2), message: kit.NewSlot()}
	p.view = newGraphView(p.describe, p.expand)
	keys := p.keys()
	p.open = kit.Button(kit.Plain, "Open", "O", keys['o'])
	footer := kit.Row(look.Tight,
		kit.Grow(1, kit.Pad(look.Near, 0, p.about)),
		p.open,
		kit.Button(kit.Secondary, "−", "", keys['-']),
		kit.Button(kit.Secondary, "+", "", keys['+']),
		kit.Button(kit.Secondary, "Fit", "F", keys['f']))
	p.content = kit.Column(0,
		kit.Grow(1, kit.Pad(1, 0, p.view), p.message.Container),
		kit.Rule(),
		kit.Pad(look.Near, look.Near-2, kit.Sized(0, 36, footer)))
	return p
}

func (p *graphPane) keys() map[rune]func() {
	const step = 1.25
	closer := func() { p.view.zoomBy(step, p.view.middle()) }
	return map[rune]func(){
		'+': closer, '=': closer, '-': func() { p.view.zoomBy(1/step, p.view.middle()) }, 'f': p.view.fit,
		'o': func() {
			if node := p.view.node(); node != nil && node.Kind == links.Other {
				p.current.open(dossier.Subject{Record: node.Records[0]})
			}
		},
	}
}

// forget has the graph read again when it is next shown, and from the start if the subject is fresh.
func (p *graphPane) forget(fresh bool) {
	p.loaded = false
	if fresh {
		p.expanded = nil
		p.view.set(laidOut{})
		p.message.Set()
	}
}

func (p *graphPane) load() {
	if p.loaded {
		return
	}
	p.loaded = true
	p.current.graph(slices.Clone(p.expanded), p.view.places, func(graph laidOut, err error) {
		switch {
		case err != nil:
			graph = laidOut{}
			p.message.Set(kit.Trouble("The links cannot be read", err))
		case len(graph.Edges) == 0:
			graph = laidOut{}
			p.message.Set(kit.Empty(look.Good, look.IconDone, "No links",
				"Nobody else on file shares a tax ID, a phone, an email or an address."))
		default:
			p.message.Set()
		}
		p.view.set(graph)
	})
}

func (p *graphPane) expand(node *links.Node) {
	if node.More {
		p.expanded = append(p.expanded, node.ID)
		p.loaded = false
		p.load()
	}
}

func (p *graphPane) describe(node *links.Node) {
	p.open.SetEnabled(node != nil && node.Kind == links.Other)
	switch {
	case node == nil:
		p.about.Set("Drag to move, and scroll to zoom. "+
			"Left and Right choose a node; a click or Enter expands one marked +.", look.Caption)
	case node.Kind.IsPerson() && len(node.Records) == 0:
		p.about.Set(words.Join(node.Label, "not on file", node.Reason), look.Body)
	case node.Kind.IsPerson():
		records := words.Count(len(node.Records), "record")
		p.about.Set(words.Join(node.Label, records, node.Records[0].String(), node.Reason), look.Body)
	case node.Collapsed > 0:
		records := words.Count(node.Collapsed, "record")
		p.about.Set(words.Join(node.Kind.String()+" "+node.Label, "on at least "+records), look.Body)
	default:
		p.about.Set(node.Kind.String()+" "+node.Label, look.Body)
	}
}
