package cluster

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gocql/gocql"
)

// router picks the node for each request: one that holds the partition, is in our data center, and is not silent.
// It never turns to another data center, whose quorum might not have seen our last write.
type router struct {
	gocql.HostSelectionPolicy
	*liveness

	connected     chan struct{}
	markConnected func()
	// routable says of each statement whether gocql knows yet which of its values is the partition.
	routable sync.Map
}

func newRouter(dataCentre string) *router {
	byToken := gocql.TokenAwareHostPolicy(gocql.DCAwareRoundRobinPolicy(dataCentre), gocql.ShuffleReplicas())
	r := &router{HostSelectionPolicy: byToken, liveness: newLiveness(), connected: make(chan struct{})}
	r.markConnected = sync.OnceFunc(func() { close(r.connected) })
	return r
}

func (r *router) Init(session *gocql.Session) {
	r.session = session
	r.HostSelectionPolicy.Init(session)
}

func (r *router) AddHost(host *gocql.HostInfo) {
	r.HostSelectionPolicy.AddHost(host)
	if r.IsLocal(host) {
		r.add(host)
	}
}

func (r *router) RemoveHost(host *gocql.HostInfo) {
	r.HostSelectionPolicy.RemoveHost(host)
	r.remove(host)
}

func (r *router) HostUp(host *gocql.HostInfo) {
	r.HostSelectionPolicy.HostUp(host)
	if r.IsLocal(host) {
		r.markConnected()
	}
}

// Ready implements gocql.ReadyPolicy, so that a session starts with its first node and does not wait for its last.
// gocql asks as each connection is made or fails, a moment before it calls HostUp.
func (r *router) Ready() bool {
	select {
	case <-r.connected:
		return true
	case <-time.After(50 * time.Millisecond):
		return false
	}
}

// Pick returns the nodes to try, until gocql finds one to which it is connected.
func (r *router) Pick(q gocql.ExecutableQuery) gocql.NextHost {
	a := attemptOf(q.Context())
	if a.only != nil {
		return inTurn([]gocql.SelectedHost{onlyHost{a.only}})
	}
	if !r.isRoutable(q) {
		q = nil
	}
	next := r.HostSelectionPolicy.Pick(q)
	var passedOver []gocql.SelectedHost
	var lastResort gocql.NextHost
	choose := func() gocql.SelectedHost {
		for host := next(); host != nil && r.IsLocal(host.Info()); host = next() {
			switch {
			case r.isSilent(host.Info()):
				passedOver = append(passedOver, host)
			case host.Info() == a.avoid:
				passedOver = slices.Insert(passedOver, 0, host)
			default:
				return host
			}
		}
		if lastResort == nil {
			lastResort = inTurn(passedOver)
		}
		return lastResort()
	}
	return func() gocql.SelectedHost {
		host := choose()
		if host != nil {
			a.host.Store(host.Info())
		}
		return host
	}
}

func inTurn(hosts []gocql.SelectedHost) gocql.NextHost {
	return func() (host gocql.SelectedHost) {
		if len(hosts) > 0 {
			host, hosts = hosts[0], hosts[1:]
		}
		return host
	}
}

type onlyHost struct{ host *gocql.HostInfo }

func (h onlyHost) Info() *gocql.HostInfo { return h.host }
func (onlyHost) Mark(error)              {}

// isRoutable says whether gocql can tell a request's partition without waiting. It learns each statement from
// a node of its own choice, which may be paused, so that is done on the side and any node serves meanwhile.
func (r *router) isRoutable(q gocql.ExecutableQuery) bool {
	var first gocql.BatchEntry
	switch q := q.(type) {
	case *gocql.Query:
		first = gocql.BatchEntry{Stmt: q.Statement(), Args: q.Values()}
	case *gocql.Batch:
		first = q.Entries[0]
	}
	known, asked := r.routable.Load(first.Stmt)
	if !asked {
		r.routable.Store(first.Stmt, false)
		go r.learnRoute(first)
	}
	return known == true
}

func (r *router) learnRoute(example gocql.BatchEntry) {
	ctx, cancel := context.WithTimeout(r.life, time.Second)
	defer cancel()
	if _, err := r.session.Query(example.Stmt, example.Args...).WithContext(ctx).GetRoutingKey(); err != nil {
		r.routable.Delete(example.Stmt)
		return
	}
	r.routable.Store(example.Stmt, true)
}
