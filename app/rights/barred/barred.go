// Package barred keeps records off file, whatever is loaded: those deleted in a dispute, and those blocked after
// an identity theft. It also keeps a corrected record from going back to the value that was disputed.
//
// Place and lift a bar with onfile.Records.Bar and Unbar, which also change the records. Checks never read the bars:
// a record that is barred is deleted, and one that will be is stored to expire at that moment.
package barred

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const (
	space = "bar/"
	// editionName is a value that changes whenever any bar does.
	editionName = "bars/edition"
)

// Why is the cause of a bar.
type Why string

// The causes.
const (
	// Disputed records were deleted in a dispute, or will be unless they are verified.
	Disputed Why = "disputed"
	// Corrected records stay on file, and only their disputed values are barred.
	Corrected Why = "corrected"
	// Blocked records come from an identity theft.
	Blocked Why = "blocked"
)

// Bar keeps one account of one person at one bank off file, under any record ID.
type Bar struct {
	// ID is that of the dispute or the block.
	ID  string
	Why Why
	// Record is the record as it was. It is what lifting the bar puts back.
	Record record.Record
	// From is when the record stops counting. The zero time means at once.
	From time.Time
	// Columns are those in which a Corrected record may not have the values of Record again.
	Columns []string

	home      Home
	recordIDs []string
}

// IsOut reports whether the bar's record counts for nobody at some time.
func (b *Bar) IsOut(now time.Time) bool { return b.Why != Corrected && !now.Before(b.From) }

// Ref names the record under its source's present name.
func (b *Bar) Ref() record.Ref { return record.Ref{Source: b.home.Source, ID: b.Record.ID} }

// Refs returns every name that the record may be stored under.
func (b *Bar) Refs() (refs []record.Ref) {
	for _, source := range b.home.names() {
		for _, id := range b.recordIDs {
			refs = append(refs, record.Ref{Source: source, ID: id})
		}
	}
	return refs
}

// Explain says why a row was held back, in words that its bank may read.
func (b *Bar) Explain() string {
	switch b.Why {
	case Blocked:
		return "held back, since this account is blocked after a report of identity theft"
	case Corrected:
		return "held back, since it has a value that was corrected in dispute " + b.ID +
			"; send the corrected value, or certify the old one with `namesake disputes reinsert`"
	}
	return "held back, since this account was deleted in dispute " + b.ID +
		"; it returns only if the bank certifies it with `namesake disputes reinsert`"
}

// Get returns a bar, or nil if there is none with the ID.
func Get(ctx context.Context, s *store.Store, id string) (*Bar, error) {
	kept, version, err := store.Read[stored.Bar](ctx, s, space+id)
	if err != nil || version == store.Absent {
		return nil, err
	}
	return read(&kept), nil
}

// All yields every bar.
func All(ctx context.Context, s *store.Store) iter.Seq2[*Bar, error] {
	return store.Converted(store.ReadAll[stored.Bar](ctx, s, space), func(kept stored.Bar) (*Bar, error) {
		return read(&kept), nil
	})
}

// Endings says when each record whose bar is yet to begin stops counting.
func Endings(ctx context.Context, s *store.Store) (map[record.Ref]time.Time, error) {
	endings := map[record.Ref]time.Time{}
	for bar, err := range All(ctx, s) {
		if err != nil {
			return nil, err
		}
		for _, ref := range bar.Refs() {
			if earlier, has := endings[ref]; bar.From.After(time.Now()) && (!has || bar.From.Before(earlier)) {
				endings[ref] = bar.From
			}
		}
	}
	return endings, nil
}

// Save stores a bar, and returns it with the names that any earlier one with its ID had gathered.
func Save(ctx context.Context, s *store.Store, bar *Bar) (*Bar, error) {
	var saved *Bar
	err := change(ctx, s, bar.ID, func(kept *stored.Bar) bool {
		if kept.ID == "" {
			kept.Home.Source = bar.Record.Source
		}
		kept.ID, kept.Why, kept.Record = bar.ID, string(bar.Why), stored.RecordOf(&bar.Record)
		kept.From, kept.Columns = stored.TimeOf(bar.From), bar.Columns
		addRecordID(kept, bar.Record.ID)
		saved = read(kept)
		return true
	})
	return saved, err
}

// NoteRecordID remembers that a bar's account is also on file under another ID.
func NoteRecordID(ctx context.Context, s *store.Store, bar *Bar, recordID string) error {
	if slices.Contains(bar.recordIDs, recordID) {
		return nil
	}
	return change(ctx, s, bar.ID, func(kept *stored.Bar) bool { return kept.ID != "" && addRecordID(kept, recordID) })
}

func addRecordID(kept *stored.Bar, id string) (isNew bool) {
	isNew = !slices.Contains(kept.RecordIDs, id)
	if isNew {
		kept.RecordIDs = append(kept.RecordIDs, id)
	}
	return isNew
}

// Removal returns the swaps that remove a bar, and leave its record as it is.
func Removal(id string) []store.Swap {
	return []store.Swap{{Name: space + id, Old: store.AnyVersion}, newEdition()}
}

// Follow makes the bars hold under the name that their source is given.
func Follow(ctx context.Context, s *store.Store, move Move) error {
	var ids []string
	for bar, err := range All(ctx, s) {
		if err != nil {
			return err
		}
		if bar.home.Follow(move) {
			ids = append(ids, bar.ID)
		}
	}
	for _, id := range ids {
		err := change(ctx, s, id, func(kept *stored.Bar) bool { return (*Home)(&kept.Home).Follow(move) })
		if err != nil {
			return err
		}
	}
	return nil
}

// change stores what edit makes of a bar, if it reports that it changed anything.
func change(ctx context.Context, s *store.Store, id string, edit func(*stored.Bar) bool) error {
	for {
		kept, version, err := store.Read[stored.Bar](ctx, s, space+id)
		if err != nil || !edit(&kept) {
			return err
		}
		_, err = s.Swap(ctx, space+id, version, stored.Encode(&kept))
		if errors.Is(err, store.ErrConflict) {
			continue
		}
		if err != nil {
			return err
		}
		// It changes last, so that nobody holds the earlier bar under the new edition.
		_, err = s.Commit(context.WithoutCancel(ctx), store.Write{Swaps: []store.Swap{newEdition()}})
		return err
	}
}

func newEdition() store.Swap {
	return store.Swap{Name: editionName, Old: store.AnyVersion, Body: stored.Encode(stored.Mark{})}
}

func read(kept *stored.Bar) *Bar {
	return &Bar{
		ID: kept.ID, Why: Why(kept.Why), Record: kept.Record.Read(), From: kept.From.Read(), Columns: kept.Columns,
		home: Home(kept.Home), recordIDs: kept.RecordIDs,
	}
}
