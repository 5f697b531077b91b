// Package loads is the history of what was done to the records in bulk, and what it takes to undo each load.
//
// A load is one value. The records that it wrote are listed in parts, which are values too, and what each of them
// was before is a version, which is a note. All of that is stored before the records are written.
package loads

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/caller"
	"namesake/matching/words"
	"namesake/store/stored"
)

// ErrUnknown says that no load has an ID.
var ErrUnknown = errors.New("there is no such load")

// UndoDays is how long a load can be undone, and so how long replaced values are kept.
const UndoDays = 35

// Kind says what was done.
type Kind string

// The kinds of load.
const (
	OfRows  Kind = "load"
	Rename  Kind = "rename"
	Merge   Kind = "merge"
	Removal Kind = "removal"
)

// State says how far a load has come.
type State string

// The states. A load that is Unfinished or Undoing is still running, or was cut short.
const (
	Unfinished State = "unfinished"
	Finished   State = "finished"
	Undoing    State = "undoing"
	Undone     State = "undone"
)

// Counts say what became of some records.
type Counts struct {
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Removed   int `json:"removed"`
}

// Add counts in some more.
func (c *Counts) Add(more Counts) {
	c.Added += more.Added
	c.Changed += more.Changed
	c.Unchanged += more.Unchanged
	c.Removed += more.Removed
}

// String gives the four counts in words.
func (c Counts) String() string {
	return words.List([]string{
		words.Number(c.Added) + " added", words.Number(c.Changed) + " changed",
		words.Number(c.Unchanged) + " unchanged", words.Number(c.Removed) + " removed",
	})
}

// SourceCounts are the counts of one source.
type SourceCounts struct {
	Source string `json:"source"`
	Counts
}

// Load is a line of the history.
type Load struct {
	ID string `json:"load_id"`
	// Source names all of Sources, with commas between.
	Source string `json:"source"`
	Counts
	Sources []SourceCounts `json:"sources"`
	Kind    Kind           `json:"kind"`
	State   State          `json:"state"`
	At      time.Time      `json:"at"`
	caller.Caller
	// Files is empty for records that were sent to the service as objects.
	Files []string `json:"files,omitempty"`
	Full  bool     `json:"full,omitempty"`
	// UndoUntil is zero once the load can't be undone.
	UndoUntil time.Time `json:"undo_until,omitzero"`
	UndoneBy  string    `json:"undone_by,omitempty"`
	UndoneAt  time.Time `json:"undone_at,omitzero"`
}

// Describe returns a load as users see it.
func Describe(id string, kept *stored.Load) Load {
	load := Load{
		ID: id, Sources: []SourceCounts{}, Kind: Kind(kept.Kind), State: State(kept.State), At: kept.At.Read(),
		Caller: caller.Caller(kept.Caller), Files: kept.Files, Full: kept.Full,
		UndoneBy: kept.UndoneBy, UndoneAt: kept.UndoneAt.Read(),
	}
	var names []string
	for i := range kept.Sources {
		s := &kept.Sources[i]
		counts := Counts{Added: s.Added, Changed: s.Changed, Unchanged: s.Unchanged, Removed: s.Removed}
		load.Sources = append(load.Sources, SourceCounts{s.Before.Name, counts})
		load.Add(counts)
		names = append(names, s.Before.Name)
	}
	slices.SortFunc(load.Sources, func(a, b SourceCounts) int { return cmp.Compare(a.Source, b.Source) })
	slices.Sort(names)
	load.Source = strings.Join(names, ", ")
	if until := undoUntil(kept); load.State != Undone && time.Now().Before(until) {
		load.UndoUntil = until
	}
	return load
}

func undoUntil(kept *stored.Load) time.Time { return kept.At.Read().AddDate(0, 0, UndoDays) }

// What says in a few words what was loaded or done.
func (l *Load) What() string {
	what := strings.Join(l.Files, ", ")
	switch {
	case l.Kind != OfRows:
		return what
	case len(l.Files) == 0:
		what = "records sent by a program"
	}
	if l.Full {
		return what + " (full)"
	}
	return what
}

// Count adds to what a load has done to a source, which it remembers as it was when the load first touched it.
func Count(kept *stored.Load, source *stored.Source, counts Counts) {
	place := slices.IndexFunc(kept.Sources, func(s stored.LoadedSource) bool { return s.Before.Name == source.Name })
	if place < 0 {
		place = len(kept.Sources)
		kept.Sources = append(kept.Sources, stored.LoadedSource{Before: *source})
	}
	s := &kept.Sources[place]
	s.Added += counts.Added
	s.Changed += counts.Changed
	s.Unchanged += counts.Unchanged
	s.Removed += counts.Removed
}
