package desktest

import (
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/people/links"
)

func search(b *Bench) {
	b.Load("R-1; "+ada+"; phone=208-555-0143; email=ada@example.com; address=12 Elm St, Boise, ID 83702"+closedForFraud,
		"R-2; "+ada, "R-3; name=Robert Reed; dob=1970-05-06; phone=208-555-0143; document=X7781234",
		"R-4; company=3 Rivers Tool LLC")
	for text, want := range map[string]string{
		"ada quilfeather": "Ada*2", "531-27-6408": "Ada*2", "(208) 555-0143": "Ada*2 Robert*1", "ADA@example.com": "Ada*2",
		"12 Elm Street, Boise": "Ada*2", "R-3": "Robert*1", "b/R-2": "Ada*2",
		"Bob Reed": "Robert*1", "Robert Reed, 5/6/1970": "Robert*1",
		"X7781234": "Robert*1", "3 Rivers Tool": "3*1", "Nobody Here": "",
	} {
		found, err := b.Desk.Search(b.investigator(), text)
		b.OK(err)
		var people []string
		for _, p := range found.People {
			people = append(people, fmt.Sprint(strings.Fields(p.Name)[0], "*", len(p.Records)))
		}
		b.Is(text, strings.Join(people, " "), want)
		b.Is("a whole tax ID is shown", strings.Contains(b.json(found), "531"), false)
	}
	b.Is("cases opened by searching", b.Queue(queue.Query{}).Total, 0)
}

func linkGraph(b *Bench) {
	lines := []string{
		"1; " + ada + "; phone=208-555-0143; address=12 Elm St Apt 1, Boise, ID 83702",
		"2; name=Bo Reed; dob=1970-05-06; tax_id=607-25-3391; phone=208-555-0143",
		"3; name=Bo Reed; dob=1970-05-06; tax_id=607-25-3391; email=cash@example.com" + closedForFraud,
		"4; name=Cy Marsh; dob=1990-01-02; email=cash@example.com; phone=800-555-0100",
		"5; name=Di Neighbour; dob=1960-01-02; address=12 Elm St Apt 2, Boise, ID 83702",
	}
	for i := range 300 {
		lines = append(lines, fmt.Sprintf("crowd%d; name=Caller Number; document=D%05d; phone=800-555-0100", i, i))
	}
	b.Load(lines...)
	graph, err := b.Desk.Links(b.investigator(), dossier.Subject{ID: b.Check(ada).InquiryID}, nil)
	b.OK(err)
	var joins []string
	for _, edge := range graph.Edges {
		person, value := graph.Nodes[edge.Person], graph.Nodes[edge.Value]
		joins = append(joins, fmt.Sprintf("%s(%s)-%s(%d)", person.Label[:2], person.Risk, value.Label, value.Collapsed))
	}
	b.Is("joins", joins, "[Ad(none)-208-555-0143(0) Bo(high)-208-555-0143(0) Bo(high)-cash@example.com(0) "+
		"Cy(none)-cash@example.com(0) Cy(none)-800-555-0100(301)]")

	// A long chain is drawn in part, and goes on from its end.
	lines = nil
	for i := range 30 {
		const line = "chain%d; company=Firm %c%c; tax_id=84-39%05d; email=%d@example.org; email=%d@example.org"
		lines = append(lines, fmt.Sprintf(line, i, 'A'+i/5, 'K'+i%5, i*1237, i, i+1))
	}
	b.Load(lines...)
	start := dossier.Subject{Record: Ref("chain0")}
	part, err := b.Desk.Links(b.investigator(), start, nil)
	b.OK(err)
	end := part.Nodes[slices.IndexFunc(part.Nodes, func(n links.Node) bool { return n.More })]
	more, err := b.Desk.Links(b.investigator(), start, []string{end.ID})
	b.OK(err)
	b.Is("nodes gained by expanding", len(more.Nodes)-len(part.Nodes), 2)
}
