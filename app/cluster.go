package app

import (
	"context"
	"errors"

	"namesake/store/cluster"
)

// IsCluster says whether a store's location is a cluster's address.
func IsCluster(location string) bool { return cluster.IsAddress(location) }

// SavePassword keeps the password for a cluster's address, which names its user, in the system keyring.
func SavePassword(location, password string) error {
	address, err := cluster.ParseAddress(location)
	if err != nil {
		return err
	}
	return address.SavePassword(password)
}

func dialCluster(ctx context.Context, location string, options cluster.Options) (*cluster.Backend, error) {
	address, err := cluster.ParseAddress(location)
	if err != nil {
		return nil, err
	}
	return cluster.Open(ctx, address, options)
}

func openCluster(ctx context.Context, options StoreOptions) (*connection, error) {
	backend, err := dialCluster(ctx, options.Location, cluster.Options{Create: options.Create})
	if err != nil {
		return nil, err
	}
	return unlock(ctx, backend, options, ClusterStore, backend.String())
}

// hasSilentNode says whether the store is on a cluster, and must read around a node that does not answer.
func (c *connection) hasSilentNode() bool {
	backend, onCluster := c.store.Backend().(*cluster.Backend)
	return onCluster && backend.HasSilentNode()
}

// Keyspace describes a store on a cluster.
type Keyspace struct {
	Status
	// Copies is the number in each data center.
	Copies map[string]int `json:"copies"`
}

// InitCluster makes a store on a cluster, or leaves alone the one that is there. Copies, if any are given,
// is the number in each data center of a new keyspace.
func InitCluster(ctx context.Context, options StoreOptions, copies map[string]int) (k Keyspace, err error) {
	backend, err := dialCluster(ctx, options.Location, cluster.Options{Create: true, Upgrade: true, Copies: copies})
	if err != nil {
		return k, err
	}
	options.Create = true
	c, err := unlock(ctx, backend, options, ClusterStore, backend.String())
	if err != nil {
		return k, err
	}
	o := newOpened(*c)
	k.Status, err = o.status(ctx)
	if err == nil {
		k.Copies, err = backend.Copies(ctx)
	}
	return k, errors.Join(err, o.Close())
}
