package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// connection is a session that is replaced when it stops working.
type connection struct {
	*dialer
	session      atomic.Pointer[session]
	reconnecting atomic.Bool
	// refused is why the session cannot be replaced, if that is no outage.
	refused atomic.Pointer[error]
	fence   atomic.Pointer[fence]
	// life ends with close.
	life context.Context
	end  context.CancelFunc
}

// attempt is what the router is told of one try at a request, and what it tells.
type attempt struct {
	// only is the one node to ask, and avoid is the one at which the last attempt failed.
	only, avoid *gocql.HostInfo
	host        atomic.Pointer[gocql.HostInfo]
}

type attemptKey struct{}

func attemptOf(ctx context.Context) *attempt {
	if a, found := ctx.Value(attemptKey{}).(*attempt); found {
		return a
	}
	return &attempt{}
}

// retry runs an idempotent request until it works. It gives up with store.ErrUnreachable.
//
// Attempts never overlap here, but a node may carry out an abandoned one when it wakes. So a write whose order
// matters brings its own timestamp or condition.
func (c *connection) retry(
	ctx context.Context, limits timeouts, request func(context.Context, *gocql.Session) error,
) error {
	began := time.Now()
	var last *gocql.HostInfo
	givenUp := 0
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		a := &attempt{avoid: last}
		limited, cancel := context.WithTimeout(ctx, min(limits.attempt, limits.total-time.Since(began)))
		err := c.session.Load().try(context.WithValue(limited, attemptKey{}, a), limits, givenUp < mostGivenUp, request)
		cancel()
		last = a.host.Load()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case c.life.Err() != nil:
			return store.ErrClosed
		case isFinal(err):
			return fmt.Errorf("the cluster refused a request: %w", err)
		case errors.Is(err, errHeldUp) && limits.once:
			return err
		case errors.Is(err, errHeldUp):
			givenUp++
		case errors.Is(err, gocql.ErrNoConnections):
			go c.reconnect()
		}
		if spent := time.Since(began) + pause; spent >= limits.total || isShortOfNodes(err) && spent >= limits.total/8 {
			return c.giveUp(err)
		}
		time.Sleep(pause)
	}
}

func (c *connection) giveUp(err error) error {
	if refused := c.refused.Load(); refused != nil && errors.Is(err, gocql.ErrNoConnections) {
		return *refused
	}
	return fmt.Errorf("%w at %s: %s", store.ErrUnreachable, c.Address, describe(err))
}

// try makes one attempt. It costs a request that is answered promptly no more than a timer.
func (s *session) try(
	ctx context.Context, limits timeouts, mayGiveUp bool, request func(context.Context, *gocql.Session) error,
) error {
	if !mayGiveUp {
		return request(ctx, s.Session)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	watching := time.AfterFunc(probeAfter, func() { s.watch(ctx, limits, giveUp) })
	defer watching.Stop()
	err := request(ctx, s.Session)
	if errors.Is(err, context.Canceled) {
		return context.Cause(ctx)
	}
	return err
}

// watch gives up a slow attempt once a silent node is to blame.
func (s *session) watch(ctx context.Context, limits timeouts, giveUp context.CancelCauseFunc) {
	const interval = 10 * time.Millisecond
	began := time.Now().Add(-probeAfter)
	for ctx.Err() == nil {
		overdue := limits.whileSilent > 0 && time.Since(began) >= limits.whileSilent
		if s.router.isSilent(attemptOf(ctx).host.Load()) || overdue && s.router.anySilent() {
			giveUp(errHeldUp)
			return
		}
		s.router.suspect()
		time.Sleep(interval)
	}
}

// HasSilentNode says whether a node of our data center is known not to answer.
func (c *connection) HasSilentNode() bool { return c.session.Load().router.anySilent() }

// isShortOfNodes says that the cluster knows it has too few, so that it is not worth waiting long for.
func isShortOfNodes(err error) bool {
	return errors.As(err, new(*gocql.RequestErrUnavailable)) || errors.Is(err, gocql.ErrNoConnections)
}

// isFinal says whether asking again would get the same answer.
func isFinal(err error) bool {
	if request, isAnswer := errors.AsType[gocql.RequestError](err); isAnswer {
		code := request.Code()
		isMistake := code >= gocql.ErrCodeSyntax && code <= gocql.ErrCodeAlreadyExists
		return isMistake || code == gocql.ErrCodeCredentials || metTombstoneLimit(err)
	}
	return errors.As(err, new(gocql.MarshalError)) || errors.As(err, new(gocql.UnmarshalError))
}

// metTombstoneLimit goes by the text, since version 4 of the protocol has no code for the cause of a failure.
func metTombstoneLimit(err error) bool {
	failure, failed := errors.AsType[*gocql.RequestErrReadFailure](err)
	return failed && strings.Contains(strings.ToLower(failure.Message()), "tombstones")
}

// reconnect dials until it has a new session. After all its hosts were down, the old one may never try them again.
func (c *connection) reconnect() {
	if !c.reconnecting.CompareAndSwap(false, true) {
		return
	}
	defer c.reconnecting.Store(false)
	for c.life.Err() == nil {
		session, err := c.dial(c.life)
		if err == nil {
			c.refused.Store(nil)
			c.session.Swap(session).close()
			break
		}
		if errors.Is(err, ErrRefused) {
			c.refused.Store(&err)
			time.Sleep(5 * time.Second)
		} else {
			c.refused.Store(nil)
			time.Sleep(250 * time.Millisecond)
		}
	}
	if c.life.Err() != nil {
		c.session.Load().close()
	}
}

// Close implements store.Backend.
func (c *connection) Close() error {
	c.end()
	c.session.Load().close()
	return nil
}
