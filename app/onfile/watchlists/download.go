package watchlists

import (
	"context"
	"errors"
	"fmt"

	"namesake/app/logs/audit"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/store"
)

// mostLostPercent is how much of a list a download may drop unasked. Lists seldom lose more between two editions.
const mostLostPercent = 2

// ErrShrunk is the kind of every ShrinkError.
var ErrShrunk = errors.New("the download has shrunk")

// ShrinkError refuses a download that has too few entries to be taken on trust.
type ShrinkError struct {
	Name     string
	From, To int
}

func (e *ShrinkError) Error() string {
	return fmt.Sprintf("%s would shrink from %s entries to %s; if that is right, add --accept-shrink",
		e.Name, words.Number(e.From), words.Number(e.To))
}

func (e *ShrinkError) Unwrap() error { return ErrShrunk }

// Download is an edition that nobody has looked at, so it is held to more than one that is loaded by hand.
type Download struct {
	Edition
	// From is as much of its URL as may be shown.
	From string
	// Before is the store's Snapshot from before the download began.
	Before Snapshot
	// Accepted, unless it is 0, is a size to which an operator lets the list shrink.
	Accepted int
}

// Snapshot is the editions that were in force at one moment.
type Snapshot struct{ lines []*line }

// TakeSnapshot returns the editions in force. A damaged catalog has none, since loading again is the repair.
func TakeSnapshot(ctx context.Context, s *store.Store) (Snapshot, error) {
	held, err := readCatalog(ctx, s)
	if errors.Is(err, store.ErrDamaged) {
		return Snapshot{}, nil
	}
	return Snapshot{held.lines}, err
}

// Has reports whether a list was in force.
func (s Snapshot) Has(name string) bool { return placeOf(name, s.lines) >= 0 }

// holdsSame reports whether a list had the same edition as it has among some lines, or is in neither.
func (s Snapshot) holdsSame(name string, lines []*line) bool {
	then, now := placeOf(name, s.lines), placeOf(name, lines)
	if then < 0 || now < 0 {
		return then < 0 && now < 0
	}
	return s.lines[then].Digest == lines[now].Digest && s.lines[then].Edition == lines[now].Edition
}

var errUnchanged = errors.New("the edition is in force already")

// PutDownload puts a download in force, unless its entries and date already are. It returns the edition in force.
func PutDownload(ctx context.Context, s *store.Store, d *Download) (inForce answer.Watchlist, isNew bool, _ error) {
	next, err := d.prepare()
	if err != nil {
		return inForce, false, err
	}
	inForce = next.list.Describe()
	event := audit.Event{Action: audit.Load, Detail: fmt.Sprintf("Loaded watchlist %s from %s", inForce, d.From)}
	if d.Accepted > 0 {
		event.Detail += ", accepting a shrink to " + words.Count(len(d.Entries), "entry")
	}
	err = update(ctx, s, event, func(held []*line) ([]*line, error) {
		place := placeOf(d.Name, held)
		switch {
		case place >= 0 && held[place].isSameAs(ctx, s, next):
			inForce = answer.Watchlist(held[place].Edition)
			return nil, errUnchanged
		case !d.Before.holdsSame(d.Name, held):
			return nil, fmt.Errorf("%s was replaced or removed during the download", d.Name)
		case place < 0:
			return append(held, next), nil
		}
		old := held[place]
		held[place] = next
		return held, d.check(ctx, s, old, next)
	})
	if errors.Is(err, errUnchanged) {
		return inForce, false, nil
	}
	return inForce, err == nil, err
}

// isSameAs reports whether another edition would add nothing. It would if this one is damaged.
func (l *line) isSameAs(ctx context.Context, s *store.Store, next *line) bool {
	hasOtherDate := next.Edition.Date != "" && next.Edition.Date != l.Edition.Date
	return l.Digest == next.Digest && !hasOtherDate && l.read(ctx, s) == nil
}

func (d *Download) check(ctx context.Context, s *store.Store, old, next *line) error {
	if d.Date != "" && d.Date < old.Edition.Date {
		return fmt.Errorf("the download is of %s, and so is older than %s; to go back to it, load it from a file",
			next.list.Describe().Day(), answer.Watchlist(old.Edition))
	}
	if err := d.checkSameList(ctx, s, old, next); err != nil {
		return err
	}
	expected := old.Edition.Entries
	if d.Accepted > 0 {
		expected = min(expected, d.Accepted)
	}
	if lost := expected - len(d.Entries); lost > max(1, expected*mostLostPercent/100) {
		return &ShrinkError{Name: old.Edition.Name, From: old.Edition.Entries, To: len(d.Entries)}
	}
	if old.Edition.Entries < longWatchlist {
		return nil
	}
	alike, err := areAlike(ctx, s, old, next)
	if err == nil && !alike {
		return fmt.Errorf("most of the download's entries are not on %s, as if it were another list; "+
			"if it is right, remove the old list first", old.Edition.Name)
	}
	return err
}
