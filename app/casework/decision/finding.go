package decision

import (
	"context"
	"slices"

	"namesake/matching/fraud"
	"namesake/store"
)

// FindingOf returns what a decision has found of an impostor, or nil if it has been undone or overruled.
// One that has lapsed still counts, since the impostor's contacts are his whatever becomes of the victim's record.
func FindingOf(ctx context.Context, s *store.Store, id string) (*fraud.Finding, error) {
	d, err := readDocket(ctx, s, docketOf(id))
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(d.Decisions, func(f filed) bool { return f.ID == id && f.State != Undone })
	if i < 0 {
		return nil, nil
	}
	made := &d.Decisions[i]
	overrules := func(later filed) bool {
		return later.State == Standing && later.Ruling != made.Ruling && later.overlaps(&made.Matter)
	}
	if slices.ContainsFunc(d.Decisions[i+1:], overrules) {
		return nil, nil
	}
	return made.Finding, nil
}
