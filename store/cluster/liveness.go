package cluster

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"
)

const (
	// probeAfter is how long a request may wait before the nodes are probed, and the time between probes.
	probeAfter = 50 * time.Millisecond
	// leastLag is how far a node must fall behind the quickest to be called silent.
	leastLag = 100 * time.Millisecond
)

// liveness knows which of our data center's nodes are silent.
//
// A paused node keeps its connections open, and gocql and the other nodes take 15 seconds or more to give it up.
// So when any request is slow, every node is asked a trivial question. One that lags far behind the quickest is
// silent until it answers. Judging nodes against each other keeps a slow network or a busy desk from counting.
type liveness struct {
	session *gocql.Session
	life    context.Context
	// silent has a *gocql.HostInfo as the key for each such node.
	silent sync.Map

	mu sync.Mutex
	// nodes says of each whether it has a question to answer.
	nodes   map[*gocql.HostInfo]bool
	probing atomic.Bool
}

func newLiveness() *liveness { return &liveness{nodes: map[*gocql.HostInfo]bool{}} }

func (l *liveness) add(host *gocql.HostInfo) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, known := l.nodes[host]; !known {
		l.nodes[host] = false
	}
}

func (l *liveness) remove(host *gocql.HostInfo) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.nodes, func(node *gocql.HostInfo, _ bool) bool {
		if node.HostID() != host.HostID() {
			return false
		}
		l.silent.Delete(node)
		return true
	})
}

func (l *liveness) isSilent(host *gocql.HostInfo) bool {
	_, silent := l.silent.Load(host)
	return silent
}

func (l *liveness) anySilent() bool {
	for range l.silent.Range {
		return true
	}
	return false
}

// suspect has the nodes probed, unless that is under way.
func (l *liveness) suspect() {
	if l.probing.CompareAndSwap(false, true) {
		go l.probe()
	}
}

func (l *liveness) probe() {
	defer l.probing.Store(false)
	began := time.Now()
	answered := make(chan struct{}, 1)
	l.askAll(answered)
	select {
	case <-answered:
	case <-time.After(prompt.attempt):
		return
	}
	time.Sleep(max(leastLag, 2*time.Since(began)))

	l.mu.Lock()
	defer l.mu.Unlock()
	for host, waiting := range l.nodes {
		if waiting {
			l.silent.Store(host, nil)
		}
	}
}

func (l *liveness) askAll(answered chan<- struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for host, waiting := range l.nodes {
		if !waiting {
			l.nodes[host] = true
			go l.ask(host, answered)
		}
	}
}

// ask asks until the node answers or leaves the ring.
func (l *liveness) ask(host *gocql.HostInfo, answered chan<- struct{}) {
	ctx := context.WithValue(l.life, attemptKey{}, &attempt{only: host})
	for pause := 10 * time.Millisecond; l.life.Err() == nil; pause = min(2*pause, time.Second) {
		err := l.session.Query("SELECT key FROM system.local").WithContext(ctx).Exec()
		if !l.noteReply(host, err) {
			return
		}
		if err == nil {
			select {
			case answered <- struct{}{}:
			default:
			}
			return
		}
		time.Sleep(pause)
	}
}

// noteReply says whether the node is still in the ring.
func (l *liveness) noteReply(host *gocql.HostInfo, failure error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, inRing := l.nodes[host]
	if inRing && failure == nil {
		l.nodes[host] = false
		l.silent.Delete(host)
	}
	return inRing
}
