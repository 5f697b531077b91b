package app

import (
	"time"

	"namesake/store"
	"namesake/store/local"
)

// SetMachineClock stands in for the clock of a local desk's machine, as its store reads it.
func SetMachineClock(d *Desk, now func() time.Time) {
	StoreOf(d).Backend().(*local.Backend).SetMachineClock(now)
}

// StoreOf returns a desk's store.
func StoreOf(d *Desk) *store.Store { return d.Handler.(*Opened).store }

// deskOn returns a desk for a store that is open already.
func deskOn(s *store.Store) *Desk { return &Desk{newOpened(connection{store: s, location: "store"})} }
