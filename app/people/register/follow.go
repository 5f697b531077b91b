package register

import (
	"context"
	"slices"

	"namesake/app/casework/decision"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Follow keeps people's IDs when records take the place of theirs, as they do when a source is renamed.
// It is safe to repeat.
func Follow(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) error {
	return decision.UntilNoConflict(func() error {
		e, err := readEdition(ctx, s)
		if err != nil || e.version == store.Absent {
			return err
		}
		moved, err := e.follow(ctx, to)
		if err != nil || !moved {
			return err
		}
		return e.save(ctx, nil)
	})
}

func (e *Edition) follow(ctx context.Context, to func(record.Ref) (record.Ref, bool)) (moved bool, _ error) {
	moves := func(ref stored.Ref) bool {
		_, moves := to(record.Ref(ref))
		return moves
	}
	for place := range e.people.list {
		moving := map[ID]*stored.Person{}
		err := e.people.visitPart(ctx, place, func(id ID, kept *stored.Person) {
			if slices.ContainsFunc(kept.Records, moves) {
				moving[id] = kept
			}
		})
		if err != nil {
			return false, err
		}
		for id, kept := range moving {
			if err := e.followPerson(ctx, id, kept, to); err != nil {
				return false, err
			}
			moved = true
		}
	}
	return moved, nil
}

func (e *Edition) followPerson(
	ctx context.Context, id ID, kept *stored.Person, to func(record.Ref) (record.Ref, bool),
) error {
	for i, old := range stored.ReadRefs(kept.Records) {
		ref, moves := to(old)
		if !moves {
			continue
		}
		if kept.MergedInto == 0 {
			free, err := e.moveHolder(ctx, id, old, ref)
			if err != nil {
				return err
			}
			moves = free
		}
		if moves {
			kept.Records[i] = stored.Ref(ref)
		}
	}
	return e.people.set(ctx, id, kept)
}

// moveHolder does nothing where the new record has a person already, who is then merged with this one if they match.
func (e *Edition) moveHolder(ctx context.Context, id ID, old, ref record.Ref) (moved bool, _ error) {
	holder, err := e.holders.get(ctx, e.numberOf(ref))
	if err != nil || holder != 0 {
		return false, err
	}
	if err := e.holders.set(ctx, e.numberOf(old), 0); err != nil {
		return false, err
	}
	return true, e.holders.set(ctx, e.numberOf(ref), id)
}
