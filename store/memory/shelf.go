package memory

import (
	"slices"
	"time"

	"namesake/store"
)

// Shelf holds items and their terms in maps. The zero Shelf is empty. It is not safe for concurrent use.
type Shelf struct {
	items  map[store.Key]store.Item
	byTerm map[store.Term][]store.Key
}

// Set puts an item in place of any with its key. It keeps one with no sealed bytes too,
// so that a shelf laid over another can hide what was removed.
func (s *Shelf) Set(item store.Item) {
	if s.items == nil {
		s.items, s.byTerm = map[store.Key]store.Item{}, map[store.Term][]store.Key{}
	}
	for _, term := range s.items[item.Key].Terms {
		if held := s.byTerm[term]; len(held) > 1 {
			s.byTerm[term] = slices.DeleteFunc(held, func(key store.Key) bool { return key == item.Key })
		} else if slices.Contains(held, item.Key) {
			delete(s.byTerm, term)
		}
	}
	s.items[item.Key] = item
	alone := []store.Key{item.Key} // Most terms have one item, and share this list, which is never changed.
	for _, term := range item.Terms {
		if held := s.byTerm[term]; len(held) > 0 {
			s.byTerm[term] = append(held, item.Key)
		} else {
			s.byTerm[term] = alone
		}
	}
}

// Get returns what was last set under a key.
func (s *Shelf) Get(key store.Key) (store.Item, bool) {
	item, found := s.items[key]
	return item, found
}

// Items returns all that was set.
func (s *Shelf) Items() []store.Item {
	items := make([]store.Item, 0, len(s.items))
	for _, item := range s.items {
		items = append(items, item)
	}
	return items
}

// Find returns a term's live items, whose handles are their keys.
func (s *Shelf) Find(term store.Term, limit int, now time.Time) (posting store.Posting) {
	for _, key := range s.byTerm[term] {
		if store.Expired(s.items[key].Expires, now) {
			continue
		}
		posting.OverLimit = len(posting.Handles) == limit
		if posting.OverLimit {
			break
		}
		posting.Handles = append(posting.Handles, store.Handle(key))
	}
	return posting
}
