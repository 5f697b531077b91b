package connect

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"
)

// A holder greets each connection with one byte, which promises to answer its request, and a guest sends nothing
// before that. So a request that meets a holder on its way out is either answered or never sent.

// tenure is the greeting. It says whether the store will soon be free.
type tenure byte

const (
	// untilDone is a command that ends by itself.
	untilDone tenure = 'd'
	// untilStopped is the window, a service, or a replica that follows its cluster.
	untilStopped tenure = 's'
)

var errNoHolder = errors.New("no process answers for the store")

// greeted is a connection on which a holder has promised to answer.
type greeted struct {
	net.Conn
	tenure tenure
	// keyFile is where the holder found the secret.
	keyFile string
}

// dialHolder returns errNoHolder unless the store's holder takes the connection.
func dialHolder(ctx context.Context, folders []socketFolder) (*greeted, error) {
	const greetingTimeout = 10 * time.Second
	for _, folder := range folders {
		keyFile, err := os.ReadFile(folder.note())
		if err != nil || len(keyFile) == 0 {
			continue
		}
		conn, err := folder.dial(ctx)
		if err != nil {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, greetingTimeout)
		keepOpen := context.AfterFunc(limited, func() { _ = conn.Close() })
		var greeting [1]byte
		_, err = io.ReadFull(conn, greeting[:])
		isOpen := keepOpen()
		cancel()
		if err == nil && isOpen {
			return &greeted{Conn: conn, tenure: tenure(greeting[0]), keyFile: string(keyFile)}, nil
		}
		_ = conn.Close() // Nothing was written.
	}
	return nil, errNoHolder
}

// greeter is a holder's listener. It keeps count of the promises that it has made.
type greeter struct {
	net.Listener
	tenure tenure

	mu sync.Mutex
	// open holds when each connection was greeted.
	open    map[*promised]time.Time
	leaving bool
	// allClosed is signaled whenever open becomes empty.
	allClosed *sync.Cond
}

func newGreeter(listener net.Listener, tenure tenure) *greeter {
	g := &greeter{Listener: listener, tenure: tenure, open: map[*promised]time.Time{}}
	g.allClosed = sync.NewCond(&g.mu)
	return g
}

// Accept implements net.Listener.
func (g *greeter) Accept() (net.Conn, error) {
	for {
		plain, err := g.Listener.Accept()
		if err != nil {
			return nil, err
		}
		conn := &promised{Conn: plain, greeter: g}
		if g.admit(conn) {
			if _, err := conn.Write([]byte{byte(g.tenure)}); err == nil {
				return conn, nil
			}
		}
		_ = conn.Close() // The guest tries again, or has gone.
	}
}

func (g *greeter) admit(conn *promised) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.leaving && !g.hasLongRequest() {
		return false
	}
	g.open[conn] = time.Now()
	return true
}

// hasLongRequest reports whether something like an export keeps the holder. Checks must not wait behind that.
func (g *greeter) hasLongRequest() bool {
	const long = time.Second
	for _, since := range g.open {
		if time.Since(since) > long {
			return true
		}
	}
	return false
}

// finish returns once every promise is kept. No more are made after that.
func (g *greeter) finish() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.leaving = true
	for len(g.open) > 0 {
		g.allClosed.Wait()
	}
}

// promised is the holder's end of a connection, which carries one request.
type promised struct {
	net.Conn
	greeter *greeter
}

// Close implements net.Conn.
func (p *promised) Close() error {
	err := p.Conn.Close()
	g := p.greeter
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.open, p)
	if len(g.open) == 0 {
		g.allClosed.Broadcast()
	}
	return err
}
