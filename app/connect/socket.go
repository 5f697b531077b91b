package connect

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"

	"namesake/app"
	"namesake/app/access"
	"namesake/app/service"
)

// door is the folder, within a store's, that only its user can enter. While the store is held it has the
// holder's socket, and a note of where the secret is.
type door string

func doorOf(options app.StoreOptions) (_ door, err error) {
	folder := options.Location
	if app.IsCluster(folder) {
		folder = options.Replica
	}
	if folder == "" {
		if folder, err = app.DefaultLocation(); err != nil {
			return "", err
		}
	}
	folder, err = filepath.Abs(filepath.Join(folder, "private"))
	return door(folder), err
}

const socketName = "desk.sock"

func (d door) note() string { return filepath.Join(string(d), "key-file-path") }

// reach calls use with the socket's path. A socket's address holds about a hundred bytes, so a deeper
// folder is reached through a link that lasts as long as the call.
func reach[T any](d door, use func(path string) (T, error)) (none T, _ error) {
	const longestAddress = 100
	if path := filepath.Join(string(d), socketName); len(path) <= longestAddress {
		return use(path)
	}
	near, err := os.MkdirTemp("", "namesake")
	if err != nil {
		return none, err
	}
	defer func() { _ = os.RemoveAll(near) }()
	if err := os.Symlink(string(d), filepath.Join(near, "d")); err != nil {
		return none, err
	}
	return use(filepath.Join(near, "d", socketName))
}

func (d door) dial(ctx context.Context) (net.Conn, error) {
	return reach(d, func(path string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) })
}

// listen is for the store's holder, so whatever it finds was left by one that was killed.
func (d door) listen(keyFile string) (net.Listener, error) {
	if err := errors.Join(d.clear(), os.Mkdir(string(d), 0o700)); err != nil {
		return nil, err
	}
	if err := os.WriteFile(d.note(), []byte(keyFile), 0o600); err != nil {
		return nil, err
	}
	return reach(d, func(path string) (net.Listener, error) {
		listener, err := net.Listen("unix", path)
		if err != nil {
			return nil, err
		}
		if err := os.Chmod(path, 0o600); err != nil {
			return nil, errors.Join(err, listener.Close())
		}
		return listener, nil
	})
}

// clear removes only what listen makes, in case the user keeps something of their own under the door's name.
func (d door) clear() error {
	for _, path := range []string{d.note(), filepath.Join(string(d), socketName), string(d)} {
		if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}

// passOf shows that its bearer has the store's secret, and says nothing about it.
func passOf(keyFile string) (string, error) {
	secret, err := os.ReadFile(keyFile)
	if err != nil {
		return "", fmt.Errorf("%w: %w", app.ErrNoSecret, err)
	}
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte("namesake socket "), bytes.ToLower(bytes.TrimSpace(secret))...))), nil
}

// holder is a desk that also answers on its store's socket.
type holder struct {
	app.Desk
	door   door
	stop   context.CancelFunc
	served chan error
	closed sync.Once
}

// share goes on without a socket where the file system can't hold one: others then find the store in use.
func share(ctx context.Context, desk app.Desk, options app.StoreOptions) app.Desk {
	h := &holder{Desk: desk, served: make(chan error, 1)}
	if err := h.start(ctx, options); err != nil {
		slog.Warn("other commands cannot use the store while it is open here", "error", err)
		return desk
	}
	return h
}

func (h *holder) start(ctx context.Context, options app.StoreOptions) (err error) {
	if h.door, err = doorOf(options); err != nil {
		return err
	}
	// A damaged store fails to count its records, and must still be reachable for its repair.
	status, _ := h.Status(ctx)
	keyFile, err := filepath.Abs(status.KeyFile)
	if err != nil {
		return err
	}
	pass, err := passOf(keyFile)
	if err != nil {
		return err
	}
	listener, err := h.door.listen(keyFile)
	if err != nil {
		return err
	}
	identify := func(_ context.Context, token string) (*access.Grant, error) {
		if subtle.ConstantTimeCompare([]byte(token), []byte(pass)) != 1 {
			return nil, access.ErrToken
		}
		return &access.Grant{Role: access.Owner}, nil
	}
	ctx, h.stop = context.WithCancel(context.Background())
	go func() { h.served <- service.Serve(ctx, listener, h.Desk, service.Options{Identify: identify}) }()
	return nil
}

// Close finishes what others have asked, and then lets the store go.
func (h *holder) Close() (err error) {
	h.closed.Do(func() {
		h.stop()
		err = errors.Join(<-h.served, h.door.clear(), h.Desk.Close())
	})
	return err
}
