package connect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"namesake/app"
)

const (
	// inUseTimeout is how long to wait for a holder that does not answer, such as one that is re-keying its store.
	inUseTimeout = 10 * time.Minute
	// noticeAfter is how long a wait goes unmentioned.
	noticeAfter = 5 * time.Second
)

// errNotFreed ends a wait at once.
var errNotFreed = errors.New("close the window, or stop the service, that has it open")

type waitNotice struct{}

// WithWaitNotice has notice called when opening a store has waited some seconds for another process.
func WithWaitNotice(ctx context.Context, notice func()) context.Context {
	return context.WithValue(ctx, waitNotice{}, notice)
}

// whenFree calls try for as long as it finds the store in use. Each try waits a little for the store's lock.
func whenFree[T any](ctx context.Context, try func() (T, error)) (T, error) {
	began := time.Now()
	onWait, _ := ctx.Value(waitNotice{}).(func())
	for {
		result, err := try()
		switch {
		case !errors.Is(err, app.ErrInUse), errors.Is(err, errNotFreed), time.Since(began) > inUseTimeout:
			return result, err
		case ctx.Err() != nil:
			return result, ctx.Err()
		case onWait != nil && time.Since(began) > noticeAfter:
			onWait()
			onWait = nil
		}
	}
}

// Alone runs work that opens a store's folder itself. It waits for a command that holds the folder,
// but not for the window or a service.
func Alone[T any](ctx context.Context, options app.StoreOptions, work func() (T, error)) (T, error) {
	return whenFree(ctx, func() (T, error) {
		result, err := work()
		if errors.Is(err, app.ErrInUse) && isHeldUntilStopped(ctx, options) {
			err = fmt.Errorf("%w: %w", app.ErrInUse, errNotFreed)
		}
		return result, err
	})
}

func isHeldUntilStopped(ctx context.Context, options app.StoreOptions) bool {
	conn, err := findHolder(ctx, options)
	if err != nil {
		return false
	}
	_ = conn.Close() // Nothing was written.
	return conn.tenure == untilStopped
}
