package session_test

import (
	"context"
	"testing"

	"namesake/ui/session"
)

func TestACaughtResultArrivesOnce(t *testing.T) {
	loop, release, arrived := start(t, ""), make(chan struct{}), 0
	var job session.Job
	session.Do(loop.Session, &job, func(context.Context) (int, error) {
		<-release
		return 1, nil
	}, func(n int, _ error) { arrived += n })
	job.Catch()
	if arrived != 0 || !job.Busy() {
		t.Fatal("unfinished work was caught")
	}
	close(release)
	for job.Busy() {
		job.Catch()
	}
	loop.Next()
	if arrived != 1 {
		t.Errorf("the result arrived %d times", arrived)
	}
}

func TestOnlyWorkThatIsStillAwaitedIsCalledSlow(t *testing.T) {
	loop := start(t, "")
	var job session.Job
	var slow []string
	for _, name := range []string{"replaced", "awaited"} {
		session.Do(loop.Session, &job, func(ctx context.Context) (any, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}, func(any, error) {})
		loop.IfSlow(&job, 0, func() { slow = append(slow, name) })
	}
	for range 3 { // both timers, and the result that was dropped
		loop.Next()
	}
	if len(slow) != 1 || slow[0] != "awaited" {
		t.Errorf("%q were called slow", slow)
	}
}
