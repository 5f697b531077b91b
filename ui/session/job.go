package session

import (
	"context"

	"namesake/app"
)

// Job is one line of background work, such as a screen's checks. Starting it again drops what it was doing,
// so a slow earlier result never replaces a newer one. The zero Job is idle.
type Job struct{ running *run }

type run struct {
	on     *connection
	cancel context.CancelFunc
}

// Busy says whether a result is awaited.
func (j *Job) Busy() bool { return j.running != nil && j.running.on.ctx.Err() == nil }

// Cancel asks the work to stop. Its result, most likely an error, still arrives.
func (j *Job) Cancel() {
	if j.running != nil {
		j.running.cancel()
	}
}

// Drop cancels the work and discards its result.
func (j *Job) Drop() {
	j.Cancel()
	j.running = nil
}

// Run does work on the store in the background, and hands its result to done on the window's goroutine.
func Run[T any](s *Session, job *Job, work func(context.Context, app.Desk) (T, error), done func(T, error)) {
	c := s.current
	Do(s, job, func(ctx context.Context) (none T, _ error) {
		<-c.ready
		if c.err != nil {
			return none, c.err
		}
		return work(ctx, c.desk)
	}, done)
}

// Do is Run for work that needs no store.
func Do[T any](s *Session, job *Job, work func(context.Context) (T, error), done func(T, error)) {
	start(s, job, work, done, func() {})
}

func start[T any](s *Session, job *Job, work func(context.Context) (T, error), done func(T, error), dropped func()) {
	job.Drop()
	c := s.current
	ctx, cancel := context.WithCancel(c.ctx)
	this := &run{c, cancel}
	job.running = this
	c.work.Go(func() {
		defer cancel()
		result, err := work(ctx)
		s.post(func() {
			if job.running != this || !job.Busy() {
				dropped()
				return
			}
			job.running = nil
			done(result, err)
		})
	})
}
