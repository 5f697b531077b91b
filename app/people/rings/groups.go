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

// forest is a union-find over ties, by their places in a list.
type forest []int

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(place int) int {
	for f[place] != place {
		f[place] = f[f[place]]
		place = f[place]
	}
	return place
}

// joinBy joins a tie to the first that had the same key.
func joinBy[Key comparable](f forest, first map[Key]int, key Key, place int) {
	if other, found := first[key]; found {
		f[f.root(place)] = f.root(other)
	} else {
		first[key] = place
	}
}

// groupsOf works out the groups from the ties of all cases. It also returns the rings' cases that corrections have
// outdated. A ring that someone has worked on keeps every application that they saw.
func groupsOf(now *queue.Snapshot) (_ []*tieGroup, outdated []*queue.Case) {
	var ties []*queue.Tie
	ringCases := map[int]*queue.Case{}
	for _, c := range now.Cases {
		standing := c.Ties
		switch corrected := now.Corrections.Touch(c); {
		case corrected && !c.IsRing:
			standing = now.Corrections.TiesOf(c)
		case corrected && c.IsUntouched():
			outdated = append(outdated, c)
			continue
		case c.IsRing && len(c.Ties) > 0:
			ringCases[len(ties)] = c
		}
		for i := range standing {
			ties = append(ties, &standing[i])
		}
	}
	inRing, alike := join(ties)
	groups, places := map[int]*tieGroup{}, map[int]int{}
	for i, tie := range ties {
		g := groups[inRing.root(i)]
		if g == nil {
			g = new(tieGroup)
			groups[inRing.root(i)] = g
		}
		place, found := places[alike.root(i)]
		if !found {
			place, places[alike.root(i)] = len(g.ties), len(g.ties)
			g.ties = append(g.ties, queue.Tie{Value: tie.Value})
		}
		g.ties[place].Members = append(g.ties[place].Members, tie.Members...)
		if c := ringCases[i]; c != nil {
			g.cases = append(g.cases, c)
		}
	}
	for _, g := range groups {
		g.putInOrder()
	}
	return slices.Collect(maps.Values(groups)), outdated
}

// join works out which ties are in one ring, and which are alike: they have one value, or are in one name and have an
// application in common.
func join(ties []*queue.Tie) (inRing, alike forest) {
	inRing, alike = newForest(len(ties)), newForest(len(ties))
	byValue, byInquiry, inOneName := map[keys.Key]int{}, make(map[string]int, len(ties)), map[string]int{}
	for i, tie := range ties {
		if tie.Value != fraud.OneIdentity {
			joinBy(inRing, byValue, tie.Value, i)
			joinBy(alike, byValue, tie.Value, i)
		}
		for _, m := range tie.Members {
			if m.Inquiry == "" { // An impostor's account has none, and is found by the value.
				continue
			}
			joinBy(inRing, byInquiry, m.Inquiry, i)
			if tie.Value == fraud.OneIdentity {
				joinBy(alike, inOneName, m.Inquiry, i)
			}
		}
	}
	return inRing, alike
}

func (g *tieGroup) putInOrder() {
	for i := range g.ties {
		g.ties[i].Members = distinct(g.ties[i].Members)
	}
	slices.SortFunc(g.ties, func(a, b queue.Tie) int {
		byValue := cmp.Or(cmp.Compare(a.Value.Kind, b.Value.Kind), cmp.Compare(a.Value.A, b.Value.A))
		return cmp.Or(oldestFirst(a.Members[0], b.Members[0]), byValue)
	})
	slices.SortFunc(g.cases, toWorkInFirst)
}

// distinct keeps one of each application, and of its copies the one that knows its case. It changes what it is given.
func distinct(members []queue.Member) []queue.Member {
	members = slices.DeleteFunc(members, func(m queue.Member) bool { return m.Inquiry == "" })
	slices.SortFunc(members, func(a, b queue.Member) int { return cmp.Or(oldestFirst(a, b), cmp.Compare(b.Case, a.Case)) })
	return slices.CompactFunc(members, func(a, b queue.Member) bool { return a.Inquiry == b.Inquiry })
}

func oldestFirst(a, b queue.Member) int {
	if byTime := a.At.Compare(b.At); byTime != 0 {
		return byTime
	}
	return cmp.Or(a.Checked.Compare(b.Checked), cmp.Compare(a.Inquiry, b.Inquiry))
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
