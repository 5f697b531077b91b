package decision

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// The index leads from the keys in the change feed to the dockets that rule on those records, with no record read.
// It is 256 values, chosen by a key's first byte, so the largest load costs 256 reads and the smallest one.
// An entry is the start of a record's key, then a docket's ID. One that outlives its decision is harmless.
const (
	indexSpace     = "decided-record/"
	indexKeyBytes  = 8
	indexEntrySize = indexKeyBytes + len(store.ID{})
)

type (
	indexKey   [indexKeyBytes]byte
	indexEntry [indexEntrySize]byte
)

func indexPartName(part byte) string { return fmt.Sprintf("%s%02x", indexSpace, part) }

// canLapse reports whether a change to one of the decision's records could end it.
func (f *filed) canLapse() bool {
	return f.State == Standing && f.Ruling != answer.RuledDisputed && len(f.refs()) > 0
}

// addToIndex makes the index lead to some dockets from the records of their decisions that can lapse.
func addToIndex(ctx context.Context, s *store.Store, dockets ...*docket) error {
	wanted := map[byte][]indexEntry{}
	for _, d := range dockets {
		var id store.ID
		if err := id.UnmarshalText([]byte(strings.TrimPrefix(d.name, docketSpace))); err != nil {
			return err
		}
		for i := range d.Decisions {
			if !d.Decisions[i].canLapse() {
				continue
			}
			for _, ref := range d.Decisions[i].everyRef() {
				key := s.RecordKey(ref)
				wanted[key[0]] = append(wanted[key[0]], indexEntry(slices.Concat(key[:indexKeyBytes], id[:])))
			}
		}
	}
	parts := slices.Collect(maps.Keys(wanted))
	return parallel.AtOnce(ctx, atOnce, len(parts), func(ctx context.Context, i int) error {
		return UntilNoConflict(func() error { return addToPart(ctx, s, parts[i], wanted[parts[i]]) })
	})
}

func addToPart(ctx context.Context, s *store.Store, part byte, entries []indexEntry) error {
	index, version, err := store.Read[stored.DocketIndex](ctx, s, indexPartName(part))
	if err != nil {
		return err
	}
	before := len(index.Entries)
	for _, entry := range entries {
		index.Entries = append(index.Entries, stored.Bytes(entry[:]))
	}
	slices.Sort(index.Entries)
	index.Entries = slices.Compact(index.Entries)
	if len(index.Entries) > before {
		_, err = s.Swap(ctx, indexPartName(part), version, stored.Encode(&index))
	}
	return err
}

// indexReader reads each part of the index once, when it is first needed.
type indexReader struct {
	store *store.Store
	parts [256]map[indexKey][]store.ID
}

// docketsOn returns the names of the dockets that may rule on the records with some keys.
func (r *indexReader) docketsOn(ctx context.Context, keys []store.Key) ([]string, error) {
	var unread []byte
	for _, key := range keys {
		if r.parts[key[0]] == nil {
			r.parts[key[0]] = map[indexKey][]store.ID{}
			unread = append(unread, key[0])
		}
	}
	err := parallel.AtOnce(ctx, atOnce, len(unread), func(ctx context.Context, i int) error {
		return r.readPart(ctx, unread[i])
	})
	if err != nil {
		return nil, err
	}
	var names []string
	for _, key := range keys {
		for _, id := range r.parts[key[0]][indexKey(key[:])] {
			names = append(names, docketSpace+id.String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (r *indexReader) readPart(ctx context.Context, part byte) error {
	index, _, err := store.Read[stored.DocketIndex](ctx, r.store, indexPartName(part))
	for _, kept := range index.Entries {
		entry := []byte(kept)
		key := indexKey(entry)
		r.parts[part][key] = append(r.parts[part][key], store.ID(entry[indexKeyBytes:]))
	}
	return err
}
