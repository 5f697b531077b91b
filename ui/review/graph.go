package review

import (
	"fyne.io/fyne/v2"

	"namesake/app/casework/dossier"
	"namesake/app/people/links"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// graphPane is a graph, and a footer with a line about its chosen node and the buttons that act on it.
type graphPane struct {
	view       *graphView
	footer     fyne.CanvasObject
	about      *kit.Text
	openButton *kit.Control
	open       func(dossier.Subject)
}

// newGraphPane calls chosen with each choice of a node, or nil for none, and pressed for a click or Enter on one.
func newGraphPane(open func(dossier.Subject), chosen, pressed func(*links.Node)) *graphPane {
	p := &graphPane{open: open, about: kit.NewText("", look.Body).Lines(2)}
	p.view = newGraphView(func(node *links.Node) {
		p.openButton.SetEnabled(subjectOf(node) != dossier.Subject{})
		chosen(node)
	}, pressed)
	keys := p.keys()
	p.openButton = kit.Button(kit.Plain, "Open", "O", p.openChosen)
	line := kit.Row(look.Tight,
		kit.Grow(1, kit.Pad(look.Near, 0, p.about)),
		p.openButton,
		kit.Button(kit.Secondary, "−", "", keys['-']),
		kit.Button(kit.Secondary, "+", "", keys['+']),
		kit.Button(kit.Secondary, "Fit", "F", keys['f']))
	p.footer = kit.Column(0, kit.Rule(), kit.Pad(look.Near, look.Near-2, kit.Sized(0, 36, line)))
	return p
}

func (p *graphPane) keys() map[rune]func() {
	const step = 1.25
	closer := func() { p.view.zoomBy(step, p.view.middle()) }
	farther := func() { p.view.zoomBy(1/step, p.view.middle()) }
	return map[rune]func(){'+': closer, '=': closer, '-': farther, 'f': p.view.fit, 'o': p.openChosen}
}

func (p *graphPane) openChosen() {
	if subject := subjectOf(p.view.node()); subject != (dossier.Subject{}) {
		p.open(subject)
	}
}

// subjectOf returns the file that a node leads to, if any.
func subjectOf(node *links.Node) dossier.Subject {
	if node == nil || node.Kind == links.Subject {
		return dossier.Subject{}
	}
	return subjectOfPerson(node.Records, node.Inquiry)
}

// subjectOfPerson returns a person's record, or else the application of someone who has none.
func subjectOfPerson(records []record.Ref, inquiryID string) dossier.Subject {
	if len(records) > 0 {
		return dossier.Subject{Record: records[0]}
	}
	return dossier.Subject{ID: inquiryID}
}

func describe(node *links.Node) string {
	switch {
	case len(node.Records) > 0:
		return words.Join(node.Label, words.Count(len(node.Records), "record"), node.Records[0].String(), node.Reason)
	case node.Kind == links.Applicant:
		return words.Join(node.Label, "applicant", node.Reason)
	case node.Kind.IsPerson():
		return words.Join(node.Label, "not on file", node.Reason)
	}
	return node.Kind.String() + " " + node.Label
}
