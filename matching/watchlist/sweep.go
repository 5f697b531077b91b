package watchlist

import (
	"namesake/matching/answer"
	"namesake/matching/names"
	"namesake/matching/rules"
)

// A searcher starts afresh once it remembers this much, which is some tens of megabytes.
const (
	mostWords   = 300_000
	mostFinds   = 4_000_000
	mostEntries = 20_000
)

// mostCompared is small, since comparing two words again is quicker than finding them in a large map.
const mostCompared = 2000

// Sweep screens one identity after another, and remembers what it has worked out of their words.
// It is for one goroutine.
type Sweep struct {
	searchers []*searcher
	editions  []answer.Watchlist
}

// Sweep returns a sweep that remembers nothing yet.
func (s *Screener) Sweep() *Sweep {
	sweep := new(Sweep)
	for _, list := range s.Lists {
		sweep.searchers = append(sweep.searchers, newSearcher(list, s.Limits, s.Names))
		sweep.editions = append(sweep.editions, list.Describe())
	}
	return sweep
}

// Entry returns an entry that the latest identity has hit, by the hit's EntryID.
func (s *Sweep) Entry(id string) *Entry {
	for _, searcher := range s.searchers {
		for _, entry := range searcher.entries {
			if searcher.list.EntryID(entry) == id {
				return entry
			}
		}
	}
	return nil
}

// searcher screens against one list.
type searcher struct {
	weigher
	limits rules.Watchlist
	finds  map[wordUse][]find
	// findCount is the length of all finds together.
	findCount int
	entries   map[int]*Entry
}

func newSearcher(list *List, limits rules.Watchlist, book *names.Book) *searcher {
	return &searcher{
		weigher: newWeigher(list, book), limits: limits, finds: map[wordUse][]find{}, entries: map[int]*Entry{},
	}
}

func (s *searcher) forgetIfFull() {
	if len(s.compared) > mostCompared {
		clear(s.compared)
		clear(s.weighed)
	}
	if len(s.finds)+len(s.weighed) > mostWords || s.findCount > mostFinds || len(s.entries) > mostEntries {
		*s = *newSearcher(s.list, s.limits, s.book)
	}
}

func (s *searcher) entry(place int) *Entry {
	entry, known := s.entries[place]
	if !known {
		entry = s.list.entry(place)
		s.entries[place] = entry
	}
	return entry
}
