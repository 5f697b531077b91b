// Package cluster is the back end on Apache Cassandra.
//
// Every read asks for one partition, at LOCAL_QUORUM, so a check costs the same however many nodes there are.
// Nothing is atomic across partitions, and the order of writes stands in for that: postings go before their
// item, so whatever is stored can be found, and a change is announced before its write and confirmed after.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"namesake/store"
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
	settle time.Duration
	clock  serverClock
	size   sizeEstimate
	// listed remembers the members of listings that this process has written.
	listed sync.Map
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
	return &Backend{connection: c, settle: cmp.Or(options.Settle, 10*time.Second)}, nil
}

// serverClock tells the cluster's time, since a desk's own may be hours out.
type serverClock struct {
	mu sync.Mutex
	// told is what a node said when the desk's clock read asked.
	told, asked time.Time
	last        int64
}

// now returns the cluster's time, to the microsecond and never the same twice.
func (b *Backend) now(ctx context.Context) (time.Time, error) {
	const maxAge = 30 * time.Second
	c := &b.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	// The wall clock, unlike the monotonic one, notices when a laptop has slept.
	if time.Since(c.asked) > maxAge || time.Since(c.asked.Round(0)).Abs() > maxAge {
		c.mu.Unlock()
		told, err := column[int64]("SELECT toUnixTimestamp(now()) FROM system.local").all(ctx, b.connection, prompt)
		c.mu.Lock()
		if err != nil {
			return time.Time{}, fmt.Errorf("asking the time: %w", err)
		}
		c.told, c.asked = time.UnixMilli(told[0]), time.Now()
	}
	c.last = max(c.last+1, c.told.Add(time.Since(c.asked)).UnixMicro())
	return time.UnixMicro(c.last), nil
}

// Now implements store.Backend.
func (b *Backend) Now(ctx context.Context) (store.Cursor, error) {
	now, err := b.now(ctx)
	return store.CursorAt(now.Add(-b.settle)), err
}

// list adds a member to a listing, which is a small set that says what else there is to read.
func (b *Backend) list(ctx context.Context, listing string, member []byte) error {
	return b.exec(ctx, prompt, "INSERT INTO listings (listing, member) VALUES (?, ?)", listing, member)
}

// listOnce is list for a member that many writes have in common.
func (b *Backend) listOnce(ctx context.Context, listing string, member []byte) error {
	if last, _ := b.listed.Load(listing); last == string(member) {
		return nil
	}
	err := b.list(ctx, listing, member)
	if err == nil {
		b.listed.Store(listing, string(member))
	}
	return err
}

func (b *Backend) unlist(ctx context.Context, listing string, member []byte) error {
	b.listed.CompareAndDelete(listing, string(member))
	return b.exec(ctx, prompt, "DELETE FROM listings WHERE listing = ? AND member = ?", listing, member)
}

// listAt is list for a member that comes and goes, where the higher stamp is to win.
func (b *Backend) listAt(ctx context.Context, listing string, member []byte, stamp int64) error {
	const statement = "INSERT INTO listings (listing, member) VALUES (?, ?) USING TIMESTAMP ?"
	return b.exec(ctx, prompt, statement, listing, member, stamp)
}

// unlistAt undoes listAt with the same stamp or a lower one.
func (b *Backend) unlistAt(ctx context.Context, listing string, member []byte, stamp int64) error {
	const statement = "DELETE FROM listings USING TIMESTAMP ? WHERE listing = ? AND member = ?"
	return b.exec(ctx, prompt, statement, stamp, listing, member)
}

var listings = blobSlicer("SELECT member FROM listings WHERE listing = ? AND member >= ? AND member < ? LIMIT ?")

// members reads a listing's members from one through another.
func members(listing string, from, through []byte) divisible[[]byte] {
	return listings.between(from, justAfter(through), noLimit, listing)
}
