// Package session holds the store that the window has open, and runs work on it in the background.
//
// It knows no widget. Its methods, and the functions given to them, run on one goroutine: the window's.
package session

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"namesake/app"
	"namesake/app/serve/login"
)

// Desk is what a session itself needs of an app.Desk. Each screen names what it needs: see Run.
type Desk interface {
	Status(ctx context.Context) (app.Status, error)
	Close() error
}

// Opener opens a store.
type Opener func(context.Context, app.StoreOptions) (Desk, error)

// Session is the window's view of its store.
type Session struct {
	// Options are those of the store that is open, or that is opening or failed to.
	Options app.StoreOptions
	Status  app.Status
	Opening bool
	// Upgrading says that a store is being upgraded as it opens, and Upgraded what share of that is done.
	Upgrading bool
	Upgraded  float64
	// Err says why there is no store, or why it no longer answers.
	Err error

	opener         Opener
	post           func(func())
	current        *connection
	background     sync.WaitGroup
	saved          chan struct{}
	refresh, watch Job
	onStatus       []func()
	onSwitch       []func()
	onSignInEnded  []func()
	// signInEnded says that the service's sign-in must be made again. The screens keep what they hold meanwhile.
	signInEnded bool
	// unasked is set while Every runs a function.
	unasked bool
	// replicaLine is how the replica was last described.
	replicaLine string
}

// connection is one open store and the work that is using it.
type connection struct {
	ready  chan struct{}
	desk   Desk
	err    error
	ctx    context.Context
	cancel context.CancelFunc
	work   sync.WaitGroup
}

func newConnection() *connection {
	c := &connection{ready: make(chan struct{})}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

func (c *connection) close() error {
	c.cancel()
	<-c.ready
	c.work.Wait()
	if c.err != nil {
		return nil //nolint:nilerr // a store that never opened has nothing to close
	}
	return c.desk.Close()
}

// Start begins to open a store. post runs a function on the window's goroutine.
// Work that is started meanwhile waits for the store.
func Start(open Opener, post func(func()), options app.StoreOptions) *Session {
	c := newConnection()
	s := &Session{Options: options, Opening: true, opener: open, post: post, current: c}
	go func() {
		c.desk, c.err = s.open(c.ctx, options)
		close(c.ready)
	}()
	s.Refresh()
	return s
}

// open may be called from any goroutine.
func (s *Session) open(ctx context.Context, options app.StoreOptions) (Desk, error) {
	var percentShown atomic.Int32
	percentShown.Store(-1)
	show := func(upgrading bool, done float64) {
		s.post(func() {
			s.Upgrading, s.Upgraded = upgrading, done
			tell(s.onStatus)
		})
	}
	options.OnUpgrade = func(done float64) {
		percent := int32(100 * done)
		before := percentShown.Swap(percent)
		if percent != before {
			show(true, done)
		}
	}
	desk, err := s.opener(ctx, options)
	if percentShown.Load() >= 0 {
		show(false, 0)
	}
	return desk, err
}

// OnStatus calls a function now and whenever Status, Opening, Upgraded or Err changes.
func (s *Session) OnStatus(listen func()) {
	s.onStatus = append(s.onStatus, listen)
	listen()
}

// OnSwitch calls a function whenever another store takes this one's place, so that nothing read from
// the old store stays on show. Work on the old store is dropped without a word.
func (s *Session) OnSwitch(listen func()) { s.onSwitch = append(s.onSwitch, listen) }

// Post runs a function on the window's goroutine. It alone may be called from any other.
func (s *Session) Post(f func()) { s.post(f) }

func readStatus(ctx context.Context, desk Desk) (app.Status, error) { return desk.Status(ctx) }

// Refresh reads the store's status again.
func (s *Session) Refresh() {
	Run(s, &s.refresh, readStatus, func(status app.Status, err error) {
		if errors.Is(err, login.ErrEnded) && s.Status.Grant != nil {
			return // The role stays, and so does the screen that is in front.
		}
		s.Status, s.Err, s.Opening, s.signInEnded = status, err, false, false
		tell(s.onStatus)
		s.watchReplica()
	})
}

func (s *Session) isOpen(options app.StoreOptions) bool {
	sameReplica := options.Replica == s.Options.Replica && options.FromReplica == s.Options.FromReplica
	if s.Err != nil || s.signInEnded || options.Demo != s.Options.Demo || !sameReplica {
		return false
	}
	sameKey := options.KeyFile == s.Options.KeyFile || options.KeyFile == s.Status.KeyFile
	sameKey = sameKey && options.Token == s.Options.Token
	return options.Demo || sameKey && (options.Location == s.Options.Location || options.Location == s.Status.Location)
}

// Test says what a store holds, without switching to it.
func (s *Session) Test(job *Job, options app.StoreOptions, done func(app.Status, error)) {
	if s.isOpen(options) {
		Run(s, job, readStatus, done)
		return
	}
	Do(s, job, func(ctx context.Context) (app.Status, error) {
		options.Replica = "" // a test starts no copy
		desk, err := s.open(ctx, options)
		if err != nil {
			return app.Status{}, err
		}
		status, err := desk.Status(ctx)
		return status, errors.Join(err, desk.Close())
	}, done)
}

// Switch opens another store. The present one stays open unless that succeeds, or needs its replica.
func (s *Session) Switch(job *Job, options app.StoreOptions, done func(error)) {
	if s.isOpen(options) {
		job.Drop()
		done(nil)
		return
	}
	if options.Replica != "" && options.Replica == s.Options.Replica {
		s.reopen(job, options, done)
		return
	}
	next := newConnection()
	start(s, job, func(ctx context.Context) (app.Status, error) {
		defer close(next.ready)
		// The store outlives this job, so the job may cancel it only while it is opening.
		defer context.AfterFunc(ctx, next.cancel)()
		next.desk, next.err = s.open(next.ctx, options)
		if next.err != nil {
			return app.Status{}, next.err
		}
		return next.desk.Status(ctx)
	}, func(status app.Status, err error) {
		err = errors.Join(err, context.Cause(next.ctx))
		if err != nil {
			s.retire(next)
		} else {
			s.retire(s.current)
			s.current, s.Options, s.Status, s.Err, s.Opening = next, options, status, nil, false
			s.signInEnded = false
			tell(s.onSwitch)
			tell(s.onStatus)
			s.watchReplica()
		}
		done(err)
	}, func() { s.retire(next) })
}

func (s *Session) retire(c *connection) {
	c.cancel()
	// Writes are durable when acknowledged, so a store that fails to close has lost nothing.
	s.background.Go(func() { _ = c.close() })
}

// Close cancels all work, waits for it and closes the store.
func (s *Session) Close() error {
	defer s.background.Wait()
	return s.current.close()
}

func tell(listeners []func()) {
	for _, listen := range listeners {
		listen()
	}
}
