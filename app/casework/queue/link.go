package queue

import (
	"context"
	"errors"
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
)

const mostLinks = 100

// isLinkedTo passes over a link that the caller is not shown.
func (c *Case) isLinkedTo(ctx context.Context, id string) bool {
	seesAll := access.From(ctx).SeesAll()
	return slices.ContainsFunc(c.Links, func(l Link) bool { return l.Case == id && (l.ByMember || seesAll) })
}

// changeLink links or unlinks two cases, first at this end. Doing it again finishes what a kill left half done.
func (c *Case) changeLink(ctx context.Context, s *store.Store, who caller.Caller, change *Change) error {
	other, err := GetOwn(ctx, s, change.Other)
	if err != nil {
		return err
	}
	linking := change.Action == AddLink
	switch {
	case other.ID == c.ID:
		return Refuse("a case cannot be linked to itself")
	case linking && c.isLinkedTo(ctx, other.ID) && other.isLinkedTo(ctx, c.ID):
		return Refuse("those cases are linked already")
	case !linking && !c.isLinkedTo(ctx, other.ID) && !other.isLinkedTo(ctx, c.ID):
		return Refuse("those cases are not linked")
	case linking && max(len(c.Links), len(other.Links)) >= mostLinks:
		return Refuse("a case may have %d links at most", mostLinks)
	}
	if err := c.changeOwnEnd(ctx, s, who, change, other); err != nil {
		return err
	}
	return decision.UntilNoConflict(func() error {
		other, err := Get(ctx, s, change.Other)
		if errors.Is(err, ErrUnknown) {
			return nil
		}
		if err != nil {
			return err
		}
		return other.changeOwnEnd(ctx, s, who, change, c)
	})
}

func (c *Case) changeOwnEnd(ctx context.Context, s *store.Store, who caller.Caller, change *Change, other *Case) error {
	linking := change.Action == AddLink
	if linking == c.isLinkedTo(ctx, other.ID) {
		return nil
	}
	c.Links = slices.DeleteFunc(c.Links, func(l Link) bool { return l.Case == other.ID })
	isMember := !access.From(ctx).SeesAll()
	// A member who takes away their own link leaves the staff's, which they are not shown.
	if linking || isMember && c.wasLinkedByStaff(other.ID) {
		c.Links = append(c.Links, Link{Case: other.ID, Name: other.Name, Bank: other.Bank, ByMember: linking && isMember})
	}
	return c.record(ctx, s, who, Event{Action: change.Action, Other: other.ID, Note: change.Note})
}

func (c *Case) wasLinkedByStaff(id string) (linked bool) {
	for _, e := range c.History {
		byStaff := !e.ByMember && !e.isProducts()
		if e.Other == id && byStaff && (e.Action == AddLink || e.Action == RemoveLink) {
			linked = e.Action == AddLink
		}
	}
	return linked
}

// LinkedCases returns the IDs of the cases that this one is linked to.
func (c *Case) LinkedCases() (ids []string) {
	for _, link := range c.Links {
		ids = append(ids, link.Case)
	}
	return ids
}
