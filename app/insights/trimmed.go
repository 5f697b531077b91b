package insights

import (
	"context"

	"namesake/store"
)

// logStart says what retention has taken from the start of the inquiry log, where it leaves the watchlist hits.
type logStart struct {
	store.Trimmed
	// oldest is store.End for an empty log. Release 0.1.0 left no other sign of what it had removed.
	oldest store.Cursor
}

func startOf(ctx context.Context, s *store.Store) (logStart, error) {
	trimmed, err := s.Trimmed(ctx, store.Inquiries)
	if err != nil {
		return logStart{}, err
	}
	for entry, err := range s.Entries(ctx, store.Inquiries, store.Cursor{}) {
		return logStart{trimmed, entry.Cursor()}, err
	}
	return logStart{trimmed, store.End}, nil
}

// touches reports whether a block that begins at a cursor may hold an inquiry that has been removed.
func (s logStart) touches(first store.Cursor) bool {
	return first.Compare(s.Through) <= 0 || first.Compare(s.oldest) < 0
}

// ForgetTrimmed removes the kept blocks that hold a row, with its officer and state, of an inquiry that is gone.
// Rollups stay, since they hold only the counts of a branch.
func ForgetTrimmed(ctx context.Context, s *store.Store) error {
	start, err := startOf(ctx, s)
	if err != nil {
		return err
	}
	for kept, err := range keptBlocks(ctx, s) {
		if err != nil || !start.touches(store.Cursor(kept.First)) {
			return err
		}
		if _, err := s.Swap(ctx, blockSpace+store.Cursor(kept.After).String(), store.AnyVersion, nil); err != nil {
			return err
		}
	}
	return nil
}
