package people

import (
	"context"
	"sync"

	"namesake/store"
)

// readerCache carries the people met from one page of the change feed to the next, so that after a large
// load the feed costs a check for each person and not for each record.
type readerCache struct {
	mu sync.Mutex
	// next is the cursor of the page that last is waiting for.
	next string
	last *feedReader
}

// feedReader is one caller's way through the feed.
type feedReader struct {
	began store.Cursor
	met   grouping
	sees  scope
}

// at returns the people who were met after a change was made, and so reflect it.
func (r *feedReader) at(change store.Cursor) grouping {
	if change.Compare(r.began) >= 0 {
		return grouping{}
	}
	return r.met
}

// take returns the reader that has come as far as a cursor, or else a new one.
func (c *readerCache) take(ctx context.Context, s *store.Store, since string, sees scope) (*feedReader, error) {
	c.mu.Lock()
	last, next := c.last, c.next
	c.last = nil
	c.mu.Unlock()
	if last != nil && next == since && last.sees == sees {
		return last, nil
	}
	now, err := s.Now(ctx)
	return &feedReader{now, grouping{}, sees}, err
}

func (c *readerCache) leave(r *feedReader, next string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if next != "" {
		c.last, c.next = r, next
	}
}
