package replica

import (
	"context"
	"errors"
	"sync"
	"time"

	"namesake/store"
)

// syncInterval keeps a replica within a second or so of its cluster.
const syncInterval = 400 * time.Millisecond

// Link keeps a replica following its cluster in the background, through outages and restarts.
type Link struct {
	replica *Backend
	connect func(context.Context) (*store.Store, error)
	stop    context.CancelFunc
	stopped chan struct{}

	mu     sync.Mutex
	source *store.Store
	// trouble is why the last sync, or a request since, failed.
	trouble error
}

// StartLink starts following. Source is the cluster's store if it is open already, which the Link then owns;
// otherwise connect is tried until it opens it.
func StartLink(
	ctx context.Context, replica *Backend, source *store.Store, connect func(context.Context) (*store.Store, error),
) *Link {
	l := &Link{replica: replica, connect: connect, source: source, stopped: make(chan struct{})}
	if source == nil {
		l.trouble = store.ErrUnreachable
	}
	ctx, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	go l.run(ctx)
	return l
}

func (l *Link) run(ctx context.Context) {
	defer close(l.stopped)
	var follower *Follower
	for ctx.Err() == nil {
		var err error
		if follower == nil {
			follower, err = l.follow(ctx)
		}
		if err == nil {
			_, err = follower.Sync(ctx)
		}
		wait := syncInterval
		if errors.Is(err, store.ErrRotated) || errors.Is(err, store.ErrRotating) {
			l.replica.isShut.Store(true)
		}
		l.note(err)
		if err != nil && !errors.Is(err, store.ErrUnreachable) {
			wait = 30 * time.Second // asking again at once would only lock an account or fill a log
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
}

func (l *Link) follow(ctx context.Context) (_ *Follower, err error) {
	source, _ := l.current()
	if source == nil {
		source, err = l.connect(ctx)
		if err != nil {
			return nil, err
		}
	}
	follower, err := Follow(ctx, l.replica, source)
	if err != nil {
		err = errors.Join(err, source.Close())
		source = nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.source = source
	return follower, err
}

func (l *Link) note(trouble error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trouble = trouble
}

func (l *Link) current() (*store.Store, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.source, l.trouble
}

// Trouble says why the replica is not following, or nothing if it is.
func (l *Link) Trouble() error {
	_, trouble := l.current()
	return trouble
}

// Cluster returns the cluster's back end, or nil while it cannot be reached.
func (l *Link) Cluster() store.Backend {
	if source, trouble := l.current(); source != nil && !errors.Is(trouble, store.ErrUnreachable) {
		return source.Backend()
	}
	return nil
}

// Close stops following, and closes the cluster but not the replica.
func (l *Link) Close() error {
	l.stop()
	<-l.stopped
	if l.source == nil {
		return nil
	}
	return l.source.Close()
}
