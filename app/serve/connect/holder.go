package connect

import (
	"context"
	"crypto/subtle"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"namesake/app"
	"namesake/app/serve/access"
	"namesake/app/serve/service"
	"namesake/store/durable"
)

// briefCommand is how long a command may hold a store before it opens the socket. Most are over by then,
// and pay nothing for it.
const briefCommand = 100 * time.Millisecond

// holder is an open store that also answers on its socket.
type holder struct {
	*app.Opened
	options app.StoreOptions
	tenure  tenure

	// sharing is spent by opening the socket or by closing the desk, whichever comes first.
	sharing sync.Once
	// stopSharing is nil unless the socket is open.
	stopSharing func() error
	closing     sync.Once
}

// hold opens a store's folder in this process.
func hold(ctx context.Context, options app.StoreOptions, tenure tenure) (*holder, error) {
	opened, err := app.OpenStore(ctx, options)
	if err != nil {
		return nil, err
	}
	h := &holder{Opened: opened, options: options, tenure: tenure}
	if tenure == untilStopped {
		h.share()
	} else {
		time.AfterFunc(briefCommand, h.share)
	}
	return h, nil
}

// share goes on without a socket if there can be none: others then wait for the store.
func (h *holder) share() {
	h.sharing.Do(func() {
		if err := h.serve(); err != nil && h.tenure == untilStopped {
			slog.Warn("Other commands cannot use the store while it is open here", "error", err)
		}
	})
}

func (h *holder) serve() error {
	keyFile := h.KeyFile()
	if absolute, err := filepath.Abs(keyFile); err == nil && !app.InKeyring(keyFile) {
		keyFile = absolute
	}
	pass, err := passOf(keyFile)
	if err != nil {
		return err
	}
	listener, folder, err := h.listen(keyFile)
	if err != nil {
		return err
	}
	identify := func(_ context.Context, token string) (*access.Grant, error) {
		if subtle.ConstantTimeCompare([]byte(token), []byte(pass)) != 1 {
			return nil, access.ErrToken
		}
		return &access.Grant{Role: access.Owner}, nil
	}
	desk := &app.Desk{Handler: h.Opened}
	if durable.ActsForOwner(folder.path) {
		desk.Handler = withoutBackup{h.Opened}
	}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- service.Serve(ctx, listener, desk, service.Options{Identify: identify}) }()
	h.stopSharing = func() error {
		listener.finish()
		stop()
		return errors.Join(<-served, folder.clear())
	}
	return nil
}

// listen uses the first folder that can hold a socket.
func (h *holder) listen(keyFile string) (*greeter, socketFolder, error) {
	folders, failures := socketFolders(h.options)
	for _, folder := range folders {
		listener, err := folder.listen(keyFile)
		if err == nil {
			return newGreeter(listener, h.tenure), folder, nil
		}
		failures = errors.Join(failures, err)
	}
	return nil, socketFolder{}, failures
}

// Close finishes what others have asked, and then lets the store go.
func (h *holder) Close() (err error) {
	h.closing.Do(func() {
		h.FinishUpkeep()
		h.sharing.Do(func() {})
		if h.stopSharing != nil {
			err = h.stopSharing()
		}
		err = errors.Join(err, h.Opened.Close())
	})
	return err
}

// withoutBackup keeps a store's owner from having root write to a path of their choosing.
type withoutBackup struct{ app.Handler }

// Handle implements app.Handler.
func (w withoutBackup) Handle(ctx context.Context, call app.Call) error {
	if call.UseCase == app.Backup.UseCase {
		return errors.New("root has another user's store open, and makes no backup for others: try again once it is closed")
	}
	return w.Handler.Handle(ctx, call)
}
