package store

import (
	"context"
	"iter"
	"time"

	"namesake/store/stored"
)

// Backend keeps sealed bytes. Package storetest holds every back end to these comments.
//
// A back end is safe for concurrent use. A write that returns nil is durable, and every later read sees
// it. A failure is always an error, never an empty result.
// Neither side changes bytes that it has handed to the other.
type Backend interface {
	// Put writes items with distinct keys to the Records shelf, and reports them in its change log.
	// Unless overwrite is set it leaves in place the tombstones that never expire, and counts the items held back.
	// It may skip an item whose sealed bytes it already holds.
	Put(ctx context.Context, items []Item, overwrite bool) (heldBack int, err error)
	// Get returns the item under each key, in order, with no Sealed bytes where there is none.
	// It may return an item that has expired.
	Get(ctx context.Context, shelf Shelf, keys []Key) ([]Item, error)
	// Scan yields every item that Get would return, in batches and in no particular order.
	Scan(ctx context.Context, shelf Shelf) iter.Seq2[[]Item, error]
	// View opens one look at a shelf.
	View(ctx context.Context, shelf Shelf) (View, error)
	// Count is the number of records that are neither deleted nor expired.
	Count(ctx context.Context) (int, error)
	// Verify compares the terms of both shelves with those that termsOf gives, and with repair makes them
	// agree and removes what is unreadable. termsOf may be called from several goroutines.
	Verify(ctx context.Context, termsOf TermsOf, repair bool) (Report, error)
	// Sweep removes the items that had expired ExpiredGrace before a time.
	Sweep(ctx context.Context, now time.Time) error

	// Commit writes a batch, and reports its notes and swaps in their change logs.
	// It gives each entry the time of recording, unless the entry has one.
	// A swap's own entries are logged if it is made, and only then.
	Commit(ctx context.Context, batch Batch) (Receipt, error)
	// Read yields the entries after a cursor, oldest first, or backward those before it, newest first.
	Read(ctx context.Context, log Log, from Cursor, backward bool) iter.Seq2[LogEntry, error]
	// Entry returns the entry with an ID, or nil.
	Entry(ctx context.Context, log Log, id ID) (*LogEntry, error)
	// Trim removes the entries in some spans.
	Trim(ctx context.Context, log Log, spans ...Span) error
	// Now returns a cursor such that every entry before it has settled.
	Now(ctx context.Context) (Cursor, error)

	// Value returns a named value, with the version Absent if there is none.
	Value(ctx context.Context, name string) (Value, error)
	// Version is Value without the cost of the body.
	Version(ctx context.Context, name string) (Version, error)
	// Values yields the values whose names start with prefix, in the order of their names.
	// The prefix holds at least the names' first part and its slash.
	Values(ctx context.Context, prefix string) iter.Seq2[Value, error]
	// Spaces lists the first parts of the names in use, each with its slash.
	Spaces(ctx context.Context) ([]string, error)

	Close() error
}

// View is one look at a shelf. It serves one goroutine, and sees at least what was written before it opened.
type View interface {
	// Find returns, for each term in order, the handles of up to limit items that have not expired,
	// and whether there are more.
	Find(ctx context.Context, terms []Term, limit int) ([]Posting, error)
	// HasStalePostings says that Find may return an item that is gone, or that no longer has the term.
	HasStalePostings() bool
	// Items is Backend.Get by handle. The sealed bytes are valid until Close.
	Items(ctx context.Context, handles []Handle) ([]Item, error)
	// Size is roughly the number of records.
	Size() int
	Close() error
}

// Shelf is a set of items with its own terms, so that frequent small writes never slow record searches.
type Shelf uint8

// The shelves.
const (
	Records Shelf = iota
	Notes
)

// Shelves lists every shelf.
var Shelves = []Shelf{Records, Notes}

// Changes names the log whose entries hold the keys written to the shelf, as the function Changes packs them.
func (s Shelf) Changes() Log { return [...]Log{Records: "changed-records", Notes: "changed-notes"}[s] }

// ValueChanges is the log whose entries hold the names of the values swapped, packed by PackNames.
const ValueChanges Log = "changed-values"

// Key identifies an item. It is a keyed hash, so its bits are evenly spread.
type Key [16]byte

// KeysOf converts the handles of a view whose handles are keys.
func KeysOf(handles []Handle) []Key {
	keys := make([]Key, len(handles))
	for i, handle := range handles {
		keys[i] = Key(handle)
	}
	return keys
}

// Term is the keyed hash of a search key, in the low TermBits bits.
type Term uint64

// TermBits is wide enough that among three billion terms, one look-up in 100,000 meets a stranger,
// who is then compared and dismissed like any other candidate.
const TermBits = 8 * stored.TermBytes

// ExpiredGrace is how long an expired item may stay readable by key, so that the change feed can name it.
const ExpiredGrace = ChangeRetention

// Item is a sealed record or note. Writing one with no Sealed bytes removes what was there.
type Item struct {
	Key    Key
	Sealed []byte
	// Terms are distinct. They are written, but not read back.
	Terms []Term
	// Expires is the Unix time from which the item no longer counts, or zero for never.
	Expires uint32
	// Tombstone marks what is left of a record that was deleted or, if it Expires, only removed.
	Tombstone bool
}

// HoldsBack says whether the item keeps its record from being loaded again.
func (i *Item) HoldsBack() bool { return i.Tombstone && i.Expires == 0 }

// Live says whether the item is there, not deleted and not expired.
func (i *Item) Live(now time.Time) bool {
	return len(i.Sealed) > 0 && !i.Tombstone && !Expired(i.Expires, now)
}

// Expired says whether an Item's time of expiry has come.
func Expired(expires uint32, now time.Time) bool { return expires != 0 && int64(expires) <= now.Unix() }

// TermsOf returns the terms under which an item belongs, or an error if it cannot be read.
type TermsOf func(Shelf, Item) ([]Term, error)

// Report is what Verify found, before any repair.
type Report struct {
	Records, Unreadable, MissingTerms, StaleTerms int
}

// Add counts in another report.
func (r *Report) Add(other Report) {
	r.Records += other.Records
	r.Unreadable += other.Unreadable
	r.MissingTerms += other.MissingTerms
	r.StaleTerms += other.StaleTerms
}

// Sound says that there is nothing to repair.
func (r Report) Sound() bool { return r.Unreadable+r.MissingTerms+r.StaleTerms == 0 }

// Batch is a Write after sealing. Of two notes with one key, the later stands.
type Batch struct {
	Entries []LogEntry
	Notes   []Item
	Swaps   []Replacement
	// Rekeyed says that the notes are the back end's own, under more keys. A replica does not pass them on.
	Rekeyed bool
}

// Replacement is a Swap with the version that it will have.
type Replacement struct {
	Swap
	New Version
}

// Allowed says whether the replacement may take the place of the current version.
func (r *Replacement) Allowed(current Version) bool { return r.Old == AnyVersion || r.Old == current }

// Receipt says what became of each entry and swap of a commit, in order.
type Receipt struct {
	// Repeated entries were in their log already, and were left as they were.
	Repeated []bool
	// Conflicts are swaps that found another version, and changed nothing.
	Conflicts []bool
}

// Receipt returns a receipt on which nothing is yet repeated or in conflict.
func (b *Batch) Receipt() Receipt {
	return Receipt{make([]bool, len(b.Entries)), make([]bool, len(b.Swaps))}
}

// Consequences returns the entries of the swaps that were made, and the change-log entries that report the batch.
func (b *Batch) Consequences(receipt Receipt) []LogEntry {
	entries := Changes(Notes, b.Notes)
	var names []string
	for i, swap := range b.Swaps {
		if !receipt.Conflicts[i] {
			names = append(names, swap.Name)
			entries = append(entries, swap.Entries...)
		}
	}
	if len(names) > 0 {
		entries = append(entries, LogEntry{Log: ValueChanges, ID: NewID(), Body: PackNames(names)})
	}
	return entries
}
