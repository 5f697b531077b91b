package group

import (
	"slices"

	"namesake/matching/compare"
)

// fieldSet has a bit for each field.
type fieldSet uint16

func (s fieldSet) has(field compare.Field) bool { return s>>field&1 != 0 }

// standing is how a member's values stand among the other members'.
type standing struct {
	// vague values are stated more fully by another member, as J is beside Jordan.
	// Were they compared, Jordan would agree with his twin Jayden.
	vague fieldSet
	// repeated values are given by another member too, and contested ones differ from another's.
	repeated, contested fieldSet
}

// silent holds the fields in which a member does not speak for its group. A tax ID or birth date
// that one record gives against two others is most likely a spouse's, written by mistake.
func (g *group) silent(m *member) fieldSet {
	const outvotable = 1<<compare.TaxID | 1<<compare.BirthDate
	return m.vague | m.contested&^m.repeated&g.repeated&outvotable
}

// evidence compares two groups: in each field, the closest pair of their members stands.
func (p *pool) evidence(a, b *group) Evidence {
	var e Evidence
	for i := range a.members {
		for j := range b.members {
			one, other := &a.members[i], &b.members[j]
			c := p.pair(one.node, other.node)
			silent := a.silent(one) | b.silent(other)
			for field := range compare.Fields {
				if level := c[field].Level; !silent.has(field) && field.Outranks(level, e.Comparison[field].Level) {
					e.Comparison[field], e.Record[field] = c[field], other.node-1
					e.Comparison[field].Repeated = (one.repeated & other.repeated).has(field) && slipped(level)
				}
			}
		}
	}
	return e
}

// slipped reports whether, between one person's records, a level takes a mistake.
func slipped(level compare.Level) bool {
	return level.Differs() || level == compare.Similar || level == compare.Consecutive
}

// newGroup makes a group of members that were part of another.
func (p *pool) newGroup(members []member) *group {
	g := &group{members: members, lowest: len(p.nodes)}
	for i := range members {
		members[i].standing = standing{}
		g.lowest = min(g.lowest, members[i].node)
		g.repeated |= p.updateStanding(members[:i], members[i:i+1])
	}
	return g
}

// union is what two groups would be as one.
func (p *pool) union(a, b *group) *group {
	g := &group{
		members: slices.Concat(a.members, b.members),
		lowest:  min(a.lowest, b.lowest),
		sketch:  a.sketch.with(&b.sketch),
	}
	g.repeated = a.repeated | b.repeated | p.updateStanding(g.members[:len(a.members)], g.members[len(a.members):])
	return g
}

// updateStanding compares members who are new to each other, and returns the fields that they repeat.
func (p *pool) updateStanding(as, bs []member) (repeated fieldSet) {
	for i := range as {
		for j := range bs {
			low, high := &as[i], &bs[j]
			if low.node > high.node {
				low, high = high, low
			}
			c := p.pair(low.node, high.node)
			p.markVague(c, low, high)
			var same, differs fieldSet
			for _, field := range [...]compare.Field{compare.TaxID, compare.BirthDate, compare.FirstName} {
				if c[field].Level == compare.Same {
					same |= 1 << field
				} else if slipped(c[field].Level) {
					differs |= 1 << field
				}
			}
			repeated |= same
			low.repeated |= same
			high.repeated |= same
			low.contested |= differs
			high.contested |= differs
		}
	}
	return repeated
}

// markVague marks an initial or a nickname that stands beside the name that it is short for.
func (p *pool) markVague(c *compare.Comparison, low, high *member) {
	mark := func(field compare.Field, a, b string) {
		if len(a) < len(b) {
			low.vague |= 1 << field
		} else if len(b) < len(a) {
			high.vague |= 1 << field
		}
	}
	as, bs := p.nodes[low.node].Names, p.nodes[high.node].Names
	first := &c[compare.FirstName]
	if (first.Level == compare.Initial || first.Level == compare.Nickname) && !first.Swapped() {
		mark(compare.FirstName, as[first.A].Given, bs[first.B].Given)
	}
	if middle := &c[compare.MiddleName]; middle.Level == compare.Initial {
		mark(compare.MiddleName, as[middle.A].Middle[0], bs[middle.B].Middle[0])
	}
}
