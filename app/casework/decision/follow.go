package decision

import (
	"context"

	"namesake/store"
	"namesake/store/parallel"
)

// DocketsToFollow returns the names of the dockets that Follow would change.
func DocketsToFollow(ctx context.Context, s *store.Store, to Mapping) (names []string, _ error) {
	for d, err := range allDockets(ctx, s) {
		if err != nil {
			return nil, err
		}
		if d.addMoves(to) {
			names = append(names, d.name)
		}
	}
	return names, nil
}

// Follow makes the decisions in some dockets hold for the records that take the place of theirs. The caller audits it.
func Follow(ctx context.Context, s *store.Store, names []string, to Mapping) error {
	return parallel.AtOnce(ctx, atOnce, len(names), func(ctx context.Context, i int) error {
		return UntilNoConflict(func() error { return followDocket(ctx, s, names[i], to) })
	})
}

func followDocket(ctx context.Context, s *store.Store, name string, to Mapping) error {
	d, err := readDocket(ctx, s, name)
	if err != nil || !d.addMoves(to) {
		return err
	}
	if err := d.makeFindable(ctx, s); err != nil {
		return err
	}
	_, err = s.Swap(ctx, d.name, d.version, d.encode())
	return err
}

// addMoves reports whether any move was new.
func (d *docket) addMoves(to Mapping) (added bool) {
	for i := range d.Decisions {
		f := &d.Decisions[i]
		isNew := f.Moves.Add(f.refs(), to)
		added = added || isNew
	}
	return added
}
