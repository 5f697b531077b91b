package chain

import (
	"bytes"
	"context"
	"iter"
	"math"
	"slices"

	"namesake/app/logs/audit"
	"namesake/store"
	"namesake/store/stored"
)

// logs are those that make up the audit trail.
var logs = []store.Log{store.Audit, store.Inquiries}

// trailReader reads the logs as one, oldest first.
type trailReader struct{ logs []*logReader }

type logReader struct {
	next func() (store.LogEntry, error, bool)
	stop func()
	// ahead has been read and not yet taken.
	ahead *store.LogEntry
}

func readTrail(ctx context.Context, s *store.Store, after store.Cursor) (t trailReader) {
	for _, log := range logs {
		next, stop := iter.Pull2(s.InspectEntries(ctx, log, after))
		t.logs = append(t.logs, &logReader{next: next, stop: stop})
	}
	return t
}

func (t trailReader) close() {
	for _, log := range t.logs {
		log.stop()
	}
}

// earliest returns the log whose entry is next, or nil at the end.
func (t trailReader) earliest() (first *logReader, _ error) {
	for _, log := range t.logs {
		if log.ahead == nil {
			entry, err, more := log.next()
			if err != nil {
				return nil, err
			}
			if !more {
				continue
			}
			log.ahead = &entry
		}
		if first == nil || log.ahead.Cursor().Compare(first.ahead.Cursor()) < 0 {
			first = log
		}
	}
	return first, nil
}

// takeThrough returns the marks of at most so many entries, up to and including a cursor.
func (t trailReader) takeThrough(last store.Cursor, most int) (marks []stored.ChainMark, _ error) {
	for len(marks) < most {
		log, err := t.earliest()
		if log == nil || log.ahead.Cursor().Compare(last) > 0 {
			return marks, err
		}
		marks = append(marks, markOf(log.ahead))
		log.ahead = nil
	}
	return marks, nil
}

// takeSpan returns the marks of the entries that are now in a span. It drops any earlier ones, which were in a span
// that is lost.
func (t trailReader) takeSpan(span *stored.ChainSpan) ([]stored.ChainMark, error) {
	marks, err := t.takeThrough(store.ReadCursor(span.Through), math.MaxInt)
	isEarlier := func(mark stored.ChainMark) bool { return bytes.Compare(mark.Cursor, span.After) <= 0 }
	return slices.DeleteFunc(marks, isEarlier), err
}

func markOf(entry *store.LogEntry) stored.ChainMark {
	cursor := entry.Cursor()
	mark := stored.ChainMark{
		Cursor: cursor[:], Recorded: stored.TimeOf(entry.Recorded), IsCheck: entry.Log == store.Inquiries,
	}
	if len(entry.Body) > 0 {
		mark.Hash = hashOf(entry.Body)
		mark.IsFinish = !mark.IsCheck && audit.IsFinish(entry)
	}
	return mark
}

// markKey tells one entry from every other.
type markKey struct {
	cursor  store.Cursor
	isCheck bool
}

func keyOf(mark *stored.ChainMark) markKey {
	return markKey{store.ReadCursor(mark.Cursor), mark.IsCheck}
}

func byKey(marks []stored.ChainMark) map[markKey]*stored.ChainMark {
	keyed := make(map[markKey]*stored.ChainMark, len(marks))
	for i := range marks {
		keyed[keyOf(&marks[i])] = &marks[i]
	}
	return keyed
}

// isIntact reports whether an entry is as it was marked. A seal that was broken then, and is whole now, was repaired.
func isIntact(then, now *stored.ChainMark) bool {
	if now == nil || now.Hash == nil || now.Recorded != then.Recorded {
		return false
	}
	return then.Hash == nil || bytes.Equal(then.Hash, now.Hash)
}

// link is a span as the store has it. It is empty, and has no hash, if it cannot be read.
type link struct {
	stored.ChainSpan
	hash []byte
}

// links yields the chain from its start.
func links(ctx context.Context, s *store.Store) iter.Seq2[*link, error] {
	read := func(value store.Value) (*link, error) { return linkOf(value), nil }
	return store.Converted(s.InspectValues(ctx, space), read)
}

func linkOf(value store.Value) *link {
	l := &link{hash: hashOf(value.Body)}
	if err := stored.Decode(value.Body, &l.ChainSpan); err != nil || spanName(l.Number) != value.Name {
		return new(link)
	}
	return l
}
