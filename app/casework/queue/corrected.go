package queue

import (
	"context"
	"slices"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/logs/notice"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/store"
)

// IsWithdrawn reports whether the case was closed by no investigator, because what opened it turned out not to hold.
func (c *Case) IsWithdrawn() bool { return c.Outcome == answer.Withdrawn }

// WithdrawMistake returns the write that closes the case of a check that has been corrected.
func (c *Case) WithdrawMistake(ctx context.Context, by, correctionID string) (store.Swap, error) {
	c.State, c.Outcome = Closed, answer.Withdrawn
	c.tell(notice.CaseClosed)
	note := by + " corrected the check. The new one is " + correctionID + "."
	return c.swapAfter(ctx, Event{Action: Corrected, Note: note})
}

// Dissolve returns the write that removes the case of a ring which a correction has changed.
// If what is left is still a ring, it then gets a new one.
func (c *Case) Dissolve(ctx context.Context) (store.Swap, error) {
	return withEvent(ctx, c.Removal(), audit.Event{
		Caller: caller.Product, Action: audit.Case, Subject: c.Inquiry,
		Detail: "Removed, since one of its checks was corrected (" + c.Name + ")",
	})
}

// Corrections are those that have been made, by their mistakes' IDs.
type Corrections map[string]*inquiry.Correction

func (all Corrections) add(c *inquiry.Correction) {
	if c.Inquiry == "" {
		delete(all, c.Mistake)
	} else {
		all[c.Mistake] = c
	}
}

// Touch reports whether any application in a case's ties has been corrected.
func (all Corrections) Touch(c *Case) bool {
	isCorrected := func(m Member) bool { return all[m.Inquiry] != nil }
	return slices.ContainsFunc(c.Ties, func(t Tie) bool { return slices.ContainsFunc(t.Members, isCorrected) })
}

// TiesOf returns a case's ties as they stand. A correction takes its mistake's place if it still gives the value.
// If not, the mistake is left out, and so is a tie that only the mistake's own case had found.
func (all Corrections) TiesOf(c *Case) (ties []Tie) {
	for _, tie := range c.Ties {
		var members []Member
		for _, m := range tie.Members {
			if latest, stays := all.follow(m, tie.Value); stays {
				members = append(members, latest)
			}
		}
		if whole := len(members) == len(tie.Members); whole || len(members) > 1 && !c.IsWithdrawn() {
			ties = append(ties, Tie{tie.Value, members})
		}
	}
	return ties
}

func (all Corrections) follow(m Member, value keys.Key) (_ Member, stays bool) {
	isWithdrawn := func(retracted keys.Key) bool {
		return retracted == value || value == fraud.OneIdentity && retracted.Kind.IsIDNumber()
	}
	for c := all[m.Inquiry]; c != nil; c = all[m.Inquiry] {
		if slices.ContainsFunc(c.Retracted, isWithdrawn) {
			return m, false
		}
		m.Inquiry, m.Name, m.Case = c.Inquiry, c.Name, c.Case
	}
	return m, true
}
