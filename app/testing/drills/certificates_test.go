package drills

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"namesake/app"
	"namesake/store/cluster/clustertest"
	st "namesake/store/storetest"
)

// authority issues certificates into a folder. Its own is ca.pem.
type authority struct {
	t           *testing.T
	folder      string
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

func newAuthority(t *testing.T) *authority {
	a := &authority{t: t, folder: t.TempDir()}
	a.certificate, a.key = a.issue("ca", &x509.Certificate{
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	})
	a.write("ca", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.certificate.Raw}))
	return a
}

func (a *authority) file(name string) string { return filepath.Join(a.folder, name+".pem") }

func (a *authority) write(name string, text []byte) {
	st.OK(a.t, os.WriteFile(a.file(name), text, 0o600))
}

// issue writes a key and its certificate to one file.
func (a *authority) issue(name string, template *x509.Certificate) (*x509.Certificate, *ecdsa.PrivateKey) {
	t := a.t
	key := st.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t)
	template.Subject.CommonName, template.NotAfter = name, time.Now().Add(time.Hour)
	parent, parentKey := a.certificate, a.key
	if parent == nil {
		parent, parentKey = template, key
	}
	signed := st.Must(x509.CreateCertificate(rand.Reader, template, parent, key.Public(), parentKey))(t)
	text := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: st.Must(x509.MarshalPKCS8PrivateKey(key))(t)})
	a.write(name, append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})...))
	return st.Must(x509.ParseCertificate(signed))(t), key
}

// issueToDesk returns the file of a client certificate, whose identity is deskIdentity(name).
func (a *authority) issueToDesk(name string) string {
	a.issue(name, &x509.Certificate{URIs: []*url.URL{st.Must(url.Parse(deskIdentity(name)))(a.t)}})
	return a.file(name)
}

func deskIdentity(name string) string { return "spiffe://bank.test/" + name }

func nodeName(node int) string { return fmt.Sprintf("node%d.bank.test", node) }

// secureNodes gives each node a name and a certificate for that alone, and returns the line for cassandra.yaml.
// The name alias.bank.test also leads to the first node.
func (a *authority) secureNodes(nodes *clustertest.Nodes, count int) string {
	names := map[string]string{"alias.bank.test": nodes.Network + ".1"}
	for node := 1; node <= count; node++ {
		a.issue(fmt.Sprint("node", node), &x509.Certificate{DNSNames: []string{nodeName(node)}})
		names[nodeName(node)] = fmt.Sprintf("%s.%d", nodes.Network, node)
	}
	resolveOnly(a.t, names)
	return fmt.Sprintf("client_encryption_options: {enabled: true, optional: false, require_client_auth: true, "+
		"keystore: %s, truststore: %s, "+
		"ssl_context_factory: {class_name: org.apache.cassandra.security.PEMBasedSslContextFactory}}",
		a.file("node{node}"), a.file("ca"))
}

// resolveOnly has this process look up names in a table, in memory, until the test ends.
func resolveOnly(t *testing.T, names map[string]string) {
	usual := net.DefaultResolver
	t.Cleanup(func() { net.DefaultResolver = usual })
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		client, server := net.Pipe()
		go func() {
			_ = answerLookup(server, names) // the resolver reports a failure
			_ = server.Close()
		}()
		return client, nil
	}}
}

func answerLookup(conn net.Conn, names map[string]string) error {
	var length uint16
	var message dnsmessage.Message
	err := binary.Read(conn, binary.BigEndian, &length)
	asked := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(conn, asked)
	}
	if err := errors.Join(err, message.Unpack(asked)); err != nil {
		return err
	}
	question := message.Questions[0]
	message.Response, message.Authoritative = true, true
	ip, known := names[strings.TrimSuffix(question.Name.String(), ".")]
	if !known {
		message.RCode = dnsmessage.RCodeNameError
	} else if question.Type == dnsmessage.TypeA {
		header := dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}
		address := &dnsmessage.AResource{A: netip.MustParseAddr(ip).As4()}
		message.Answers = []dnsmessage.Resource{{Header: header, Body: address}}
	}
	answer, err := message.Pack()
	if err != nil {
		return err
	}
	_, err = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(answer))), answer...))
	return err
}

// expectRefusal fails unless opening a store fails, not as an outage, with some words in the message.
func expectRefusal(t *testing.T, location, because string) {
	t.Helper()
	_, err := app.Open(t.Context(), at(t, location))
	t.Log(err)
	if err == nil || errors.Is(err, app.ErrUnreachable) || !strings.Contains(err.Error(), because) {
		t.Errorf("%s gave %v, want a refusal about %q", location, err, because)
	}
}
