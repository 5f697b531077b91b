package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// ErrRefused says that a node answered, and would not have our password or we would not have its certificate.
var ErrRefused = errors.New("the connection was refused")

// dialler makes sessions.
type dialler struct {
	Address
	base gocql.ClusterConfig
}

func newDialler(address Address) (*dialler, error) {
	config := gocql.NewCluster(address.Hosts...)
	config.ProtoVersion, config.NumConns = 4, 1
	config.Consistency = gocql.LocalQuorum
	config.DefaultTimestamp = false // desks' clocks are wrong
	config.ConnectTimeout, config.Timeout = 2*time.Second, bulk.attempt
	config.ReconnectInterval = time.Second
	config.ReconnectionPolicy = &gocql.ConstantReconnectionPolicy{MaxRetries: 1}
	config.WriteCoalesceWaitTime, config.Dialer = 0, gatheringDialler{net.Dialer{Timeout: config.ConnectTimeout}}
	config.Logger = log.New(io.Discard, "", 0) // failures come back as errors
	if address.User != "" {
		password, err := address.password()
		if err != nil {
			return nil, err
		}
		config.Authenticator = gocql.PasswordAuthenticator{Username: address.User, Password: password}
	}
	if address.TLS {
		secure, err := address.tlsConfig()
		if err != nil {
			return nil, err
		}
		config.SslOpts = &gocql.SslOptions{Config: secure, EnableHostVerification: true}
	}
	return &dialler{address, *config}, nil
}

// dial returns a session on the keyspace, or one on the given hosts alone for looking around.
func (d *dialler) dial(ctx context.Context, onKeyspace bool) (*gocql.Session, error) {
	config := d.base
	if config.DisableInitialHostLookup = !onKeyspace; onKeyspace {
		config.Keyspace = d.Keyspace
		config.PoolConfig.HostSelectionPolicy = gocql.TokenAwareHostPolicy(localOnly{gocql.DCAwareRoundRobinPolicy(d.DataCentre)}, gocql.ShuffleReplicas())
	}
	ctx, cancel := context.WithTimeout(ctx, prompt.total)
	defer cancel()
	type dialled struct {
		session *gocql.Session
		err     error
	}
	done := make(chan dialled)
	go func() { // CreateSession takes no context
		session, err := config.CreateSession()
		select {
		case done <- dialled{session, err}:
		case <-ctx.Done():
			if err == nil {
				session.Close()
			}
		}
	}()
	select {
	case result := <-done:
		return result.session, d.explain(result.err)
	case <-ctx.Done():
		return nil, d.explain(ctx.Err())
	}
}

// localOnly never falls back to another data centre, whose quorum might not have seen our last write.
type localOnly struct{ gocql.HostSelectionPolicy }

func (p localOnly) Pick(q gocql.ExecutableQuery) gocql.NextHost {
	next := p.HostSelectionPolicy.Pick(q)
	return func() gocql.SelectedHost {
		if host := next(); host != nil && p.IsLocal(host.Info()) {
			return host
		}
		return nil
	}
}

// explain tells a refusal from an outage, by the text of the error, which is all that gocql keeps of it.
func (d *dialler) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	cause := strings.TrimPrefix(err.Error(), "gocql: unable to create session: ")
	cause = strings.TrimPrefix(cause, "unable to connect to initial hosts: ")
	for _, sign := range []string{"password are incorrect", "authentication required", "tls: "} {
		if strings.Contains(cause, sign) {
			return fmt.Errorf("%s: %w: %s", d.Address, ErrRefused, cause)
		}
	}
	return fmt.Errorf("%w at %s: %s", store.ErrUnreachable, d.Address, cause)
}

// connection is a session that is replaced when it stops working.
type connection struct {
	*dialler
	session atomic.Pointer[gocql.Session]
	mending atomic.Bool
	// life ends with close.
	life context.Context
	end  context.CancelFunc
}

// patience says how long one attempt at a query may take, and all of them.
type patience struct{ attempt, total time.Duration }

var (
	// prompt is for when someone is waiting. A node that has just died still counts as up,
	// and Cassandra would wait five seconds for it. One that has just started takes 2.5 to ask another.
	prompt = patience{3 * time.Second, 4 * time.Second}
	// bulk rides out a busy node's pauses.
	bulk = patience{15 * time.Second, time.Minute}
)

// do runs an idempotent request until it works. It gives up with store.ErrUnreachable.
func (c *connection) do(ctx context.Context, p patience, request func(context.Context, *gocql.Session) error) error {
	began := time.Now()
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		attempt, cancel := context.WithTimeout(ctx, min(p.attempt, p.total-time.Since(began)))
		err := request(attempt, c.session.Load())
		cancel()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case c.life.Err() != nil:
			return store.ErrClosed
		case isFinal(err):
			return fmt.Errorf("the cluster refused a request: %w", err)
		}
		if errors.Is(err, gocql.ErrNoConnections) {
			go c.mend()
		}
		// A cluster that knows it is short of nodes is not worth waiting long for.
		var short *gocql.RequestErrUnavailable
		known := errors.As(err, &short) || errors.Is(err, gocql.ErrNoConnections)
		if spent := time.Since(began) + pause; spent >= p.total || known && spent >= p.total/8 {
			return fmt.Errorf("%w at %s: %s", store.ErrUnreachable, c.Address, describe(err))
		}
		time.Sleep(pause)
	}
}

func describe(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "too few nodes answered in time"
	}
	return strings.TrimPrefix(err.Error(), "gocql: ")
}

// isFinal says whether asking again would get the same answer.
func isFinal(err error) bool {
	if request, isAnswer := errors.AsType[gocql.RequestError](err); isAnswer {
		code := request.Code()
		return code == gocql.ErrCodeCredentials || code >= gocql.ErrCodeSyntax && code <= gocql.ErrCodeAlreadyExists
	}
	return errors.As(err, new(gocql.MarshalError)) || errors.As(err, new(gocql.UnmarshalError))
}

// mend dials until it has a new session. After all its hosts were down, the old one may never try them again.
func (c *connection) mend() {
	if c.mending.Swap(true) {
		return
	}
	defer c.mending.Store(false)
	for c.life.Err() == nil {
		if session, err := c.dial(c.life, true); err == nil {
			c.session.Swap(session).Close()
			break
		}
		time.Sleep(250 * time.Millisecond)
	}
	if c.life.Err() != nil {
		c.session.Load().Close()
	}
}

// Close implements store.Backend.
func (c *connection) Close() error {
	c.end()
	c.session.Load().Close()
	return nil
}
