package cluster

import (
	"context"
	"net"
	"runtime"
	"sync"
	"time"
)

// gatheringConn sends a check's dozens of small requests in a few writes. gocql's own way of doing so waits on
// a timer, which adds milliseconds to every check.
//
// It accepts every write at once. gocql's limit on requests in flight bounds what it holds.
// If sending fails it closes the connection, which fails each request that is waiting for its answer.
type gatheringConn struct {
	net.Conn
	stopWatching func() bool

	mu             sync.Mutex
	waiting, spare []byte
	sending        bool
}

// newGatheringConn returns a connection that closes when life ends, if not before.
func newGatheringConn(life context.Context, socket net.Conn) *gatheringConn {
	return &gatheringConn{Conn: socket, stopWatching: context.AfterFunc(life, func() { _ = socket.Close() })}
}

func (c *gatheringConn) Close() error {
	c.stopWatching()
	return c.Conn.Close()
}

func (c *gatheringConn) Write(b []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting = append(c.waiting, b...)
	if !c.sending {
		c.sending = true
		go c.send()
	}
	return len(b), nil
}

// SetWriteDeadline does nothing, since send has its own.
func (c *gatheringConn) SetWriteDeadline(time.Time) error { return nil }

func (c *gatheringConn) send() {
	for {
		runtime.Gosched() // so that whoever is about to write goes first
		c.mu.Lock()
		gathered := c.waiting
		c.waiting, c.spare = c.spare[:0], gathered
		c.sending = len(gathered) > 0
		c.mu.Unlock()
		if len(gathered) == 0 {
			return
		}
		_ = c.Conn.SetWriteDeadline(time.Now().Add(bulk.attempt)) // fails only if Write would
		if _, err := c.Conn.Write(gathered); err != nil {
			_ = c.Close()
		}
	}
}
