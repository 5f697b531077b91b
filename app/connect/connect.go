// Package connect opens whatever store a user names: a service's URL, a cluster, or a folder, which another
// process may be holding open. The window and the command line both come through here.
package connect

import (
	"context"
	"errors"
	"strings"

	"namesake/app"
)

// Open returns a desk for a store.
func Open(ctx context.Context, options app.StoreOptions) (app.Desk, error) {
	return open(ctx, options, app.Open)
}

// Stay is Open for a process that stays a while: if it comes to hold a folder, it lets others in.
func Stay(ctx context.Context, options app.StoreOptions) (app.Desk, error) {
	return open(ctx, options, Hold)
}

// Hold opens a store in this process, never through another, and lets others in if it has a folder.
func Hold(ctx context.Context, options app.StoreOptions) (app.Desk, error) {
	if IsService(options.Location) {
		return nil, errors.New("this needs the store itself, not a service's URL")
	}
	desk, err := app.Open(ctx, options)
	if err != nil || !hasFolder(options) {
		return desk, err
	}
	return share(ctx, desk, options), nil
}

type opener func(context.Context, app.StoreOptions) (app.Desk, error)

func open(ctx context.Context, options app.StoreOptions, itself opener) (app.Desk, error) {
	switch {
	case IsService(options.Location):
		return openService(options)
	case !hasFolder(options):
		return itself(ctx, options)
	}
	// The socket comes first, since learning that the store is locked takes a wait.
	desk, err := visit(ctx, options)
	if err == nil && app.IsCluster(options.Location) && !options.FromReplica {
		return clusterElse(ctx, options, desk)
	}
	if !errors.Is(err, errNoHolder) {
		return desk, err
	}
	if desk, err = itself(ctx, options); !errors.Is(err, app.ErrInUse) {
		return desk, err
	}
	// Its holder may have been starting up.
	if desk, again := visit(ctx, options); !errors.Is(again, errNoHolder) {
		return desk, again
	}
	return nil, err
}

// clusterElse prefers the cluster itself to its replica's holder, who may take no writes.
func clusterElse(ctx context.Context, options app.StoreOptions, holder app.Desk) (app.Desk, error) {
	options.Replica = ""
	desk, err := app.Open(ctx, options)
	if errors.Is(err, app.ErrUnreachable) {
		return holder, nil
	}
	return desk, errors.Join(err, holder.Close())
}

// IsService reports whether a store's location is a service's URL.
func IsService(location string) bool {
	location = strings.ToLower(location)
	return strings.HasPrefix(location, "http://") || strings.HasPrefix(location, "https://")
}

// hasFolder reports whether a store is a folder, or a cluster with a replica in one.
func hasFolder(options app.StoreOptions) bool {
	return !strings.Contains(options.Location, "://") || app.IsCluster(options.Location) && options.Replica != ""
}
