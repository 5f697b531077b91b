package review

import (
	"context"
	"strconv"
	"testing"

	"namesake/app"
	"namesake/app/casework/queue"
	"namesake/ui/session/sessiontest"
)

const queueLength = 1000

// longQueue is a desk whose cases each have their place for an ID.
type longQueue struct{ *app.Desk }

func (longQueue) Queue(_ context.Context, query queue.Query) (queue.Page, error) {
	page := queue.Page{Total: queueLength}
	for place := query.Offset; place < min(query.Offset+query.Limit, queueLength); place++ {
		page.Cases = append(page.Cases, queue.Case{ID: strconv.Itoa(place)})
	}
	return page, nil
}

func listed(t *testing.T) (*cases, *sessiontest.Loop) {
	t.Helper()
	loop := sessiontest.StartOn(t, longQueue{app.OpenMemory()})
	c := &cases{session: loop.Session, changed: func() {}}
	c.refresh()
	loop.Next()
	return c, loop
}

func TestALongQueueIsFetchedAroundWhatIsInView(t *testing.T) {
	c, loop := listed(t)
	if c.at(0) == nil || c.at(-1) != nil || c.at(queueLength) != nil || c.job.Busy() {
		t.Fatalf("%d cases are cached; more are being fetched: %t", len(c.page.Cases), c.job.Busy())
	}
	if c.at(700) != nil {
		t.Fatal("a case far down the queue was cached from the start")
	}
	wanted := c.wanted
	if c.at(701) != nil || c.wanted != wanted {
		t.Error("the next row started a fetch of its own")
	}
	loop.Next()
	if got := c.at(700); got == nil || got.ID != "700" {
		t.Errorf("the case at 700 is %+v", got)
	}
	if near, far := c.placeOf("699"), c.placeOf("0"); near != 699 || far != -1 {
		t.Errorf("a case in view is at %d, and one that was scrolled away at %d", near, far)
	}
}

func TestARefreshLeavesANewFilterToArrive(t *testing.T) {
	c, loop := listed(t)
	c.fetch(queue.Query{Name: "Lee"}, 0)
	c.refresh()
	loop.Until(func() bool { return !c.job.Busy() })
	if c.query.Name != "Lee" {
		t.Errorf("the list shows %+v", c.query)
	}
}
