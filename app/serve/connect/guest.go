package connect

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
)

// guest is a handler that goes through a store's holder. If the holder leaves, the guest takes its place,
// so that a load outlives the window that it began beside.
type guest struct {
	client  *remote.Client
	options app.StoreOptions
	tenure  tenure

	mu     sync.Mutex
	held   *holder
	closed bool
}

// findHolder returns the greeting of the process that holds a folder, or errNoHolder.
func findHolder(ctx context.Context, options app.StoreOptions) (*greeted, error) {
	folders, err := socketFolders(options)
	if err != nil {
		return nil, err
	}
	return dialHolder(ctx, folders)
}

// visit returns a desk of the process that holds a folder, or errNoHolder.
func visit(ctx context.Context, options app.StoreOptions, tenure tenure) (*app.Desk, error) {
	probe, err := findHolder(ctx, options)
	if err != nil {
		return nil, err
	}
	_ = probe.Close()                   // Nothing was written.
	if options.KeyFile == app.Keyring { // Only the store can say which entry is its own.
		options.KeyFile = ""
	}
	options.KeyFile, options.Create = cmp.Or(options.KeyFile, probe.keyFile), false
	pass, err := passOf(options.KeyFile)
	if err != nil {
		return nil, err
	}
	g := &guest{options: options, tenure: tenure}
	g.client = remote.OpenPrivate(g.dial, pass)
	desk := &app.Desk{Handler: g}
	// Any other failure is for the first real request to report: it may be the repair.
	if _, err := desk.Status(ctx); errors.Is(err, access.ErrToken) {
		wrong := fmt.Errorf("%w: %s belongs to another store", app.ErrWrongSecret, options.KeyFile)
		return nil, errors.Join(wrong, g.Close())
	}
	return desk, nil
}

func (g *guest) dial(ctx context.Context) (net.Conn, error) {
	return whenFree(ctx, func() (net.Conn, error) {
		conn, err := findHolder(ctx, g.options)
		if errors.Is(err, errNoHolder) {
			if err := g.takeOver(ctx); err != nil {
				return nil, err
			}
			conn, err = findHolder(ctx, g.options)
		}
		if err != nil {
			return nil, err
		}
		return conn, nil
	})
}

func (g *guest) takeOver(ctx context.Context) (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return net.ErrClosed
	}
	if g.held == nil {
		g.held, err = hold(ctx, g.options, g.tenure)
		if err != nil {
			return err
		}
	}
	g.held.share()
	return nil
}

// Close implements app.Handler.
func (g *guest) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	if g.held == nil {
		return g.client.Close()
	}
	return errors.Join(g.client.Close(), g.held.Close())
}

// Handle implements app.Handler. A holder that is killed may or may not have carried out its current call,
// so one that can be made twice is simply made again.
func (g *guest) Handle(ctx context.Context, call app.Call) (err error) {
	const mostTries = 3
	request, isCheck := call.Request.(*check.Request)
	if isCheck && len(request.Keys) == 0 { // Idempotency keys keep a check from being logged twice.
		batch := rand.Text()
		for i := range request.Applicants {
			request.Keys = append(request.Keys, batch+strconv.Itoa(i))
		}
	}
	for range mostTries {
		err = g.client.Handle(ctx, call)
		holderDied := errors.Is(err, remote.ErrHolderSilent) && !errors.Is(err, context.DeadlineExceeded)
		if !holderDied || !call.Repeatable && !isCheck {
			break
		}
	}
	return err
}
