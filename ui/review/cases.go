package review

import (
	"context"

	"namesake/app/casework/queue"
	"namesake/ui/session"
)

// The list caches this many cases around those in view, however long the queue is.
const cachedCases = 300

// cases is the queue without its widgets.
type cases struct {
	session *session.Session
	changed func()
	job     session.Job

	// query's Offset is the place of the page's first case.
	query queue.Query
	page  queue.Page
	err   error
	// wanted is the offset that is being fetched.
	wanted int
}

// at returns the case at a place in the queue. If that is not cached it returns nil, and fetches it.
func (c *cases) at(place int) *queue.Case {
	if i := place - c.query.Offset; i >= 0 && i < len(c.page.Cases) {
		return &c.page.Cases[i]
	}
	coming := c.job.Busy() && place >= c.wanted && place < c.wanted+cachedCases
	if !coming && place >= 0 && place < c.page.Total {
		c.fetch(c.query, max(0, place-cachedCases/2))
	}
	return nil
}

// placeOf returns where a case is in the queue, or -1 if it is not cached.
func (c *cases) placeOf(id string) int {
	for i := range c.page.Cases {
		if c.page.Cases[i].ID == id {
			return c.query.Offset + i
		}
	}
	return -1
}

func (c *cases) refresh() {
	if !c.job.Busy() {
		c.fetch(c.query, c.query.Offset)
	}
}

func (c *cases) fetch(query queue.Query, offset int) {
	query.Offset, query.Limit = offset, cachedCases
	c.wanted = offset
	session.Run(c.session, &c.job, func(ctx context.Context, desk screenDesk) (queue.Page, error) {
		return desk.Queue(ctx, query)
	}, func(page queue.Page, err error) {
		c.query, c.page, c.err = query, page, err
		c.changed()
	})
}
