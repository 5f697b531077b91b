package store

import (
	"context"
	"sync"
	"time"
)

// ValueCache holds what was made of one value, until that has another version. It is safe for concurrent use.
type ValueCache[T any] struct {
	name   string
	maxAge time.Duration
	read   func(ctx context.Context, s *Store, held T) (T, Version, error)

	mu      sync.Mutex
	held    T
	version Version
	// The version was last asked for at checked, which counts only if that is after forgotten.
	checked, forgotten time.Time
}

// NewValueCache returns a cache that asks for the value's version at most once in maxAge, since on a cluster
// that takes a round trip. read makes the next thing to hold.
func NewValueCache[T any](
	name string, maxAge time.Duration, read func(ctx context.Context, s *Store, held T) (T, Version, error),
) *ValueCache[T] {
	return &ValueCache[T]{name: name, maxAge: maxAge, read: read}
}

// NewStoredCache is NewValueCache for a value that is held as it is stored.
func NewStoredCache[T any](name string, maxAge time.Duration) *ValueCache[T] {
	return NewValueCache(name, maxAge, func(ctx context.Context, s *Store, _ T) (T, Version, error) {
		return Read[T](ctx, s, name)
	})
}

// Get returns what is made of the value, which is the zero T while that is absent.
func (c *ValueCache[T]) Get(ctx context.Context, s *Store) (none T, _ error) {
	began := time.Now()
	if held, isRecent := c.recent(began); isRecent {
		return held, nil
	}
	version, err := s.Version(ctx, c.name)
	if err != nil {
		return none, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.version {
		next, version, err := c.read(ctx, s, c.held)
		if err != nil {
			return none, err
		}
		c.held, c.version = next, version
	}
	c.checked = began
	return c.held, nil
}

func (c *ValueCache[T]) recent(now time.Time) (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.held, c.maxAge > 0 && c.checked.After(c.forgotten) && now.Sub(c.checked) < c.maxAge
}

// Forget has the next Get ask the store. Call it after changing the value.
func (c *ValueCache[T]) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forgotten = time.Now()
}
