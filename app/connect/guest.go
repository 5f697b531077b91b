package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"namesake/app"
	"namesake/app/access"
	"namesake/app/remote"
)

var errNoHolder = errors.New("no process answers for the store")

// guest is a desk that goes through a store's holder. If the holder leaves, the guest takes its place,
// so that a load outlives the window that it began beside.
type guest struct {
	*remote.Desk
	door    door
	options app.StoreOptions

	mu     sync.Mutex
	held   app.Desk
	closed bool
}

// visit returns a desk of the process that holds a folder, or errNoHolder.
func visit(ctx context.Context, options app.StoreOptions) (app.Desk, error) {
	d, err := doorOf(options)
	if err != nil {
		return nil, err
	}
	holdersKeyFile, err := os.ReadFile(d.note())
	if err != nil {
		return nil, errNoHolder
	}
	probe, err := d.dial(ctx)
	if err != nil {
		return nil, errNoHolder
	}
	_ = probe.Close() // Nothing was written.
	options.KeyFile, options.Create = cmp.Or(options.KeyFile, string(holdersKeyFile)), false
	pass, err := passOf(options.KeyFile)
	if err != nil {
		return nil, err
	}
	g := &guest{door: d, options: options}
	g.Desk = remote.OpenPrivate(g.dial, pass)
	// Any other failure is for the first real request to report: it may be the repair.
	if _, err := g.Status(ctx); errors.Is(err, access.ErrToken) {
		return nil, errors.Join(fmt.Errorf("%w: %s belongs to another store", app.ErrWrongSecret, options.KeyFile), g.Close())
	}
	return g, nil
}

func (g *guest) dial(ctx context.Context) (net.Conn, error) {
	// A holder that is leaving keeps the store until it has answered the requests in hand.
	const patience = 40 * time.Second
	for began := time.Now(); ctx.Err() == nil; {
		conn, err := g.door.dial(ctx)
		if err == nil {
			return conn, nil
		}
		switch holdErr := g.hold(ctx); {
		case holdErr == nil:
			return g.door.dial(ctx)
		case !errors.Is(holdErr, app.ErrInUse) || time.Since(began) > patience:
			return nil, holdErr
		}
	}
	return nil, ctx.Err()
}

func (g *guest) hold(ctx context.Context) (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return net.ErrClosed
	}
	if g.held == nil {
		g.held, err = Hold(ctx, g.options)
	}
	return err
}

// Close implements app.Desk.
func (g *guest) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed = true; g.held == nil {
		return g.Desk.Close()
	}
	return errors.Join(g.Desk.Close(), g.held.Close())
}
