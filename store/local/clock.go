package local

import (
	"encoding/binary"
	"time"

	"go.etcd.io/bbolt"

	"namesake/store"
	"namesake/store/stored"
)

// The keys of the state bucket under which the clock is kept.
var (
	clockKey  = []byte("clock")
	shiftsKey = []byte("clock-shifts")
)

func (j *journal) readClock() error {
	err := j.view(stateBucket, func(state *bbolt.Bucket) error {
		j.clock.Last, _ = binary.Varint(state.Get(clockKey))
		shifts := state.Get(shiftsKey)
		if shifts == nil {
			return nil
		}
		return stored.Decode(shifts, &j.clock.Shifts)
	})
	j.savedClock.Store(new(j.clock))
	return err
}

// updateWithClock is update for what moves the clock on. The caller has the turn.
func (j *journal) updateWithClock(write func(*bbolt.Tx) error) error {
	saved := j.savedClock.Load()
	err := j.update(func(tx *bbolt.Tx) error {
		if err := write(tx); err != nil {
			return err
		}
		if len(j.clock.Shifts) != len(saved.Shifts) {
			// An entry can be read as soon as it is committed, and must have its date by then.
			j.savedClock.Store(&store.Clock{Last: saved.Last, Shifts: j.clock.Shifts, Trusting: saved.Trusting})
			if err := put(tx, stateBucket, shiftsKey, stored.Encode(j.clock.Shifts)); err != nil {
				return err
			}
		}
		return put(tx, stateBucket, clockKey, binary.AppendVarint(nil, j.clock.Last))
	})
	if err != nil {
		j.clock = *saved
	}
	j.savedClock.Store(new(j.clock))
	return err
}

// Time returns the present, by the store's clock and the machine's.
func (b *Backend) Time() store.Moment {
	return b.journal.savedClock.Load().Read(b.journal.machineTime())
}

// Tick is Time, and also has the store remember the present. With accept it first believes any leap.
func (b *Backend) Tick(accept bool) (now store.Moment, _ error) {
	j := b.journal
	defer j.takeTurn()()
	err := j.updateWithClock(func(*bbolt.Tx) error {
		told := j.machineTime()
		if accept {
			j.clock.Accept(told)
		}
		j.clock.Next(told)
		now = j.clock.Read(told)
		return nil
	})
	return now, err
}

// TrustMachineClock has the store's time follow the machine's across any leap forward. It is for a replica,
// whose cursors must keep up with its cluster's, and which removes things by the cluster's time.
func (b *Backend) TrustMachineClock() {
	j := b.journal
	defer j.takeTurn()()
	j.clock.Trusting = true
	j.savedClock.Store(new(j.clock))
}

// SetMachineClock stands in for the machine's clock. Call it before the store is used.
func (b *Backend) SetMachineClock(now func() time.Time) { b.journal.machineTime = now }
