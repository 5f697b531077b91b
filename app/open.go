package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"namesake/app/check"
	"namesake/store"
	"namesake/store/local"
	"namesake/store/memory"
	"namesake/store/replica"
)

// The failures of a store that a front end may want to tell apart.
var (
	ErrNoStore     = store.ErrNoStore
	ErrNoSecret    = store.ErrNoSecret
	ErrWrongSecret = store.ErrWrongSecret
	ErrInUse       = store.ErrInUse
	ErrDamaged     = store.ErrDamaged
	ErrUnreachable = store.ErrUnreachable
	ErrReplica     = store.ErrReplica
	ErrConflict    = store.ErrConflict
)

var errSecretInStore = errors.New(
	"keep the secret outside the store's folder, or every copy of the store could be read")

// StoreOptions say which store to open.
type StoreOptions struct {
	// Location is a folder or a cluster's address. Empty means the user's default store.
	Location string `json:"location,omitempty"`
	// KeyFile holds the secret, or is Keyring. Empty means this store's file in the user's configuration folder.
	KeyFile string `json:"key_file,omitempty"`
	// The content of TokenFile, or else Token, is shown to a service, which package connect opens.
	Token     string `json:"-"`
	TokenFile string `json:"token_file,omitempty"`
	// Create makes the store if there is none.
	Create bool `json:"create,omitempty"`
	// ForLoad says that a store that is made should not pass for whole until FinishLoad.
	ForLoad bool `json:"for_load,omitempty"`
	// Demo marks a store that is made as holding invented people.
	Demo bool `json:"demo,omitempty"`
	// Replica is a folder for a copy of the cluster, which is kept up to date in the background
	// and answers while the cluster cannot. It is ignored unless Location is a cluster's.
	Replica string `json:"replica,omitempty"`
	// FromReplica has the replica answer always, which is quicker, but read-only apart from checks.
	FromReplica bool `json:"from_replica,omitempty"`
	// OnUpgrade, if set, hears what share of an upgrade is done, from any goroutine.
	OnUpgrade func(done float64) `json:"-"`
}

// DefaultLocation returns the folder of the user's default store.
func DefaultLocation() (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("name a store with --store: %w", err)
	}
	return filepath.Join(folder, "namesake", "store"), nil
}

// HasDefaultStore reports whether there is a store in the DefaultLocation.
func HasDefaultStore() bool {
	folder, err := DefaultLocation()
	return err == nil && local.Exists(folder)
}

// Open returns a desk for a store that this process is to hold open.
func Open(ctx context.Context, options StoreOptions) (*Desk, error) {
	o, err := OpenStore(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Desk{o}, nil
}

// OpenStore opens a store, and upgrades it if an earlier release wrote it.
func OpenStore(ctx context.Context, options StoreOptions) (*Opened, error) {
	open := openWithReplica
	if !IsCluster(options.Location) {
		open = openLocal
	} else if options.Replica == "" {
		open = openCluster
	}
	c, err := open(ctx, options)
	if err != nil {
		return nil, err
	}
	o := newOpened(*c)
	o.startUpkeep(ctx)
	return o, nil
}

// OpenMemory returns a desk with an empty store of its own, which touches no file.
func OpenMemory() *Desk { return OnStore(memory.Store()) }

// OnStore returns a desk on a store in memory that the caller can also read for itself.
func OnStore(s *store.Store) *Desk { return &Desk{newOpened(connection{store: s, kind: MemoryStore})} }

func openLocal(ctx context.Context, options StoreOptions) (*connection, error) {
	backend, err := openFolder(options)
	if err != nil {
		return nil, err
	}
	copied, err := replica.Of(ctx, backend)
	switch {
	case err != nil:
		return nil, errors.Join(err, backend.Close())
	case copied != nil:
		return unlockReplica(ctx, copied, options)
	}
	return unlock(ctx, backend, options, LocalStore, backend.Folder())
}

func openFolder(options StoreOptions) (_ *local.Backend, err error) {
	if strings.Contains(options.Location, "://") {
		return nil, errors.New("a store is a folder, cassandra://host:port/keyspace or a service's URL")
	}
	if options.Location == "" {
		options.Location, err = DefaultLocation()
		if err != nil {
			return nil, err
		}
	}
	if options.Create && options.KeyFile != "" && !InKeyring(options.KeyFile) &&
		within(options.Location, options.KeyFile) {
		return nil, errSecretInStore
	}
	return local.Open(options.Location, options.Create)
}

func within(folder, path string) bool {
	folder, _ = filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func (o *StoreOptions) forStore() store.Options {
	return store.Options{
		KeyFile: o.KeyFile, Create: o.Create, Demo: o.Demo, ForLoad: o.ForLoad,
		NoteKeys: check.NoteKeys, OnUpgrade: o.OnUpgrade,
	}
}

func unlock(
	ctx context.Context, backend store.Backend, options StoreOptions, kind StoreKind, location string,
) (*connection, error) {
	s, err := store.Open(ctx, backend, options.forStore())
	if err != nil {
		return nil, err
	}
	return &connection{store: s, kind: kind, location: location}, nil
}
