package store

import (
	"context"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// MaxItemBytes limits one record or note.
const MaxItemBytes = 4 << 20

// Loaded says what became of a batch of records.
type Loaded struct {
	// Problems lists the values that could not be read, by their record's place in the batch.
	Problems map[int][]record.Problem
	// HeldBack counts the records that stay deleted.
	HeldBack int
}

// Put adds or replaces records, on every core. Of two with one source and ID, the later stands.
// A record with no ID is stored under one made from the whole row.
// Unless restore is set, records that were deleted stay deleted.
func (s *Store) Put(ctx context.Context, records []record.Record, restore bool) (Loaded, error) {
	pointers := make([]*record.Record, len(records))
	for i := range records {
		pointers[i] = &records[i]
	}
	sealed, err := s.Seal(ctx, pointers)
	if err != nil {
		return Loaded{}, err
	}
	return s.PutSealed(ctx, sealed, restore)
}

// SealedRecords are ready to be put.
type SealedRecords struct {
	// Checksums are those that the function Checksum gives, in order.
	Checksums []uint32
	items     []Item
	problems  map[int][]record.Problem
}

// Seal does all of Put but the writing.
func (s *Store) Seal(ctx context.Context, records []*record.Record) (*SealedRecords, error) {
	sealed := &SealedRecords{Checksums: make([]uint32, len(records)), items: make([]Item, len(records))}
	today := time.Now()
	var mu sync.Mutex
	return sealed, parallel.Ranges(ctx, len(records), func(from, to int) (err error) {
		f := s.newFiler(to - from)
		var identity normalise.Identity // It goes on the heap, so one serves every record.
		for i := from; i < to && err == nil; i++ {
			var problems []record.Problem
			identity, problems = normalise.Read(records[i], today)
			sealed.items[i], err = f.file(records[i], &identity)
			sealed.Checksums[i] = checksumOf(f.plain)
			if len(problems) > 0 {
				mu.Lock()
				if sealed.problems == nil {
					sealed.problems = map[int][]record.Problem{}
				}
				sealed.problems[i] = problems
				mu.Unlock()
			}
		}
		return err
	})
}

// ExpireBy has one of the records stop counting at some time, unless it does so sooner. The record itself is unchanged.
func (r *SealedRecords) ExpireBy(place int, by time.Time) {
	item := &r.items[place]
	if expires := unixExpiry(by); item.Expires == 0 || expires < item.Expires {
		item.Expires = expires
	}
}

// PutSealed does the rest of Put.
func (s *Store) PutSealed(ctx context.Context, sealed *SealedRecords, restore bool) (loaded Loaded, err error) {
	loaded.Problems = sealed.problems
	if len(sealed.items) > 0 {
		loaded.HeldBack, err = s.backend.Put(ctx, Latest(sealed.items), restore)
	}
	return loaded, err
}

// Latest drops each item whose key comes again later. It reuses the slice.
func Latest(items []Item) []Item {
	place := make(map[Key]int, len(items))
	kept := items[:0]
	for _, item := range items {
		if i, seen := place[item.Key]; seen {
			kept[i] = item
			continue
		}
		place[item.Key] = len(kept)
		kept = append(kept, item)
	}
	return kept
}

// recordKey is a record's key on the back end.
func (s *sealer) recordKey(ref record.Ref) Key { return s.veil.hide(s.lastingKey(ref)) }

func (s *sealer) lastingKey(ref record.Ref) Key { return s.key("record", ref.Source, ref.ID) }

func unixExpiry(t time.Time) uint32 { return uint32(min(max(t.Unix(), 1), math.MaxUint32)) }

// openRecords returns the record in each item, and nil for one that is not live.
func (s *Store) openRecords(items []Item) ([]*record.Record, error) {
	records, now := make([]*record.Record, len(items)), time.Now()
	plain := make([]byte, 0, 320)
	for i := range items {
		item := &items[i]
		if !item.Live(now) {
			continue
		}
		var err error
		plain, err = s.sealer.open(plain[:0], &item.Key, item.Sealed)
		if err != nil {
			return nil, err
		}
		records[i], err = stored.DecodeRecord(plain)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// Get returns the record for each reference, in order, and nil for one that is not on file.
func (s *Store) Get(ctx context.Context, refs []record.Ref) ([]*record.Record, error) {
	items, err := s.itemsOf(ctx, refs)
	if err != nil {
		return nil, err
	}
	return s.openRecords(items)
}

// GetByKey is Get for the keys in the change feed.
func (s *Store) GetByKey(ctx context.Context, wanted []Key) ([]*record.Record, error) {
	items, err := s.backend.Get(ctx, Records, stored.Each(wanted, s.sealer.veil.hide))
	if err != nil {
		return nil, err
	}
	return s.openRecords(items)
}

// Look is Get for a load: it works on every core, and also says which records were deleted.
func (s *Store) Look(ctx context.Context, refs []record.Ref) ([]Held, error) {
	items, err := s.itemsOf(ctx, refs)
	if err != nil {
		return nil, err
	}
	held := make([]Held, len(items))
	return held, parallel.Ranges(ctx, len(items), func(from, to int) error {
		records, err := s.openRecords(items[from:to])
		for i, r := range records {
			held[from+i] = Held{Record: r, Deleted: items[from+i].HoldsBack()}
		}
		return err
	})
}

func (s *Store) itemsOf(ctx context.Context, refs []record.Ref) ([]Item, error) {
	wanted := make([]Key, len(refs))
	for i, ref := range refs {
		wanted[i] = s.sealer.recordKey(ref)
	}
	return s.backend.Get(ctx, Records, wanted)
}

// All yields every record on file, in no particular order.
func (s *Store) All(ctx context.Context) iter.Seq2[*record.Record, error] {
	return Flatten(s.backend.Scan(ctx, Records), func(items []Item) ([]*record.Record, error) {
		records, err := s.openRecords(items)
		return slices.DeleteFunc(records, func(r *record.Record) bool { return r == nil }), err
	})
}

// Count is the number of records on file. On a cluster it reads every row.
func (s *Store) Count(ctx context.Context) (int, error) { return s.backend.Count(ctx) }

// TermsOf opens an item and works out its terms. It is a [TermsOf].
func (s *Store) TermsOf(shelf Shelf, item Item) ([]Term, error) {
	plain, err := s.sealer.open(nil, &item.Key, item.Sealed)
	if err != nil || item.Tombstone {
		return nil, err
	}
	if shelf == Notes {
		_, terms, err := decodeNote(plain)
		return s.sealer.veil.hideDistinct(terms), err
	}
	r, err := stored.DecodeRecord(plain)
	if err != nil {
		return nil, err
	}
	f := filer{sealer: s.sealer, plain: plain, keys: make([]keys.Key, 0, 24), terms: make([]Term, 0, 24)}
	return f.termsOf(r, new(normalise.Of(&r.Identity))), nil
}
