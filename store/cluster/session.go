package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"
)

const connectTimeout = 2 * time.Second

// session is gocql's, with sockets of our own, so that it can be ended whatever its nodes are doing.
type session struct {
	*gocql.Session
	// router is nil in a session with one node.
	router *router
	trust  *trust
	names  map[netip.Addr][]string
	// refused is the latest refusal that any node gave. gocql would keep only its text, or nothing.
	refused atomic.Pointer[refusal]

	// Every socket closes when life ends.
	life context.Context
	end  context.CancelFunc
}

// openSession connects to the keyspace on every node or, with no router, to the contact alone.
func (d *dialer) openSession(ctx context.Context, through contact, r *router) (*session, error) {
	s := &session{router: r, trust: d.trust, names: through.names}
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, s.end) // CreateSession takes no context
	defer stop()

	config := gocql.NewCluster(through.address.String())
	config.Port = int(through.address.Port())
	config.ProtoVersion, config.NumConns = 4, 1
	config.Consistency = gocql.LocalQuorum
	config.DefaultTimestamp = false // desks' clocks are wrong
	config.ConnectTimeout, config.Timeout = connectTimeout, bulk.attempt
	config.ReconnectInterval = time.Second
	config.ReconnectionPolicy = &gocql.ConstantReconnectionPolicy{MaxRetries: 1}
	config.MaxWaitSchemaAgreement = 0 // gocql would wait for a paused node after each statement
	config.WriteCoalesceWaitTime = 0  // gatheringConn does better
	config.Authenticator = d.authenticator
	config.HostDialer, config.ConnectObserver = s, s
	config.Logger = log.New(io.Discard, "", 0) // failures come back as errors
	config.DisableInitialHostLookup = r == nil
	if r != nil {
		r.life = s.life
		config.Keyspace = d.Keyspace
		config.PoolConfig.HostSelectionPolicy = r
	}

	var err error
	s.Session, err = config.CreateSession()
	if err == nil {
		return s, nil
	}
	s.end()
	if refused := s.refused.Load(); refused != nil {
		return nil, refused
	}
	return nil, err
}

// close returns at once. gocql's Close waits on any request to a paused control node, and for ever if it meets
// a refresh of the ring (CASSGO-41). It is left to finish by itself, with no sockets and no way to open more.
func (s *session) close() {
	s.end()
	go s.Close()
}

// DialHost implements gocql.HostDialer.
func (s *session) DialHost(_ context.Context, host *gocql.HostInfo) (*gocql.DialedHost, error) {
	ctx, cancel := context.WithTimeout(s.life, connectTimeout)
	defer cancel()
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", host.ConnectAddressAndPort())
	if err != nil {
		return nil, err
	}
	conn := newGatheringConn(s.life, socket)
	if s.trust == nil {
		return &gocql.DialedHost{Conn: conn}, nil
	}
	ip := socket.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
	secured, err := s.trust.secure(ctx, conn, ip, s.names[ip])
	if err != nil {
		return nil, err
	}
	return &gocql.DialedHost{Conn: secured}, nil
}

// ObserveConnect implements gocql.ConnectObserver.
func (s *session) ObserveConnect(connect gocql.ObservedConnect) {
	if connect.Err != nil && deniesEntry(connect.Err) {
		s.refused.Store(&refusal{fmt.Sprintf("node %s: %s", connect.Host.ConnectAddress(), connect.Err)})
	}
}

// deniesEntry says whether a connection failed over a password or a certificate.
func deniesEntry(err error) bool {
	text := err.Error()
	if answer, isAnswer := errors.AsType[gocql.RequestError](err); isAnswer {
		// A node that cannot read its table of roles gives the same code as for a wrong password.
		return answer.Code() == gocql.ErrCodeCredentials && !strings.Contains(text, "Unable to perform authentication")
	}
	return isRefusal(err) || strings.Contains(text, "tls: ") || strings.HasPrefix(text, "authentication required")
}
