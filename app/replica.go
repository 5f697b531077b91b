package app

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"

	"namesake/app/check"
	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/replica"
)

// DefaultReplica returns the folder in which the window keeps its replica of a cluster.
func DefaultReplica(location string) (string, error) {
	address, err := cluster.ParseAddress(location)
	if err != nil {
		return "", err
	}
	own, err := DefaultLocation()
	host := sha256.Sum256([]byte(address.Hosts[0]))
	return filepath.Join(filepath.Dir(own), "replicas", fmt.Sprintf("%s-%x", address.Keyspace, host[:4])), err
}

func unlockReplica(ctx context.Context, copied *replica.Backend, options StoreOptions) (*connection, error) {
	copied.OnSent = check.JudgeSent
	c, err := unlock(ctx, copied, options, ReplicaStore, copied.Folder())
	if errors.Is(err, store.ErrRotating) {
		return nil, fmt.Errorf("%w in this replica: run `namesake sync` to finish that", store.ErrRotating)
	}
	if err == nil {
		c.replica = copied
	}
	return c, err
}

// openReplica opens the replica of a cluster. It makes one if need be, and if the cluster is at hand.
func openReplica(ctx context.Context, options StoreOptions, source *connection) (*connection, error) {
	folder, err := openFolder(StoreOptions{Location: options.Replica, KeyFile: options.KeyFile, Create: source != nil})
	if err != nil {
		return nil, err
	}
	var copied *replica.Backend
	if source != nil {
		copied, err = replica.Make(ctx, folder, source.location, source.store.Manifest())
		if err == nil {
			err = source.store.CarryOver(ctx, copied, func(float64) {})
		}
	} else {
		copied, err = replica.Of(ctx, folder)
	}
	if copied == nil && err == nil {
		err = fmt.Errorf("%s is not a replica", folder.Folder())
	}
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return unlockReplica(ctx, copied, options)
}

// openBoth opens a cluster and its replica. If only the replica opens, it returns that beside ErrUnreachable.
func openBoth(ctx context.Context, options StoreOptions) (copied *connection, source *store.Store, _ error) {
	remote, unreachable := openCluster(ctx, options)
	if unreachable != nil && !errors.Is(unreachable, ErrUnreachable) {
		return nil, nil, unreachable
	}
	if remote != nil {
		source = remote.store
	}
	copied, err := openReplica(ctx, options, remote)
	switch {
	case err == nil:
		return copied, source, unreachable
	case source != nil:
		return nil, nil, errors.Join(err, source.Close())
	case errors.Is(err, ErrNoStore):
		return nil, nil, unreachable
	}
	return nil, nil, errors.Join(unreachable, err)
}

func openWithReplica(ctx context.Context, options StoreOptions) (*connection, error) {
	c, source, err := openBoth(ctx, options)
	if c == nil {
		return nil, err
	}
	options.Create, options.OnUpgrade = false, nil
	c.link = replica.StartLink(ctx, c.replica, source, func(ctx context.Context) (*store.Store, error) {
		remote, err := openCluster(ctx, options)
		if err != nil {
			return nil, err
		}
		return remote.store, nil
	})
	if options.FromReplica {
		return c, nil
	}
	c.kind, c.location = ClusterStore, c.replica.State().Source
	if source != nil {
		c.store = source // which knows whether it has just made a secret
	}
	c.store = c.store.On(replica.NewFallback(c.link))
	return c, nil
}

// Synced is what a sync did.
type Synced struct {
	// Written counts the records that were copied or changed.
	Written int `json:"written"`
	Status
}

// Sync brings the replica in options.Replica, or in the user's default store, up to date with the cluster at
// options.Location, making it if need be. progress hears how many records are written, and what share is copied.
func Sync(
	ctx context.Context, options StoreOptions, progress func(records int, copied float64),
) (done Synced, err error) {
	copied, source, err := openBoth(ctx, options)
	if copied == nil {
		return done, err
	}
	o := newOpened(*copied)
	defer func() { err = errors.Join(err, o.Close()) }()
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	follower, err := replica.Follow(ctx, o.replica, source)
	if err != nil {
		return done, err
	}
	follower.OnProgress = progress
	done.Written, err = follower.Sync(ctx)
	if err != nil {
		return done, err
	}
	o.upkeep.unhurried.Store(true)
	done.Status, err = o.status(ctx)
	return done, err
}
