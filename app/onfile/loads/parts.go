package loads

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// Write is what a load does to one record.
type Write struct {
	record.Ref
	Before, After store.Held
	// Checksum is that of After.
	Checksum uint32
	// Again says that the load has written the record already.
	Again bool
	// MovedTo is the record that takes this one's place, if any does.
	MovedTo record.Ref
}

// writesPerPart keeps a part within a value's size, whatever the IDs.
const writesPerPart = 4096

// Divide cuts some writes into parts, each of one source.
func Divide(writes []*Write) (parts [][]*Write) {
	open := map[string]int{}
	for _, write := range writes {
		place, isOpen := open[write.Source]
		if !isOpen || len(parts[place]) == writesPerPart {
			place = len(parts)
			open[write.Source] = place
			parts = append(parts, nil)
		}
		parts[place] = append(parts[place], write)
	}
	return parts
}

func partName(id string, number int) string { return fmt.Sprintf("load-part/%s/%d", id, number) }

// SaveParts stores what it takes to undo some parts, which are the last that the load has counted.
func SaveParts(ctx context.Context, s *store.Store, id string, kept *stored.Load, parts [][]*Write) error {
	swaps, versions := make([]store.Swap, len(parts)), make([][]store.Note, len(parts))
	err := parallel.Each(ctx, len(parts), func(_ context.Context, i int) error {
		number := kept.Parts - len(parts) + i
		swaps[i] = store.Swap{Name: partName(id, number), Body: stored.EncodeCompressed(partOf(parts[i]))}
		for _, write := range parts[i] {
			if write.Before.Record != nil {
				versions[i] = append(versions[i], versionNote(id, kept, number, write))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// The versions go first, so that a part never lacks them.
	if _, err := s.Commit(ctx, store.Write{Notes: slices.Concat(versions...)}); err != nil {
		return err
	}
	_, err = s.Commit(ctx, store.Write{Swaps: swaps})
	return err
}

func partOf(writes []*Write) *stored.LoadPart {
	part := &stored.LoadPart{Source: writes[0].Source, Writes: make([]stored.RecordWrite, len(writes))}
	for i, write := range writes {
		part.Writes[i] = stored.RecordWrite{
			ID: write.ID, Before: store.Checksum(write.Before), After: write.Checksum, Again: write.Again,
			Expires: stored.TimeOf(ExpiryOf(write.After.Record)),
		}
	}
	return part
}

// ExpiryOf returns when a record stops counting, or zero if it never does or is nil.
func ExpiryOf(r *record.Record) time.Time {
	if r == nil || r.Expires == "" {
		return time.Time{}
	}
	if day := normalise.Expiry(r); day.Known() {
		return day.Time()
	}
	return time.Time{}
}

// HasExpired reports whether a time from ExpiryOf has come.
func HasExpired(expiry time.Time) bool { return !expiry.IsZero() && !expiry.After(time.Now()) }

// ReadPart returns one of a load's parts. It is empty if the load was cut short before storing it.
func ReadPart(ctx context.Context, s *store.Store, id string, number int) (part stored.LoadPart, _ error) {
	value, err := s.Value(ctx, partName(id, number))
	if err != nil || value.Version == store.Absent {
		return part, err
	}
	err = stored.DecodeCompressed(value.Body, &part)
	return part, err
}

// dropParts removes a load's parts, after which it can't be undone.
func dropParts(ctx context.Context, s *store.Store, id string, parts int) error {
	const perCommit = 1024
	swaps := make([]store.Swap, parts)
	for number := range swaps {
		swaps[number] = store.Swap{Name: partName(id, number), Old: store.AnyVersion}
	}
	for some := range slices.Chunk(swaps, perCommit) {
		if _, err := s.Commit(ctx, store.Write{Swaps: some}); err != nil {
			return err
		}
	}
	_, err := Change(ctx, s, id, func(kept *stored.Load) error {
		kept.Parts = 0
		return nil
	})
	return err
}
