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
	for close(release); job.Busy(); {
		job.Catch()
	}
	loop.Next()
	if arrived != 1 {
		t.Errorf("the result arrived %d times", arrived)
	}
}
