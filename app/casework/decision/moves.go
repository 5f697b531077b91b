package decision

import (
	"context"
	"slices"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Mapping returns the record that takes the place of another, if any does.
type Mapping = func(record.Ref) (record.Ref, bool)

// Move says that one record took the place of another.
type Move struct{ From, To record.Ref }

// Moves are those of the records that a decision or a case names, oldest first. They are kept beside the references
// and followed when read, since only what is on file tells whether a record left: undoing a merge leaves both.
type Moves []Move

// Add adds the moves of some records and of those that took their place, and reports whether any was new.
func (m *Moves) Add(refs []record.Ref, to Mapping) bool {
	before := len(*m)
	for _, from := range m.withDestinations(refs) {
		next, moved := to(from)
		if moved && next != from && !slices.Contains(*m, Move{from, next}) {
			*m = append(*m, Move{from, next})
		}
	}
	return len(*m) > before
}

func (m *Moves) withDestinations(refs []record.Ref) []record.Ref {
	refs = slices.Clone(refs)
	for _, move := range *m {
		refs = append(refs, move.To)
	}
	return refs
}

// Find returns the records on file that a reference stands for today, of which undoing a merge can leave several.
// It prefers those that fit, as a source's old name may have been given to another bank.
func (m *Moves) Find(
	ctx context.Context, s *store.Store, ref record.Ref, fits func(*record.Record) bool,
) ([]*record.Record, error) {
	onFile, err := m.read(ctx, s, []record.Ref{ref})
	return m.find(onFile, ref, fits), err
}

// read returns those that are on file of some records and of all that took their place.
func (m *Moves) read(ctx context.Context, s *store.Store, refs []record.Ref) (map[record.Ref]*record.Record, error) {
	records, err := s.Get(ctx, m.withDestinations(refs))
	onFile := map[record.Ref]*record.Record{}
	for _, r := range records {
		if r != nil {
			onFile[r.Ref()] = r
		}
	}
	return onFile, err
}

func (m *Moves) find(
	onFile map[record.Ref]*record.Record, ref record.Ref, fits func(*record.Record) bool,
) []*record.Record {
	if found := m.nearest(onFile, ref, fits); len(found) > 0 {
		return found
	}
	return m.nearest(onFile, ref, func(*record.Record) bool { return true })
}

// nearest follows a record's moves, each way as far as the first record on file that fits.
func (m *Moves) nearest(
	onFile map[record.Ref]*record.Record, ref record.Ref, fits func(*record.Record) bool,
) (found []*record.Record) {
	m.walk(ref, func(reached record.Ref) bool {
		r := onFile[reached]
		if r == nil || !fits(r) {
			return true
		}
		found = append(found, r)
		return false
	})
	return found
}

// walk visits a record and those that took its place, each once. It goes past one only if visit says so.
func (m *Moves) walk(ref record.Ref, visit func(record.Ref) (goOn bool)) (reached []record.Ref) {
	reached = []record.Ref{ref}
	for i := 0; i < len(reached); i++ {
		if !visit(reached[i]) {
			continue
		}
		for _, move := range *m {
			if move.From == reached[i] && !slices.Contains(reached, move.To) {
				reached = append(reached, move.To)
			}
		}
	}
	return reached
}

// everyRef returns each reference that a record has had.
func (m *Moves) everyRef(ref record.Ref) []record.Ref {
	return m.walk(ref, func(record.Ref) bool { return true })
}

// Stored returns the moves as a store keeps them.
func (m *Moves) Stored() []stored.RefMove {
	return stored.Each(*m, func(move Move) stored.RefMove {
		return stored.RefMove{From: stored.Ref(move.From), To: stored.Ref(move.To)}
	})
}

// ReadMoves is the reverse of Moves.Stored.
func ReadMoves(kept []stored.RefMove) Moves {
	return stored.Each(kept, func(move stored.RefMove) Move { return Move{record.Ref(move.From), record.Ref(move.To)} })
}
