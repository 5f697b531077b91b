// Package cluster is the back end on Apache Cassandra.
//
// Every read of a check names its partitions, at LOCAL_QUORUM, so a check costs the same however many nodes there are.
// Nothing is atomic across partitions, and the order of writes stands in for that: postings go before their
// item, so whatever is stored can be found, and a change is announced before its write and confirmed after.
package cluster

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// Options say how to open a cluster.
type Options struct {
	// Create makes the keyspace and its tables if they are missing.
	Create bool
	// Upgrade brings the options of an earlier release's tables up to date.
	Upgrade bool
	// Copies is the number of copies in each data center of a new keyspace.
	// The default is three in each, or one on each node where there are fewer.
	Copies map[string]int
	// Settle is how long after its time of recording an entry may still appear; by default, ten seconds.
	// Half is for the write, and half for the nodes' clocks to differ. Every desk must use the same.
	Settle time.Duration
}

// Backend implements store.Backend on a keyspace.
type Backend struct {
	*connection
	settle  time.Duration
	clock   serverClock
	size    sizeEstimate
	listed  listedMembers
	chooser *laneChooser
	// lulls has the latest lull of each log.
	lulls sync.Map
}

// Open connects to a keyspace.
func Open(ctx context.Context, address Address, options Options) (*Backend, error) {
	d, err := newDialer(address)
	if err != nil {
		return nil, err
	}
	if err := d.prepare(ctx, options); err != nil {
		return nil, err
	}
	session, err := d.dial(ctx)
	if err != nil {
		return nil, err
	}
	c := &connection{dialer: d}
	c.session.Store(session)
	c.life, c.end = context.WithCancel(context.WithoutCancel(ctx))
	settle := cmp.Or(options.Settle, 10*time.Second)
	return &Backend{connection: c, settle: settle, chooser: newLaneChooser(len(d.known))}, nil
}
