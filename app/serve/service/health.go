package service

import (
	"context"
	"net/http"
	"sync"
	"time"

	"namesake/app"
	"namesake/app/check"
)

// readiness remembers the store's state for a moment, since anyone may ask for it.
type readiness struct {
	mu    sync.Mutex
	asked time.Time
	err   error
}

func (s *service) ready(x *exchange) error {
	if err := s.readiness.get(s.desk); err != nil {
		return err
	}
	return x.send(http.StatusOK, plainText, []byte("ready\n"))
}

func (r *readiness) get(desk *app.Desk) error {
	const maxAge, timeout = time.Second, 5 * time.Second
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.asked) < maxAge {
		return r.err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	status, err := desk.Status(ctx)
	if status.WatchlistsDamaged {
		err = app.ErrDamaged
	} else if status.Unfilled && status.Records == 0 {
		err = check.ErrUnfilled
	}
	r.asked, r.err = time.Now(), err
	return err
}
