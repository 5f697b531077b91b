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
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// guest is a desk that goes through a store's holder. If the holder leaves, the guest takes its place,
// so that a load outlives the window that it began beside.
type guest struct {
	*remote.Desk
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
func visit(ctx context.Context, options app.StoreOptions, tenure tenure) (app.Desk, error) {
	probe, err := findHolder(ctx, options)
	if err != nil {
		return nil, err
	}
	_ = probe.Close() // Nothing was written.
	options.KeyFile, options.Create = cmp.Or(options.KeyFile, probe.keyFile), false
	pass, err := passOf(options.KeyFile)
	if err != nil {
		return nil, err
	}
	g := &guest{options: options, tenure: tenure}
	g.Desk = remote.OpenPrivate(g.dial, pass)
	// Any other failure is for the first real request to report: it may be the repair.
	if _, err := g.Status(ctx); errors.Is(err, access.ErrToken) {
		wrong := fmt.Errorf("%w: %s belongs to another store", app.ErrWrongSecret, options.KeyFile)
		return nil, errors.Join(wrong, g.Close())
	}
	return g, nil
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
		if g.held, err = hold(ctx, g.options, g.tenure); err != nil {
			return err
		}
	}
	g.held.share()
	return nil
}

// Close implements app.Desk.
func (g *guest) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	if g.held == nil {
		return g.Desk.Close()
	}
	return errors.Join(g.Desk.Close(), g.held.Close())
}

// A holder that is killed may or may not have carried out the request in hand. The requests below, which make up
// loads and checks, come to the same when they are made twice, and so are simply made again.

func repeatIfKilled[T any](request func() (T, error)) (result T, err error) {
	const mostTries = 3
	for range mostTries {
		result, err = request()
		if !errors.Is(err, remote.ErrHolderSilent) || errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	return result, err
}

// Check implements app.Desk. Idempotency keys keep a check from being logged twice.
func (g *guest) Check(ctx context.Context, applicants []record.Applicant, options app.CheckOptions) ([]answer.Answer, error) {
	if len(options.Keys) == 0 {
		batch := rand.Text()
		for i := range applicants {
			options.Keys = append(options.Keys, batch+strconv.Itoa(i))
		}
	}
	return repeatIfKilled(func() ([]answer.Answer, error) { return g.Desk.Check(ctx, applicants, options) })
}

// Put implements app.Desk.
func (g *guest) Put(ctx context.Context, records []record.Record) (app.PutResult, error) {
	return repeatIfKilled(func() (app.PutResult, error) { return g.Desk.Put(ctx, records) })
}

// Restore implements app.Desk.
func (g *guest) Restore(ctx context.Context, records []record.Record) (app.PutResult, error) {
	return repeatIfKilled(func() (app.PutResult, error) { return g.Desk.Restore(ctx, records) })
}

// FinishLoad implements app.Desk.
func (g *guest) FinishLoad(ctx context.Context) error {
	_, err := repeatIfKilled(func() (struct{}, error) { return struct{}{}, g.Desk.FinishLoad(ctx) })
	return err
}

// Status implements app.Desk. A new secret is the holder's news to tell.
func (g *guest) Status(ctx context.Context) (app.Status, error) {
	status, err := repeatIfKilled(func() (app.Status, error) { return g.Desk.Status(ctx) })
	status.NewSecret = false
	return status, err
}
