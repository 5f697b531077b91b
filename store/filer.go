package store

import (
	"fmt"
	"slices"

	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store/stored"
)

// filer turns records into items, sharing its buffers between them.
type filer struct {
	*sealer
	plain, short, sealed []byte
	keys                 []keys.Key
	terms                []Term
}

func (s *Store) newFiler(records int) *filer {
	const usualBytes, usualTerms = 128, 20
	return &filer{
		sealer: s.sealer,
		sealed: make([]byte, 0, records*usualBytes),
		terms:  make([]Term, 0, records*usualTerms),
	}
}

func (f *filer) file(r *record.Record, identity *normalise.Identity) (Item, error) {
	item := Item{Terms: f.termsOf(r, identity)}
	if day := normalise.Expiry(r); day.Known() {
		item.Expires = unixExpiry(day.Time())
	}
	if r.ID == "" {
		named := *r
		named.ID = RowID(r)
		r = &named
	}
	f.plain = stored.AppendRecord(f.plain[:0], r)
	if len(f.plain) > MaxItemBytes {
		return item, fmt.Errorf("a record of %d bytes is %w", len(f.plain), ErrTooLarge)
	}
	f.short = stored.AppendShortened(f.short[:0], f.plain)
	// Growing the buffer would copy it, while the earlier items kept every old copy alive.
	const sealBytes, chunkBytes = 64, 64 << 10
	if needed := len(f.short) + sealBytes; needed > cap(f.sealed)-len(f.sealed) {
		f.sealed = make([]byte, 0, max(needed, chunkBytes))
	}
	key, start := f.recordKey(r.Ref()), len(f.sealed)
	f.sealed = f.seal(f.sealed, &key, f.short)
	item.Key, item.Sealed = key, slices.Clip(f.sealed[start:])
	return item, nil
}

func (f *filer) termsOf(r *record.Record, identity *normalise.Identity) []Term {
	f.keys = keys.OfRecord(f.keys[:0], r, identity)
	start := len(f.terms)
	for _, key := range f.keys {
		f.plain = key.AppendBytes(f.plain[:0])
		f.terms = append(f.terms, f.veil.hideTerm(f.term(f.plain)))
	}
	return slices.Clip(f.terms[start:])
}
