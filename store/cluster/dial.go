package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/gocql/gocql"

	"namesake/store"
)

// ErrRefused says that a node answered, and would not have our password or we would not have its certificate.
var ErrRefused = errors.New("the connection was refused")

// leastHeadStart is how long one node has to itself before the next is dialed too.
const leastHeadStart = 100 * time.Millisecond

// dialer makes sessions.
type dialer struct {
	Address
	authenticator gocql.Authenticator
	// trust is nil without TLS.
	trust *trust

	// known lists the nodes that the survey found, the one that answered it first.
	known     []netip.AddrPort
	headStart time.Duration
}

func newDialer(address Address) (_ *dialer, err error) {
	d := &dialer{Address: address, headStart: leastHeadStart}
	d.authenticator, err = address.authenticator()
	if err != nil || !address.TLS {
		return d, err
	}
	d.trust, err = newTrust(address)
	return d, err
}

// contact is a node through which to find the others.
type contact struct {
	address netip.AddrPort
	// names holds, for any node, those of the address's host names that lead to it.
	names map[netip.Addr][]string
}

// contacts returns the known nodes and then the address's hosts, as their names resolve now.
func (d *dialer) contacts(ctx context.Context) (contacts []contact, failure error) {
	addresses := slices.Clone(d.known)
	names := map[netip.Addr][]string{}
	for _, hostAndPort := range d.Hosts {
		host, port := splitHost(hostAndPort)
		ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		failure = cmp.Or(failure, err)
		for _, ip := range ips {
			ip = ip.Unmap()
			if !isIP(host) {
				names[ip] = append(names[ip], host)
			}
			if address := netip.AddrPortFrom(ip, port); !slices.Contains(addresses, address) {
				addresses = append(addresses, address)
			}
		}
	}
	if len(addresses) == 0 {
		return nil, failure
	}
	for _, address := range addresses {
		contacts = append(contacts, contact{address, names})
	}
	return contacts, nil
}

// dial returns a session on the keyspace.
func (d *dialer) dial(ctx context.Context) (*session, error) {
	return firstToAnswer(ctx, d, func(ctx context.Context, through contact) (*session, error) {
		return d.openSession(ctx, through, newRouter(d.DataCenter))
	})
}

// firstToAnswer tries one contact after another, without waiting for a slow one to fail, and keeps the first
// result. gocql tries them strictly in turn, so a paused node would cost a whole time-out.
func firstToAnswer[T interface{ close() }](
	ctx context.Context, d *dialer, try func(context.Context, contact) (T, error),
) (none T, _ error) {
	ctx, cancel := context.WithTimeout(ctx, prompt.total)
	defer cancel()
	untried, err := d.contacts(ctx)
	if err != nil {
		return none, d.explain(err)
	}
	results, failures := make(chan T), make(chan error, len(untried))
	run := func(through contact) {
		result, err := try(ctx, through)
		if err != nil {
			failures <- err
			return
		}
		select {
		case results <- result:
		case <-ctx.Done():
			result.close()
		}
	}
	var failure error
	for running := 0; running+len(untried) > 0; {
		if len(untried) > 0 {
			go run(untried[0])
			untried = untried[1:]
			running++
		}
		select {
		case result := <-results:
			return result, nil
		case err := <-failures:
			running--
			if !isRefusal(failure) {
				failure = err
			}
		case <-time.After(time.Duration(running) * d.headStart):
		case <-ctx.Done():
			if !isRefusal(failure) {
				failure = ctx.Err()
			}
			return none, d.explain(failure)
		}
	}
	return none, d.explain(failure)
}

// refusal is a node's answer to a connection that asking again will not change.
type refusal struct{ cause string }

func (r *refusal) Error() string { return r.cause }

func isRefusal(err error) bool { return errors.As(err, new(*refusal)) }

// explain tells a refusal from an outage.
func (d *dialer) explain(err error) error {
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case isRefusal(err):
		return fmt.Errorf("%s: %w: %w", d.Address, ErrRefused, err)
	}
	return fmt.Errorf("%w at %s: %s", store.ErrUnreachable, d.Address, describe(err))
}

func describe(err error) string {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errHeldUp) {
		return "too few nodes answered in time"
	}
	cause := err.Error()
	for _, preamble := range []string{"gocql: ", "unable to create session: ", "unable to connect to initial hosts: "} {
		cause = strings.ReplaceAll(cause, preamble, "")
	}
	return cause
}
