package watchlists

import (
	"sync/atomic"

	"namesake/matching/watchlist"
	"namesake/store/stored"
)

// blockReader expands a list's entries as they are asked for. It is safe for concurrent use.
type blockReader struct {
	blocks [][]byte
	// last is kept so that reading entries in order expands each block once.
	last atomic.Pointer[expandedBlock]
}

type expandedBlock struct {
	number  int
	entries []watchlist.Entry
}

func (r *blockReader) entry(place int) *watchlist.Entry {
	block, number := r.last.Load(), place/stored.EntriesPerBlock
	if block == nil || block.number != number {
		entries, _ := stored.ReadBlock(r.blocks[number]) // The store's seal shows any damage.
		block = &expandedBlock{number, entries}
		r.last.Store(block)
	}
	return &block.entries[place%stored.EntriesPerBlock]
}
