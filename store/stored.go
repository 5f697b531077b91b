package store

import (
	"namesake/store/stored"
)

// A back end sometimes keeps sealed things inside a body of its own, as a replica does until it can send them.

// StoredEntries returns the stored form of entries that have yet to be logged.
func StoredEntries(entries []LogEntry) []stored.SealedEntry {
	return stored.Each(entries, func(e LogEntry) stored.SealedEntry {
		return stored.SealedEntry{Log: string(e.Log), ID: e.ID[:], Body: e.Body}
	})
}

// ReadEntries undoes StoredEntries.
func ReadEntries(entries []stored.SealedEntry) []LogEntry {
	return stored.Each(entries, func(kept stored.SealedEntry) LogEntry {
		entry := LogEntry{Log: Log(kept.Log), Body: kept.Body}
		copy(entry.ID[:], kept.ID)
		return entry
	})
}

// ReadCursor returns the cursor that has some bytes, or the zero one for none.
func ReadCursor(kept []byte) (cursor Cursor) {
	copy(cursor[:], kept)
	return cursor
}
