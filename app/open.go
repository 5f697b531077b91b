package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"namesake/app/casework/queue"
	"namesake/app/check/guess"
	"namesake/app/watchlists"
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

// StoreOptions say which store to open.
type StoreOptions struct {
	// Location is a folder or a cluster's address. Empty means the user's default store.
	Location string `json:"location,omitempty"`
	// KeyFile holds the secret. Empty means this store's file in the user's configuration folder.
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
}

// desk answers from a store that this process holds open.
type desk struct {
	store *store.Store
	// kind and location are as in Status.
	kind, location string
	// replica is set if the store is or has one, and link while that follows its cluster.
	replica        *replica.Backend
	link           *replica.Link
	pace           pace
	upkeep         upkeep
	matchers       matcherCache
	guard          guess.Guard
	ownRules, loss trusted
	watchlists     watchlists.Cache
	// A cluster and its replica have their own change feeds, so each has its own queue.
	onlineQueue, offlineQueue queue.Queue
	acquaintances             acquaintances
	analyst                   analyst
	// sources holds the names that are known to be listed in the store.
	sources sync.Map
	// filled remembers that the store is, since it never goes back.
	filled atomic.Bool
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

// Open opens a store.
func Open(ctx context.Context, options StoreOptions) (Desk, error) {
	d, err := openDesk(ctx, options)
	if err != nil {
		return nil, err
	}
	d.startUpkeep(ctx)
	return maskingDesk{d}, nil
}

func openDesk(ctx context.Context, options StoreOptions) (*desk, error) {
	switch {
	case !IsCluster(options.Location):
		return openLocal(ctx, options)
	case options.Replica == "":
		return openCluster(ctx, options)
	}
	return openWithReplica(ctx, options)
}

// KeyFileOf returns the path of the secret with which Open unlocked a desk. Unlike Status, it works on a damaged store.
func KeyFileOf(opened Desk) string {
	path, _ := opened.(maskingDesk).store.KeyFile()
	return path
}

// OpenMemory returns a desk with an empty store of its own, which touches no file.
func OpenMemory() Desk { return maskingDesk{&desk{store: memory.Store(), kind: "memory"}} }

func openLocal(ctx context.Context, options StoreOptions) (*desk, error) {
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
	return unlock(ctx, backend, options, "local", backend.Folder())
}

func openFolder(options StoreOptions) (_ *local.Backend, err error) {
	if strings.Contains(options.Location, "://") {
		return nil, errors.New("a store is a folder, cassandra://host:port/keyspace or a service's URL")
	}
	if options.Location == "" {
		if options.Location, err = DefaultLocation(); err != nil {
			return nil, err
		}
	}
	if options.Create && options.KeyFile != "" && within(options.Location, options.KeyFile) {
		return nil, errors.New("keep the secret outside the store's folder, or every copy of the store could be read")
	}
	return local.Open(options.Location, options.Create)
}

func within(folder, path string) bool {
	folder, _ = filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func unlock(ctx context.Context, backend store.Backend, options StoreOptions, kind, location string) (*desk, error) {
	s, err := store.Open(ctx, backend, store.Options{
		KeyFile: options.KeyFile, Create: options.Create, Demo: options.Demo, ForLoad: options.ForLoad,
		NoteKeys: noteKeys,
	})
	if err != nil {
		return nil, err
	}
	return &desk{store: s, kind: kind, location: location}, nil
}

// Close implements Desk.
func (d *desk) Close() error {
	d.finishUpkeep()
	var err error
	if d.link != nil {
		err = d.link.Close()
	}
	return errors.Join(err, d.store.Close())
}
