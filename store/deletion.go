package store

import (
	"context"
	"iter"
	"time"

	"namesake/matching/record"
	"namesake/store/stored"
)

// Deletion is all that a tombstone keeps of a record.
type Deletion struct {
	record.Ref
	// Related are the other records of the same person, for the change feed to name.
	Related []record.Ref
	// RelatedInSource are those that its own source's records alone show to be the same person's.
	RelatedInSource []record.Ref
}

// Delete replaces records with tombstones, whether or not they are on file. No load brings them back unasked.
func (s *Store) Delete(ctx context.Context, deletions []Deletion) error {
	return s.putTombstones(ctx, deletions, 0)
}

// Remove takes records off file until they are loaded again. Their tombstones last only for the change feed.
func (s *Store) Remove(ctx context.Context, deletions []Deletion) error {
	return s.putTombstones(ctx, deletions, unixExpiry(time.Now()))
}

func (s *Store) putTombstones(ctx context.Context, deletions []Deletion, expires uint32) error {
	if len(deletions) == 0 {
		return nil
	}
	items := make([]Item, len(deletions))
	for i, deletion := range deletions {
		plain := stored.Encode(stored.Deletion{
			Ref: stored.Ref(deletion.Ref), Related: stored.RefsOf(deletion.Related),
			RelatedInSource: stored.RefsOf(deletion.RelatedInSource),
		})
		key := s.sealer.recordKey(deletion.Ref)
		items[i] = Item{Key: key, Sealed: s.sealer.seal(nil, &key, plain), Tombstone: true, Expires: expires}
	}
	_, err := s.backend.Put(ctx, Latest(items), expires == 0)
	return err
}

// Deleted yields the name of every record that Delete keeps off file, in no particular order.
func (s *Store) Deleted(ctx context.Context) iter.Seq2[record.Ref, error] {
	return Flatten(s.backend.Scan(ctx, Records), func(items []Item) (refs []record.Ref, _ error) {
		for i := range items {
			if !items[i].HoldsBack() {
				continue
			}
			plain, err := s.sealer.open(nil, &items[i].Key, items[i].Sealed)
			if err != nil {
				return nil, err
			}
			deletion, err := decodeDeletion(plain)
			if err != nil {
				return nil, err
			}
			refs = append(refs, deletion.Ref)
		}
		return refs, nil
	})
}

func decodeDeletion(plain []byte) (Deletion, error) {
	var kept stored.Deletion
	err := stored.Decode(plain, &kept)
	return Deletion{
		Ref: record.Ref(kept.Ref), Related: stored.ReadRefs(kept.Related),
		RelatedInSource: stored.ReadRefs(kept.RelatedInSource),
	}, err
}
