package session

import (
	"context"
	"sync"
	"time"
)

// Job is one line of background work, such as a screen's checks. Starting it again drops what it was doing,
// so a slow earlier result never replaces a newer one. The zero Job is idle.
type Job struct{ running *run }

type run struct {
	on     *connection
	cancel context.CancelFunc
	// deliver hands over the result, which there is once ready is closed.
	ready   chan struct{}
	deliver func()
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

// Catch waits for about one frame, and hands the result over at once if it comes in that time. A key's handler
// calls it last, so that the result is drawn in the frame that follows the key, and not in one or two after that.
func (j *Job) Catch() { j.CatchWithin(20 * time.Millisecond) }

// CatchWithin is Catch for work that takes longer, and that a frame drawn meanwhile would slow.
func (j *Job) CatchWithin(timeout time.Duration) {
	if this := j.running; this != nil {
		select {
		case <-this.ready:
			this.deliver()
		case <-time.After(timeout):
		}
	}
}

// IfSlow calls a function on the window's goroutine, if what a job is doing now is still awaited after a time.
func (s *Session) IfSlow(job *Job, after time.Duration, slow func()) {
	this := job.running
	time.AfterFunc(after, func() {
		s.post(func() {
			if job.running == this && job.Busy() {
				slow()
			}
		})
	})
}

// Run does work on the store in the background, and hands its result to done on the window's goroutine.
//
// The work takes an interface of the caller's own, with the methods of app.Desk that it needs. Beside that
// interface, have the compiler check it: var _ desk = (*app.Desk)(nil).
func Run[D, T any](s *Session, job *Job, work func(context.Context, D) (T, error), done func(T, error)) {
	c, asked := s.current, !s.unasked
	Do(s, job, func(ctx context.Context) (none T, _ error) {
		<-c.ready
		if c.err != nil {
			return none, c.err
		}
		return work(ctx, c.desk.(D))
	}, func(result T, err error) {
		done(result, err)
		s.noteSignIn(err, asked)
	})
}

// Do is Run for work that needs no store.
func Do[T any](s *Session, job *Job, work func(context.Context) (T, error), done func(T, error)) {
	start(s, job, work, done, func() {})
}

func start[T any](s *Session, job *Job, work func(context.Context) (T, error), done func(T, error), dropped func()) {
	job.Drop()
	c := s.current
	ctx, cancel := context.WithCancel(c.ctx)
	this := &run{on: c, cancel: cancel, ready: make(chan struct{})}
	job.running = this
	c.work.Go(func() {
		defer cancel()
		result, err := work(ctx)
		this.deliver = sync.OnceFunc(func() {
			if job.running != this || !job.Busy() {
				dropped()
				return
			}
			job.running = nil
			done(result, err)
		})
		close(this.ready)
		s.post(this.deliver)
	})
}
