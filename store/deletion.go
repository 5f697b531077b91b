package store

import (
	"context"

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

// Delete replaces records with tombstones, whether or not they are on file.
func (s *Store) Delete(ctx context.Context, deletions []Deletion) error {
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
		items[i] = Item{Key: key, Sealed: s.sealer.seal(nil, &key, plain), Tombstone: true}
	}
	_, err := s.backend.Put(ctx, Latest(items), true)
	return err
}

func decodeDeletion(plain []byte) (Deletion, error) {
	var kept stored.Deletion
	err := stored.Decode(plain, &kept)
	return Deletion{
		Ref: record.Ref(kept.Ref), Related: stored.ReadRefs(kept.Related),
		RelatedInSource: stored.ReadRefs(kept.RelatedInSource),
	}, err
}
