package store

import (
	"encoding/binary"
	"slices"

	"namesake/store/stored"
)

// A back end sometimes keeps sealed things inside a body of its own, as a replica does until it can send them.

const termBytes = TermBits / 8

// StoredTerms returns the stored form of some terms: each in termBytes, lowest first.
func StoredTerms(terms []Term) []byte {
	packed := make([]byte, 0, termBytes*len(terms)+8)
	for _, term := range terms {
		packed = binary.LittleEndian.AppendUint64(packed, uint64(term))[:len(packed)+termBytes]
	}
	return packed
}

// ReadTerms undoes StoredTerms.
func ReadTerms(packed []byte) (terms []Term) {
	terms = slices.Grow(terms, len(packed)/termBytes)
	for one := range slices.Chunk(packed, termBytes) {
		var whole [8]byte
		copy(whole[:], one)
		terms = append(terms, Term(binary.LittleEndian.Uint64(whole[:])))
	}
	return terms
}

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
