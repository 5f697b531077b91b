package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// trust says which certificates a node may have, and which one we show it.
type trust struct {
	// roots is nil for the system's.
	roots      *x509.CertPool
	own        []tls.Certificate
	serverName string
	// hosts lists the address's host names.
	hosts []string
}

func newTrust(a Address) (*trust, error) {
	t := &trust{serverName: a.ServerName}
	for _, hostAndPort := range a.Hosts {
		if host, _ := splitHost(hostAndPort); !isIP(host) {
			t.hosts = append(t.hosts, host)
		}
	}
	if a.CertFile != "" {
		own, err := tls.LoadX509KeyPair(a.CertFile, cmp.Or(a.KeyFile, a.CertFile))
		if err != nil {
			return nil, fmt.Errorf("the client certificate %s or its key cannot be used: %w", a.CertFile, err)
		}
		t.own = append(t.own, own)
	}
	if a.CAFile == "" {
		return t, nil
	}
	certificates, err := os.ReadFile(a.CAFile)
	if err != nil {
		return nil, err
	}
	t.roots = x509.NewCertPool()
	if !t.roots.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("%s holds no PEM certificate", a.CAFile)
	}
	return t, nil
}

// secure starts TLS with the node at an IP address, which the cluster's address gave by some names or none.
func (t *trust) secure(ctx context.Context, conn net.Conn, ip netip.Addr, names []string) (net.Conn, error) {
	secured := &securedConn{}
	config := &tls.Config{
		MinVersion: tls.VersionTLS12,
		ServerName: t.serverName,
		// The standard check needs the node's name beforehand, and nodes know one another only by IP address.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			return t.verify(ctx, state.PeerCertificates, ip, names)
		},
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			if len(t.own) == 0 {
				secured.doubt = "it wants a client certificate: add cert=FILE and key=FILE to the address"
				return &tls.Certificate{}, nil
			}
			secured.doubt = "it did not accept the client certificate of " + t.own[0].Leaf.Subject.String()
			return &t.own[0], nil
		},
	}
	if t.serverName == "" && len(names) > 0 {
		config.ServerName = names[0]
	}
	secured.Conn = tls.Client(conn, config)
	if err := secured.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, secured.blame(err)
	}
	return secured, nil
}

// securedConn names the client certificate when a node turns it down. Under TLS 1.3 that comes at the first read.
type securedConn struct {
	*tls.Conn
	// doubt is what it would mean if the node hung up, from when it asks for a certificate until it answers.
	doubt string
}

func (c *securedConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	if err != nil {
		return n, c.blame(err)
	}
	c.doubt = ""
	return n, nil
}

func (c *securedConn) blame(err error) error {
	if failed, _ := errors.AsType[*net.OpError](err); c.doubt != "" && failed != nil && failed.Op == "remote error" {
		return &refusal{fmt.Sprintf("%s (%s)", c.doubt, failed.Err)}
	}
	return err
}

func (t *trust) verify(ctx context.Context, chain []*x509.Certificate, ip netip.Addr, names []string) error {
	leaf := chain[0] // TLS fails sooner if there is none
	options := x509.VerifyOptions{Roots: t.roots, Intermediates: x509.NewCertPool()}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	if _, err := leaf.Verify(options); err != nil {
		return &refusal{fmt.Sprintf("its certificate, for %s, is not trusted: %s", holders(leaf), err)}
	}
	wanted := names
	switch {
	case t.serverName != "":
		wanted = []string{t.serverName}
	case len(names) == 0:
		wanted = append([]string{ip.String()}, t.hosts...)
	}
	if slices.ContainsFunc(wanted, func(name string) bool { return leaf.VerifyHostname(name) == nil }) {
		return nil
	}
	if t.serverName != "" || len(names) > 0 {
		return &refusal{fmt.Sprintf("its certificate is for %s, not for %s", holders(leaf), wanted[0])}
	}
	return t.verifyByLookup(ctx, leaf, ip)
}

// verifyByLookup accepts a certificate for a name that leads to the node.
func (t *trust) verifyByLookup(ctx context.Context, leaf *x509.Certificate, ip netip.Addr) error {
	var outage error
	for _, name := range leaf.DNSNames {
		if !t.mayName(name) {
			continue
		}
		found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
		if slices.ContainsFunc(found, func(one netip.Addr) bool { return one.Unmap() == ip }) {
			return nil
		}
		if failed, _ := errors.AsType[*net.DNSError](err); err != nil && (failed == nil || !failed.IsNotFound) {
			outage = err
		}
	}
	if outage != nil {
		return outage
	}
	return &refusal{fmt.Sprintf("its certificate is for %s, not for this node", holders(leaf))}
}

// mayName says whether a node could go by a name. Anyone can get a public certificate for a domain of their own
// and point it at a node, so without an authority of the bank's the name must be in a listed host's domain.
func (t *trust) mayName(name string) bool {
	if t.roots != nil {
		return true
	}
	return slices.ContainsFunc(t.hosts, func(host string) bool {
		domain, err := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(host))
		return err == nil && strings.HasSuffix(strings.ToLower(name), "."+domain)
	})
}

// holders says whom a certificate is for.
func holders(certificate *x509.Certificate) string {
	names := slices.Clone(certificate.DNSNames)
	for _, ip := range certificate.IPAddresses {
		names = append(names, ip.String())
	}
	if len(names) == 0 {
		return fmt.Sprintf("no host (its subject is %q)", certificate.Subject)
	}
	return fmt.Sprintf("%q", strings.Join(names, ", "))
}
