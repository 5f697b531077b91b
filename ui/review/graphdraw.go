package review

import (
	"math"

	"fyne.io/fyne/v2"

	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/review/graphlayout"
)

// Below labelledZoom, labels would be too small to read. Below twoLineZoom, a name's second line could cover a node.
const labelledZoom, twoLineZoom = 0.5, 0.58

const (
	iconPerson look.Icon = "M12 4A4 4 0 0 1 12 12A4 4 0 0 1 12 4ZM4.5 20.5C4.5 13.5 19.5 13.5 19.5 20.5"
	iconRing   look.Icon = "M12 2.5A3 3 0 0 1 12 8.5A3 3 0 0 1 12 2.5ZM5 15A3 3 0 0 1 5 21A3 3 0 0 1 5 15Z" +
		"M19 15A3 3 0 0 1 19 21A3 3 0 0 1 19 15ZM10.4 8.3L6.6 15.2M13.6 8.3L17.4 15.2M8.2 18H15.8"
)

var valueIcons = map[links.Kind]look.Icon{
	links.TaxID:    "M3 5.5H21V18.5H3ZM7 10H11M7 14H17",
	links.Document: "M5 2.8H19V21.2H5ZM12 6.5A3.2 3.2 0 0 1 12 12.9A3.2 3.2 0 0 1 12 6.5ZM9 17H15",
	links.Identity: "M3 3H12L21.5 12.5L12.5 21.5L3 12ZM7.8 7.7V7.9",
	links.Phone:    "M7 2.8H17V21.2H7ZM11 17.8H13",
	links.Email:    "M3 5.5H21V18.5H3ZM3.5 6.5L12 13L20.5 6.5",
	links.Address:  "M3 11.5L12 3.5L21 11.5M5.5 9.8V20.5H18.5V9.8M10 20.5V14.5H14V20.5",
}

func (v *graphView) draw(p *kit.Pen) {
	if v.fitted && len(v.Nodes) > 0 {
		v.frame()
	}
	chosen := v.chosenPlace()
	for _, edge := range v.Edges {
		colour, thickness := look.Faint, float32(1)
		if edge.Person == chosen || edge.Value == chosen {
			colour, thickness = look.Accent, 2
		}
		p.Line(v.at(&v.Nodes[edge.Person]), v.at(&v.Nodes[edge.Value]), thickness, colour)
	}
	margin := float32(graphlayout.NodeWidth * v.zoom * v.spread.X)
	for i := range v.Nodes {
		if at := v.at(&v.Nodes[i]); at.X > -margin && at.Y > -margin && at.X < p.Width+margin && at.Y < p.Height+margin {
			v.drawNode(p, &v.Nodes[i], at)
		}
	}
	if v.Focused {
		p.Outline(0, 1, look.Accent)
	}
}

// styleOf returns a node's icon and colors. A flagged person has the shape of their worst flag, and an applicant,
// who has no record to open, is hollow.
func styleOf(node *links.Node) (look.Icon, look.Tone) {
	switch sign := result.RiskSign(node.Risk); {
	case !node.Kind.IsPerson():
		return valueIcons[node.Kind], look.Neutral
	case node.Kind == links.Applicant && node.Risk.Rank() > answer.None.Rank():
		return sign.Icon, look.Tone{Ink: sign.Tone.Ink, Wash: look.Card}
	case node.Kind == links.Applicant:
		return look.IconFile, look.Tone{Ink: look.Accent, Wash: look.Card}
	case node.Risk.Rank() > answer.None.Rank():
		return sign.Icon, look.Tone{Ink: look.OnSolid, Wash: sign.Tone.Ink}
	case node.Kind == links.Subject:
		return iconPerson, look.Solid
	}
	return iconPerson, look.Info
}

func (v *graphView) drawNode(p *kit.Pen, node *links.Node, at fyne.Position) {
	// People are discs and values are tiles. Sizes go in steps, since each size of an icon or a text is drawn afresh.
	scale := float32(math.Round(max(v.zoom, 0.4)*10) / 10)
	radius, corner := 13*scale, 6*scale
	if node.Kind.IsPerson() {
		radius, corner = 17*scale, 17*scale
	}
	around := func(by float32, fill look.Colour) {
		p.Box(at.X-radius-by, at.Y-radius-by, 2*(radius+by), 2*(radius+by), corner+by, fill)
	}
	icon, tone := styleOf(node)
	switch {
	case node.ID == v.chosen:
		around(4, look.Ink)
		around(2, look.Card)
	case node.Kind == links.Subject:
		around(4, look.Accent)
		around(2, look.Card)
	case tone.Ink != look.OnSolid && node.Kind != links.Applicant:
		around(1, look.Border)
	}
	if node.Kind == links.Applicant {
		around(0, tone.Ink)
		around(-2*scale, tone.Wash)
	} else {
		around(0, tone.Wash)
	}
	p.Icon(at.X-0.62*radius, at.Y-0.62*radius, 1.24*radius, icon, tone.Ink)
	if v.zoom < labelledZoom && node.ID != v.chosen {
		return
	}
	style := look.Caption
	if node.Kind.IsPerson() {
		style = look.Label.In(look.Ink)
	}
	style.Size = float32(math.Round(float64(style.Size * min(max(scale, 0.9), 1.1))))
	widest := float32(graphlayout.NodeWidth * v.spread.X * max(v.zoom, labelledZoom))
	label := kit.NewText(node.Label, style).Centred()
	if !node.Kind.IsPerson() || v.zoom*v.spread.Y >= twoLineZoom {
		label.Lines(2)
	}
	drawLabel(p, at.AddXY(0, radius+4), label, widest)
	switch {
	case node.Collapsed > 0:
		tag := "×" + words.Number(node.Collapsed)
		if node.More {
			tag += " +"
		}
		drawTag(p, at.AddXY(radius-4, -radius-6), tag)
	case node.More:
		drawTag(p, at.AddXY(radius-6, -radius-4), "+")
	}
}

// drawLabel centers text under a point, on the card's color so that no line runs through it.
func drawLabel(p *kit.Pen, top fyne.Position, label *kit.Text, widest float32) {
	y := top.Y
	widths, height := label.LineWidths(widest), kit.HeightFor(label, widest)
	for _, width := range widths {
		p.Box(top.X-width/2-1, y+1, width+2, height/float32(len(widths))-1, 0, look.Card)
		y += height / float32(len(widths))
	}
	p.Put(label, top.X-widest/2, top.Y, widest, height)
}

func drawTag(p *kit.Pen, at fyne.Position, text string) {
	const height = 16
	size := look.Label.Measure(text)
	width := max(height, size.Width+8)
	p.Box(at.X, at.Y, width, height, height/2, look.Ink)
	p.Text(at.X+(width-size.Width)/2, at.Y+(height-size.Height)/2, text, look.Label.In(look.Card))
}
