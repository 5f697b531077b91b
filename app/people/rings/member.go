package rings

import (
	"slices"

	"namesake/app/casework/queue"
)

// keptTo returns the groups that a bank's own applications make by themselves, with no ring's case. It is the view
// itself if no bank is named.
func (v *view) keptTo(bank string) *view {
	if bank == "" {
		return v
	}
	own := &queue.Snapshot{Cases: map[string]*queue.Case{}, Corrections: v.Corrections}
	for id, c := range v.Cases {
		if c.Bank == bank && !c.IsRing {
			kept := *c
			kept.Ties = ownTies(c.Ties, bank)
			own.Cases[id] = &kept
		}
	}
	return viewOf(own)
}

// ownTies drops a tie that only another bank's applications make.
func ownTies(ties []queue.Tie, bank string) (own []queue.Tie) {
	for _, tie := range ties {
		members := slices.DeleteFunc(slices.Clone(tie.Members), func(m queue.Member) bool { return m.Bank != bank })
		if len(members) > 1 || len(members) == len(tie.Members) {
			own = append(own, queue.Tie{Value: tie.Value, Members: members})
		}
	}
	return own
}
