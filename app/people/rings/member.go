package rings

import (
	"slices"
	"time"

	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/keys"
)

// OwnBankOnly tells a member's investigator what their rings leave out.
const OwnBankOnly = "Only your bank's applications and customers are shown. Work each one in its own case."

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
			if len(c.Ties) > 0 {
				kept = c.ShownToBank()
				kept.Ties = ownTies(c.Ties, bank)
			}
			own.Cases[id] = &kept
		}
	}
	kept := viewOf(own)
	kept.isMembers = true
	return kept
}

// ringOf describes one of the view's groups. A member's ring has no case, so it stands as its applications' do.
func (v *view) ringOf(g *tieGroup, until time.Time) (*Ring, []keys.Key) {
	r, values := ringOf(g, v.Cases, until)
	if r == nil || !v.isMembers || r.Case != "" {
		return r, values
	}
	r.ID = r.Applications[0].Inquiry
	for _, a := range r.Applications {
		if a.Case != "" && a.Outcome == "" {
			r.State, r.Outcome = queue.Open, ""
			break
		}
		if a.Outcome != "" && (r.Outcome == "" || r.Outcome == answer.Cleared || a.Outcome == answer.Confirmed) {
			r.State, r.Outcome = queue.Closed, a.Outcome
		}
	}
	return r, values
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
