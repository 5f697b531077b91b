package app

import (
	"context"
	"errors"
	"fmt"

	"namesake/app/casework/approval"
	"namesake/app/casework/dossier"
	"namesake/app/casework/moved"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/app/onfile"
	"namesake/app/people"
	"namesake/app/people/alerts"
	"namesake/app/people/register"
	"namesake/app/people/rings"
	"namesake/app/rights/dispute"
	"namesake/app/serve/signon"
	"namesake/app/serve/webhooks"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/replica"
)

// Opened is a store that this process holds open, and the parts of app that work on it. It is a Handler.
type Opened struct {
	connection
	checker      *check.Checker
	records      *onfile.Records
	watcher      alerts.Watcher
	people       people.People
	investigator dossier.Investigator
	// A cluster and its replica have their own change feeds, so each has its own caches.
	online, offline side
	upkeep          upkeep
	sender          *webhooks.Sender
	signOn          signon.Verifier
	presence        approval.Presence
}

// connection is how a store was reached.
type connection struct {
	store    *store.Store
	kind     StoreKind
	location string
	// replica is set if the store is or has one, and link while that follows its cluster.
	replica *replica.Backend
	link    *replica.Link
}

// side is what is held in memory of a store itself, or else of its replica.
type side struct {
	readOnly bool
	queue    queue.Queue
	rings    rings.Keeper
	analyst  *insights.Analyst
	reporter report.Reporter
	register *register.Register
}

func newOpened(c connection) *Opened {
	o := &Opened{connection: c}
	o.checker = check.New(c.store, o.offlineCaveat)
	o.people = people.People{
		Store: c.store, Checker: o.checker, Register: func() *register.Register { return o.side().register },
	}
	o.online.register = register.New(c.store, o.checker, false)
	o.offline.register = register.New(c.store, o.checker, true)
	o.records = &onfile.Records{
		Store: c.store, TombstonesOf: o.people.TombstonesOf, Follow: moved.Follow, FollowSources: dispute.Follow,
	}
	o.investigator = dossier.Investigator{
		Store: c.store, Checker: o.checker, Keeper: func() *rings.Keeper { return &o.side().rings },
		RecordsNamed: o.people.RecordsNamed,
	}
	o.sender = &webhooks.Sender{Shared: c.kind == ClusterStore}
	o.watcher = alerts.Watcher{Store: c.store, Checker: o.checker, Queue: &o.online.queue}
	o.online.rings = rings.Keeper{Store: c.store, Queue: &o.online.queue}
	o.offline.rings = rings.Keeper{Store: c.store, Queue: &o.offline.queue, ReadOnly: true}
	o.online.analyst = insights.New(c.store, c.store)
	if c.replica != nil {
		// A replica cannot replace the cluster's rollups, and may hold a copy that caught them half saved.
		o.offline.readOnly, o.offline.analyst = true, insights.New(c.store, memory.Store())
	}
	return o
}

// Handle implements Handler.
func (o *Opened) Handle(ctx context.Context, call Call) error {
	if call.NeedsStoreItself && o.answering() == ReplicaStore {
		return o.errReadOnly()
	}
	if call.NeedsStoreItself { // It changes records, lists, cases or settings.
		defer o.upkeep.changed.Store(true)
	}
	o.notePresence(ctx, call.UseCase)
	return call.run(ctx, o, call)
}

// Close implements Handler.
func (o *Opened) Close() error {
	o.FinishUpkeep()
	return o.close()
}

// KeyFile returns where the store's secret is. Unlike Status, it works on a damaged store.
func (o *Opened) KeyFile() string {
	place, _ := o.store.KeyFile()
	return string(place)
}

func (o *Opened) side() *side {
	if o.answering() == ReplicaStore {
		return &o.offline
	}
	return &o.online
}

// answering is the kind of store that answers just now: a replica stands in for a cluster that cannot be reached.
func (c *connection) answering() StoreKind {
	if c.link != nil && c.link.Cluster() == nil {
		return ReplicaStore
	}
	return c.kind
}

// errReadOnly is the error for a change that is asked of a replica.
func (c *connection) errReadOnly() error {
	if c.kind == ClusterStore {
		return fmt.Errorf("%w, and until it can, %w", ErrUnreachable, ErrReplica)
	}
	return ErrReplica
}

// offlineCaveat is empty unless a replica is answering.
func (c *connection) offlineCaveat() string {
	if c.answering() != ReplicaStore {
		return ""
	}
	caveat := "Answered from a replica that synced " + (&Replica{Synced: c.replica.State().Synced}).Age()
	if c.link != nil && c.link.Cluster() == nil {
		caveat += ", because the cluster cannot be reached"
	}
	return caveat + "."
}

func (c *connection) close() error {
	var err error
	if c.link != nil {
		err = c.link.Close()
	}
	return errors.Join(err, c.store.Close())
}
