package app

import (
	"context"
	"sync"
	"time"

	"namesake/store"
)

// Asking a cluster takes a round trip, which one check in each such span pays for all the others.
const valueTrusted = time.Second

// trusted remembers one of the store's values that every check needs.
type trusted struct {
	mu      sync.Mutex
	asked   time.Time
	version store.Version
	text    string
}

func (t *trusted) get(ctx context.Context, s *store.Store, name string) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if now.Sub(t.asked) < valueTrusted {
		return t.text, nil
	}
	version, err := s.Version(ctx, name)
	if err != nil {
		return "", err
	}
	if version != t.version {
		value, err := s.Value(ctx, name)
		if err != nil {
			return "", err
		}
		t.version, t.text = value.Version, string(value.Body)
	}
	t.asked = now
	return t.text, nil
}

func (t *trusted) distrust() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.asked = time.Time{}
}
