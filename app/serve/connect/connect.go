// Package connect opens whatever store a user names: a service's URL, a cluster, or a folder, which another
// process may be holding open. The window and the command line both come through here.
package connect

import (
	"context"
	"errors"
	"strings"

	"namesake/app"
)

// Open returns a desk for a command that ends by itself. Whichever process holds a folder lets others in.
func Open(ctx context.Context, options app.StoreOptions) (*app.Desk, error) {
	return open(ctx, options, untilDone)
}

// Stay is Open for a process that stays until it is stopped.
func Stay(ctx context.Context, options app.StoreOptions) (*app.Desk, error) {
	return open(ctx, options, untilStopped)
}

// Hold is Stay for a process that opens the store itself, never through another.
func Hold(ctx context.Context, options app.StoreOptions) (*app.Desk, error) {
	switch {
	case IsService(options.Location):
		return nil, errors.New("this needs the store itself, not a service's URL")
	case !hasFolder(options):
		return app.Open(ctx, options)
	}
	return Alone(ctx, options, func() (*app.Desk, error) { return holdAsDesk(ctx, options, untilStopped) })
}

func open(ctx context.Context, options app.StoreOptions, tenure tenure) (*app.Desk, error) {
	switch {
	case IsService(options.Location):
		return openService(options)
	case !hasFolder(options):
		return app.Open(ctx, options)
	}
	return whenFree(ctx, func() (*app.Desk, error) {
		// The socket comes first, since learning that the store is locked takes a wait.
		desk, err := visit(ctx, options, tenure)
		switch {
		case errors.Is(err, errNoHolder):
			return holdAsDesk(ctx, options, tenure)
		case err == nil && app.IsCluster(options.Location) && !options.FromReplica:
			return clusterElse(ctx, options, desk)
		}
		return desk, err
	})
}

func holdAsDesk(ctx context.Context, options app.StoreOptions, tenure tenure) (*app.Desk, error) {
	held, err := hold(ctx, options, tenure)
	if err != nil {
		return nil, err
	}
	return &app.Desk{Handler: held}, nil
}

// clusterElse prefers the cluster itself to its replica's holder, who may take no writes.
func clusterElse(ctx context.Context, options app.StoreOptions, holder *app.Desk) (*app.Desk, error) {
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
