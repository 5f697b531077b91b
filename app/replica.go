package app

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/replica"
)

// Replica says how a local copy of a cluster stands.
type Replica struct {
	Folder  string `json:"folder"`
	Cluster string `json:"cluster"`
	// Synced is when it last had all that the cluster had. It is zero until the first copy ends.
	Synced time.Time `json:"synced,omitzero"`
	// Copied is below 1 while the whole cluster is being copied.
	Copied float64 `json:"copied"`
	// Unsent counts the checks and audit events that are waiting to reach the cluster.
	Unsent int `json:"unsent"`
	// Following says that this desk keeps it up to date, and Trouble why it cannot just now.
	Following bool   `json:"following"`
	Trouble   string `json:"trouble,omitempty"`
}

// Age says in words how long ago the replica synced, such as "just now" or "3 hours ago".
func (r *Replica) Age() string {
	since := time.Since(r.Synced)
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"days", 24 * time.Hour}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}} {
		if since >= 2*unit.length {
			return fmt.Sprintf("%d %s ago", since/unit.length, unit.name)
		}
	}
	return "just now"
}

// String describes the replica in a line, and no replica in none.
func (r *Replica) String() string {
	if r == nil {
		return ""
	}
	line := fmt.Sprintf("of %s, synced %s", r.Cluster, r.Age())
	if r.Synced.IsZero() {
		line = fmt.Sprintf("of %s, %.0f%% copied", r.Cluster, 100*r.Copied)
	}
	if r.Unsent > 0 {
		line += fmt.Sprintf(", with %d to send", r.Unsent)
	}
	if r.Trouble != "" {
		line += "; " + r.Trouble
	}
	return line
}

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

// offline reports whether the desk answers from a replica, which cannot know what other desks are doing.
func (d *desk) offline() bool { return d.kind == "replica" || d.link != nil && d.link.Cluster() == nil }

// readOnly is the error for a change that is asked of a desk while it is offline.
func (d *desk) readOnly() error {
	if d.kind == "cluster" {
		return fmt.Errorf("%w, and until it can, %w", ErrUnreachable, ErrReplica)
	}
	return ErrReplica
}

func (d *desk) replicaCaveat() string {
	caveat := "Answered from a replica that synced " + (&Replica{Synced: d.replica.State().Synced}).Age()
	if d.link != nil && d.link.Cluster() == nil {
		caveat += ", because the cluster cannot be reached"
	}
	return caveat + "."
}

func (d *desk) describeReplica(ctx context.Context, status *Status) (err error) {
	if d.replica == nil {
		return nil
	}
	state := d.replica.State()
	r := &Replica{Folder: d.replica.Folder(), Cluster: state.Source, Synced: state.Synced, Copied: state.Copied(), Following: d.link != nil}
	if status.Replica = r; d.offline() {
		status.Kind = "replica"
	}
	if d.link != nil {
		if trouble := d.link.Trouble(); trouble != nil {
			r.Trouble = trouble.Error()
		}
	}
	r.Unsent, err = d.replica.Unsent(ctx)
	return err
}

func unlockReplica(ctx context.Context, copied *replica.Backend, options StoreOptions) (*desk, error) {
	copied.OnSent = judgeSent
	d, err := unlock(ctx, copied, options, "replica", copied.Folder())
	if err == nil {
		d.replica = copied
	}
	return d, err
}

func (o StoreOptions) source(ctx context.Context) (*store.Store, error) {
	d, err := openCluster(ctx, o)
	if err != nil {
		return nil, err
	}
	return d.store, nil
}

// openReplica opens the replica of a cluster's store. It makes one if need be, and if the store is at hand.
func openReplica(ctx context.Context, options StoreOptions, source *store.Store, sourceName string) (*desk, error) {
	folder, err := openFolder(StoreOptions{Location: options.Replica, KeyFile: options.KeyFile, Create: source != nil})
	if err != nil {
		return nil, err
	}
	var copied *replica.Backend
	if source != nil {
		copied, err = replica.Make(ctx, folder, sourceName, source.Manifest())
	} else if copied, err = replica.Of(ctx, folder); copied == nil && err == nil {
		err = fmt.Errorf("%s is not a replica", folder.Folder())
	}
	if err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return unlockReplica(ctx, copied, options)
}

// openBoth opens a cluster and its replica. If only the replica opens, it returns that beside ErrUnreachable.
func openBoth(ctx context.Context, options StoreOptions) (d *desk, source *store.Store, _ error) {
	remote, unreachable := openCluster(ctx, options)
	if unreachable != nil && !errors.Is(unreachable, ErrUnreachable) {
		return nil, nil, unreachable
	}
	var name string
	if remote != nil {
		source, name = remote.store, remote.location
	}
	d, err := openReplica(ctx, options, source, name)
	switch {
	case err == nil:
		return d, source, unreachable
	case source != nil:
		return nil, nil, errors.Join(err, source.Close())
	case errors.Is(err, ErrNoStore):
		return nil, nil, unreachable
	}
	return nil, nil, errors.Join(unreachable, err)
}

func openWithReplica(ctx context.Context, options StoreOptions) (*desk, error) {
	d, source, err := openBoth(ctx, options)
	if d == nil {
		return nil, err
	}
	options.Create = false
	d.link = replica.StartLink(ctx, d.replica, source, options.source)
	if !options.FromReplica {
		if d.kind, d.location = "cluster", d.replica.State().Source; source != nil {
			d.store = source // which knows whether it has just made a secret
		}
		d.store = d.store.On(replica.NewFallback(d.link))
	}
	return d, nil
}

// Synced is what a sync did.
type Synced struct {
	// Written counts the records that were copied or changed.
	Written int `json:"written"`
	Status
}

// Sync brings the replica in options.Replica, or in the user's default store, up to date with the cluster at
// options.Location, making it if need be. progress hears how many records are written, and what share is copied.
func Sync(ctx context.Context, options StoreOptions, progress func(records int, copied float64)) (done Synced, err error) {
	d, source, err := openBoth(ctx, options)
	if d == nil {
		return done, err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	follower, err := replica.Follow(ctx, d.replica, source)
	if err != nil {
		return done, err
	}
	follower.OnProgress = progress
	if done.Written, err = follower.Sync(ctx); err == nil {
		d.upkeep.unhurried.Store(true)
		done.Status, err = d.Status(ctx)
	}
	return done, err
}
