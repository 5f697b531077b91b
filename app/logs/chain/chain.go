// Package chain makes tampering with the audit trail show. It closes the trail, checks included, into spans. Each holds
// a hash of every entry in it and of the span before, so the last span's hash, a [Checkpoint], stands for them all.
//
// Writers of events know nothing of the chain. It follows them, over the entries that have settled, and any desk may
// add the next span. The hashes are of plain text, so they outlast a change of secret.
package chain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"namesake/store"
	"namesake/store/stored"
)

const (
	space = "chain/"
	// endName spares a search for the last span, and lets the chain go on past one that is lost.
	endName = "chain-end/end"
	// mostMarks keeps a span to about 300 KB, and to a few milliseconds' work.
	mostMarks = 4096
)

func spanName(number int) string { return fmt.Sprintf("%s%012d", space, number) }

func hashOf(plain []byte) []byte {
	sum := sha256.Sum256(plain)
	return sum[:]
}

func endAt(span *stored.ChainSpan, encoded []byte) stored.ChainEnd {
	return stored.ChainEnd{Number: span.Number, Hash: hashOf(encoded), Through: span.Through, Events: span.Events}
}

// readEnd returns the end that was last noted, or the chain's start if that cannot be read.
func readEnd(ctx context.Context, s *store.Store) (stored.ChainEnd, error) {
	end, _, err := store.Read[stored.ChainEnd](ctx, s, endName)
	if errors.Is(err, store.ErrDamaged) {
		return stored.ChainEnd{}, nil
	}
	return end, err
}

// findEnd passes over a damaged span, so that damage never stops the chain. Verify reports it.
func findEnd(ctx context.Context, s *store.Store) (stored.ChainEnd, error) {
	end, err := readEnd(ctx, s)
	if err != nil {
		return end, err
	}
	for {
		next, err := s.Value(ctx, spanName(end.Number+1))
		if next.Version == store.Absent || err != nil && !errors.Is(err, store.ErrDamaged) {
			return end, err
		}
		if l := linkOf(next); l.hash != nil {
			end = endAt(&l.ChainSpan, next.Body)
		} else {
			end.Number++
		}
	}
}

// Close adds to the chain every entry that has settled. If it is stopped, it keeps what it has done.
func Close(ctx context.Context, s *store.Store) error {
	_, err := closeSettled(ctx, s)
	return err
}

func closeSettled(ctx context.Context, s *store.Store) (end stored.ChainEnd, _ error) {
	settled, err := s.Now(ctx)
	if err != nil {
		return end, err
	}
	for {
		end, err = findEnd(ctx, s)
		if err != nil {
			return end, err
		}
		marks, err := marksBetween(ctx, s, store.ReadCursor(end.Through), settled)
		if err != nil || len(marks) == 0 {
			return end, err
		}
		err = extend(ctx, s, end, &stored.ChainSpan{Marks: marks})
		if err != nil && !errors.Is(err, store.ErrConflict) {
			return end, err
		}
	}
}

// marksBetween returns the marks for one span.
func marksBetween(ctx context.Context, s *store.Store, after, before store.Cursor) ([]stored.ChainMark, error) {
	trail := readTrail(ctx, s, after)
	defer trail.close()
	return trail.takeThrough(before, mostMarks)
}

// extend adds a span after an end, or fails with store.ErrConflict if another desk has done so.
func extend(ctx context.Context, s *store.Store, end stored.ChainEnd, span *stored.ChainSpan) error {
	now, err := s.Time(ctx)
	if err != nil {
		return err
	}
	span.Number, span.Previous, span.Closed = end.Number+1, end.Hash, stored.TimeOf(now.Told)
	span.After, span.Through, span.Events = end.Through, end.Through, end.Events+countEvents(span.Marks)
	if len(span.Marks) > 0 {
		span.Through = span.Marks[len(span.Marks)-1].Cursor
	}
	encoded := stored.Encode(span)
	if _, err := s.Swap(ctx, spanName(span.Number), store.Absent, encoded); err != nil {
		return err
	}
	_, err = s.Swap(ctx, endName, store.AnyVersion, stored.Encode(endAt(span, encoded)))
	return err
}

func countEvents(marks []stored.ChainMark) (events int) {
	for _, mark := range marks {
		if !mark.IsFinish {
			events++
		}
	}
	return events
}
