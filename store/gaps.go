package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"namesake/store/stored"
)

// A store remembers when it is known to lack records, so that no answer from it passes for whole.

// unfilledName is there from the moment that a load makes a store until a load reaches its end.
const unfilledName = "load/unfilled"

// lossName holds a stored.Loss from when a repair removes damaged items until someone accepts the loss.
const lossName = "load/lost"

// SettingsLag is how long a desk may go on with what another has changed, of the values that every check needs.
// Asking a cluster takes a round trip, which one check in each such span pays for all the others.
const SettingsLag = time.Second

// Gaps are the ways in which a store is known to lack records.
type Gaps struct {
	// Unfilled says that the load which made the store has not finished, and nor has any since.
	Unfilled bool
	// LostOn is the day on which a repair removed damaged items, until the loss is accepted.
	LostOn string
}

// gapsCache spares each check from asking.
type gapsCache struct {
	// filled remembers that the store is, since it never goes back.
	filled atomic.Bool
	loss   *ValueCache[stored.Loss]
}

func newGapsCache() *gapsCache {
	return &gapsCache{loss: NewStoredCache[stored.Loss](lossName, SettingsLag)}
}

// Gaps says what the store is known to lack.
func (s *Store) Gaps(ctx context.Context) (Gaps, error) {
	filled, err := s.isFilled(ctx)
	if err != nil {
		return Gaps{}, err
	}
	loss, err := s.gaps.loss.Get(ctx, s)
	return Gaps{Unfilled: !filled, LostOn: loss.Day}, err
}

func (s *Store) isFilled(ctx context.Context) (bool, error) {
	if s.gaps.filled.Load() {
		return true, nil
	}
	version, err := s.Version(ctx, unfilledName)
	if err != nil || version != Absent {
		return false, err
	}
	s.gaps.filled.Store(true)
	return true, nil
}

// MarkFilled notes that a load has reached its end.
func (s *Store) MarkFilled(ctx context.Context) error {
	if filled, err := s.isFilled(ctx); filled || err != nil {
		return err
	}
	_, err := s.Swap(ctx, unfilledName, AnyVersion, nil)
	return err
}

// AcceptLoss takes the store for whole again, and logs an audit event in the same step.
func (s *Store) AcceptLoss(ctx context.Context, event LogEntry) error {
	defer s.gaps.loss.Forget()
	_, err := s.Swap(ctx, lossName, AnyVersion, nil, event)
	return err
}

// NoteLoss notes that damaged items are being removed today.
func (s *Store) NoteLoss(ctx context.Context) error {
	loss := stored.Loss{Day: time.Now().Format(time.DateOnly)}
	defer s.gaps.loss.Forget()
	_, err := s.Swap(ctx, lossName, AnyVersion, stored.Encode(loss))
	if errors.Is(err, ErrReplica) { // it copies its cluster again instead
		return nil
	}
	return err
}
