package cluster_test

import (
	"testing"
	"time"
	_ "unsafe" // for linkname

	"github.com/gocql/gocql"

	st "namesake/store/storetest"
)

// refreshRing is what gocql calls when it has reconnected its control connection.
//
//go:linkname refreshRing github.com/gocql/gocql.(*Session).refreshRing
func refreshRing(*gocql.Session) error

// closingNeverWaits closes sessions amid refreshes of the ring, where gocql's own Close often never returns.
func closingNeverWaits(t *testing.T, address string) {
	for range 8 {
		backend := connect(t, address)
		for range 20 {
			go func() { _ = refreshRing(backend.Session()) }()
			time.Sleep(200 * time.Microsecond)
		}
		closed := make(chan error, 1)
		go func() { closed <- backend.Close() }()
		select {
		case err := <-closed:
			st.OK(t, err)
		case <-time.After(time.Minute):
			t.Fatal("Close never returned")
		}
	}
}
