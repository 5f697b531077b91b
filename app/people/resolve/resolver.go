// Package resolve works out which records on file are one person's, with no applicant.
//
// Two records are neighbors if they share enough search keys and the scorer gives them any odds worth counting, or if
// they were ruled to be one person's. A neighborhood is all the records that neighbors lead to, and is grouped into
// people as the records of a check are. It comes out the same from whichever record it is reached, so a change need
// only be followed as far as the neighborhoods that it touches.
package resolve

import (
	"context"
	"encoding/binary"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/check/identify"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// Neighborhood is some records that were weighed against each other, and against no others.
type Neighborhood struct {
	// People holds each person's records, in order.
	People [][]record.Ref
	// Common are the search keys whose Count could change if one of the records did.
	Common []Key
	// Until is when one of the records expires or is read differently, or zero for never.
	Until time.Time
}

// Options say how records are resolved.
type Options struct {
	Matcher   *identify.Matcher
	Decisions *decision.BetweenRecords
	// Endings says when each record that is in dispute stops counting.
	Endings map[record.Ref]time.Time
	// Records is how many the store holds.
	Records int
	// Source, if set, is the only one whose records are seen.
	Source string
	// Counted, if set, gives the Count of a name, which saves reading its records.
	Counted func(context.Context, Key) (Count, error)
}

// Resolver puts records in neighborhoods, each once. Its methods are called one at a time.
type Resolver struct {
	Options
	store *store.Store
	today time.Time
	// commonKeys holds a function for each Key with too many records to read twice, which returns its *commonKey.
	commonKeys sync.Map

	// mu guards the rest.
	mu     sync.Mutex
	placed map[Number]struct{}
	// Neighborhoods are those that have been found, in no order.
	Neighborhoods []Neighborhood
	// Counts holds those that were met and are not zero.
	Counts map[Key]Count
}

// New returns a resolver that has placed no record.
func New(s *store.Store, options Options) *Resolver {
	return &Resolver{
		Options: options, store: s, today: time.Now().UTC(), placed: map[Number]struct{}{}, Counts: map[Key]Count{},
	}
}

// Number stands for a record. It is the start of a keyed hash, so in a thousand stores of 170 million records each,
// about one would have two records with the same.
type Number uint64

// NumberOf returns the number of the record with a key.
func NumberOf(key store.Key) Number { return Number(binary.BigEndian.Uint64(key[:])) }

// Placed returns how many records are in the neighborhoods.
func (r *Resolver) Placed() int { return len(r.placed) }

// IsPlaced reports whether a record is in one of the neighborhoods.
func (r *Resolver) IsPlaced(number Number) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, placed := r.placed[number]
	return placed
}

// All places every record on file.
func (r *Resolver) All(ctx context.Context) error {
	r.placed = make(map[Number]struct{}, r.Records)
	isWaiting := func(key store.Key) bool { return !r.IsPlaced(NumberOf(key)) }
	return r.store.EachBatch(ctx, isWaiting, func(ctx context.Context, records []*record.Record) error {
		return r.inTurns(ctx, records, true)
	})
}

// Around places some records, of which any may be nil, and their neighbors.
func (r *Resolver) Around(ctx context.Context, records []*record.Record) error {
	return r.inTurns(ctx, records, false)
}

// inTurns gives each walker a few records, since a search on a cluster keeps all that it has read.
func (r *Resolver) inTurns(ctx context.Context, records []*record.Record, takesAll bool) error {
	const recordsPerTurn = 64
	turns := slices.Collect(slices.Chunk(records, recordsPerTurn))
	return parallel.AtOnce(ctx, r.walkersAtOnce(), len(turns), func(ctx context.Context, i int) error {
		search, err := r.store.Search(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = search.Close() }() // it only read
		return newWalker(r, search, takesAll).placeAll(ctx, turns[i])
	})
}

// walkersAtOnce is enough to keep the cores busy while most wait for a cluster.
func (r *Resolver) walkersAtOnce() int {
	const perCore = 8
	return perCore * runtime.GOMAXPROCS(0)
}

// claim places the members of a neighborhood, unless another walker has placed any of them meanwhile.
func (r *Resolver) claim(members []*node) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, member := range members {
		if _, placed := r.placed[member.number]; placed {
			return false
		}
	}
	for _, member := range members {
		r.placed[member.number], member.placed = struct{}{}, true
	}
	return true
}

func (r *Resolver) keep(found *Neighborhood, counts map[Key]Count) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.Copy(r.Counts, counts)
	r.Neighborhoods = append(r.Neighborhoods, *found)
}
