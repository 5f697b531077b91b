package export

import (
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"namesake/app/people/links"
	"namesake/matching/mask"
)

const graphStart = xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="labels" for="node" attr.name="labels" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="name" for="node" attr.name="label" attr.type="string"/>
<key id="risk" for="node" attr.name="risk" attr.type="string"/>
<key id="reason" for="node" attr.name="reason" attr.type="string"/>
<key id="records" for="node" attr.name="records" attr.type="string"/>
<key id="label" for="edge" attr.name="label" attr.type="string"/>
<graph id="namesake" edgedefault="directed">
`

// nodeLabels are what Neo4j calls each kind of node.
var nodeLabels = map[links.Kind]string{
	links.Other: ":Person", links.TaxID: ":TaxID", links.Phone: ":Phone", links.Email: ":Email", links.Address: ":Address",
	links.Document: ":Document",
}

// graphML is a links.Sink.
type graphML struct {
	out    io.Writer
	reveal bool
	edges  int
}

func writeGraph(ctx context.Context, from Source, reveal bool, out io.Writer) (people int, _ error) {
	everyone, err := from.reachedPeople(ctx)
	if err != nil {
		return 0, err
	}
	if _, err = io.WriteString(out, graphStart); err != nil {
		return 0, err
	}
	people, err = from.Everyone(ctx, everyone, &graphML{out: out, reveal: reveal}, reveal)
	if err != nil {
		return 0, err
	}
	_, err = io.WriteString(out, "</graph>\n</graphml>\n")
	return people, err
}

func (g *graphML) Node(n links.Node) error {
	if !g.reveal {
		n = mask.Value(n)
	}
	var line strings.Builder
	line.WriteString(`<node id="` + n.ID + `">`)
	for _, data := range [][2]string{
		{"labels", nodeLabels[n.Kind]}, {"kind", string(n.Kind)}, {"name", n.Label}, {"risk", string(n.Risk)},
		{"reason", n.Reason}, {"records", strings.Join(written(n.Records), listSeparator)},
	} {
		if data[1] != "" {
			line.WriteString(`<data key="` + data[0] + `">`)
			_ = xml.EscapeText(&line, []byte(data[1])) // a builder never fails
			line.WriteString("</data>")
		}
	}
	_, err := io.WriteString(g.out, line.String()+"</node>\n")
	return err
}

func (g *graphML) Link(person string, value links.Node) error {
	g.edges++
	_, err := fmt.Fprintf(g.out, `<edge id="e%d" source="%s" target="%s"><data key="label">HAS_%s</data></edge>`+"\n",
		g.edges, person, value.ID, strings.ToUpper(string(value.Kind)))
	return err
}
