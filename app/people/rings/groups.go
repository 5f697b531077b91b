package rings

import (
	"cmp"
	"maps"
	"slices"

	"namesake/app/casework/queue"
	"namesake/matching/fraud"
	"namesake/matching/keys"
)

// tieGroup is the ties that are joined by their values and applications. It is a ring if it is large enough.
type tieGroup struct {
	// ties have each value once, and each member once, oldest first. None of them may be changed.
	ties []queue.Tie
	// cases are the ring's own, the one to work in first.
	cases []*queue.Case
}

// thing is what a tie joins: an application by its inquiry, or else a value.
type thing struct {
	inquiry string
	value   keys.Key
}

// joined is a union-find forest.
type joined map[thing]thing

func (j joined) root(t thing) thing {
	for {
		parent, isChild := j[t]
		if !isChild {
			return t
		}
		if grandparent, found := j[parent]; found {
			j[t] = grandparent
		}
		t = parent
	}
}

func (j joined) join(a, b thing) {
	if rootA, rootB := j.root(a), j.root(b); rootA != rootB {
		j[rootB] = rootA
	}
}

// thingsOf leaves out an impostor's account, which is a finding with no inquiry. Its record is found by the value.
func thingsOf(tie *queue.Tie) (things []thing) {
	if tie.Value != fraud.OneIdentity {
		things = append(things, thing{value: tie.Value})
	}
	for _, m := range tie.Members {
		if m.Inquiry != "" {
			things = append(things, thing{inquiry: m.Inquiry})
		}
	}
	return things
}

// groupsOf works out the groups from the ties of all cases.
func groupsOf(cases map[string]*queue.Case) []*tieGroup {
	forest := joined{}
	var tied []*queue.Case
	for _, c := range cases {
		for i := range c.Ties {
			things := thingsOf(&c.Ties[i])
			for _, other := range things {
				forest.join(things[0], other)
			}
		}
		if len(c.Ties) > 0 {
			tied = append(tied, c)
		}
	}
	byRoot := map[thing]*tieGroup{}
	for _, c := range tied {
		var g *tieGroup
		for i := range c.Ties {
			root := forest.root(thingsOf(&c.Ties[i])[0])
			if byRoot[root] == nil {
				byRoot[root] = new(tieGroup)
			}
			g = byRoot[root]
			g.ties = append(g.ties, c.Ties[i])
		}
		if c.IsRing {
			g.cases = append(g.cases, c)
		}
	}
	for _, g := range byRoot {
		g.ties = merged(g.ties)
		slices.SortFunc(g.cases, toWorkInFirst)
	}
	return slices.Collect(maps.Values(byRoot))
}

// merged returns one tie for each value. Those in one name become one too, if they have an application in common.
func merged(ties []queue.Tie) []queue.Tie {
	names := joined{}
	for i := range ties {
		if things := thingsOf(&ties[i]); ties[i].Value == fraud.OneIdentity {
			for _, other := range things {
				names.join(things[0], other)
			}
		}
	}
	places := map[thing]int{}
	var all []queue.Tie
	for i := range ties {
		key := names.root(thingsOf(&ties[i])[0])
		if _, found := places[key]; !found {
			places[key] = len(all)
			all = append(all, queue.Tie{Value: ties[i].Value})
		}
		tie := &all[places[key]]
		tie.Members = append(tie.Members, ties[i].Members...)
	}
	for i := range all {
		all[i].Members = distinct(all[i].Members)
	}
	slices.SortFunc(all, func(a, b queue.Tie) int {
		return cmp.Or(oldestFirst(a.Members[0], b.Members[0]), cmp.Compare(a.Value.Kind, b.Value.Kind),
			cmp.Compare(a.Value.A, b.Value.A))
	})
	return all
}

// distinct keeps one of each application, and of its copies the one that knows its case. It changes what it is given.
func distinct(members []queue.Member) []queue.Member {
	members = slices.DeleteFunc(members, func(m queue.Member) bool { return m.Inquiry == "" })
	slices.SortFunc(members, func(a, b queue.Member) int { return cmp.Or(oldestFirst(a, b), cmp.Compare(b.Case, a.Case)) })
	return slices.CompactFunc(members, func(a, b queue.Member) bool { return a.Inquiry == b.Inquiry })
}

func oldestFirst(a, b queue.Member) int {
	return cmp.Or(a.At.Compare(b.At), a.Checked.Compare(b.Checked), cmp.Compare(a.Inquiry, b.Inquiry))
}

func (g *tieGroup) members() []queue.Member {
	var all []queue.Member
	for _, tie := range g.ties {
		all = append(all, tie.Members...)
	}
	return distinct(all)
}

// toWorkInFirst puts first a case that someone has worked on, so that only untouched ones are merged away.
func toWorkInFirst(a, b *queue.Case) int {
	return cmp.Or(cmp.Compare(precedence(a), precedence(b)), a.At.Compare(b.At), cmp.Compare(a.ID, b.ID))
}

func precedence(c *queue.Case) int {
	switch {
	case c.IsUntouched():
		return 2
	case c.State == queue.Closed:
		return 1
	}
	return 0
}
