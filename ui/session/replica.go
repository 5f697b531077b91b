package session

import (
	"context"
	"time"

	"namesake/app"
)

// watchReplica keeps Status fresh while a replica syncs in the background, and tells only of what shows.
func (s *Session) watchReplica() {
	if s.Status.Replica == nil {
		return
	}
	Run(s, &s.watch, func(ctx context.Context, desk Desk) (app.Status, error) {
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
		return desk.Status(ctx)
	}, func(status app.Status, err error) {
		line := status.Replica.String()
		changed := line != s.replicaLine || status.Kind != s.Status.Kind || status.Records != s.Status.Records
		if err == nil && changed {
			s.Status, s.Err, s.replicaLine = status, nil, line
			tell(s.onStatus)
		}
		s.watchReplica()
	})
}

// reopen is Switch for when the present store must close first: its replica admits one user at a time, or its
// user has gone.
func (s *Session) reopen(job *Job, options app.StoreOptions, done func(error)) {
	old, next := s.current, newConnection()
	old.cancel()
	s.current, s.Options, s.Status, s.Err, s.Opening = next, options, app.Status{}, nil, true
	s.signInEnded = false
	go func() {
		defer close(next.ready)
		next.err = old.close()
		if next.err == nil {
			next.desk, next.err = s.open(next.ctx, options)
		}
	}()
	tell(s.onSwitch)
	tell(s.onStatus)
	s.Refresh()
	Run(s, job, readStatus, func(status app.Status, err error) {
		s.Status = status
		done(err)
	})
}
