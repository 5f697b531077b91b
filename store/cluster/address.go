package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zalando/go-keyring"
)

const (
	scheme = "cassandra://"
	// PasswordVariable names the environment variable that holds the password.
	PasswordVariable = "NAMESAKE_CASSANDRA_PASSWORD"
	keyringService   = "namesake"
)

// Address says how to reach a keyspace. It never holds a password.
type Address struct {
	// Hosts are the nodes to ask for the others, each with its port.
	Hosts    []string
	Keyspace string
	User     string
	// DataCenter is where reads and writes are answered. Empty means that of the first host to answer.
	DataCenter string
	TLS        bool
	// CAFile holds the certificates to trust, in place of the system's.
	CAFile string
	// ServerName is what the nodes' certificates must name, in place of each node's address.
	ServerName string
	// CertFile holds a client certificate, and KeyFile its key unless that is in CertFile too.
	CertFile, KeyFile string
}

// IsAddress says whether a store's location names a cluster.
func IsAddress(location string) bool { return strings.HasPrefix(location, scheme) }

var keyspaceName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,47}$`)

// ParseAddress reads cassandra://user@host:port,host:port/keyspace?option=value&option=value.
// Its errors never quote the address, in case it holds a password.
func ParseAddress(location string) (a Address, _ error) {
	rest, isAddress := strings.CutPrefix(location, scheme)
	if at := strings.LastIndexByte(strings.Split(rest, "?")[0], '@'); at >= 0 {
		a.User, rest = rest[:at], rest[at+1:]
	}
	if strings.Contains(a.User, ":") {
		return Address{}, fmt.Errorf(
			"a password does not belong in an address: set %s, or keep it in the system keyring", PasswordVariable)
	}
	rest, query, _ := strings.Cut(rest, "?")
	hosts, keyspace, _ := strings.Cut(rest, "/")
	a.Keyspace = strings.ToLower(strings.TrimSuffix(keyspace, "/"))
	if !isAddress || !keyspaceName.MatchString(a.Keyspace) {
		return Address{}, errors.New(
			"a cluster's address is cassandra://host:port/keyspace, with a keyspace of letters, digits and _")
	}
	for host := range strings.SplitSeq(hosts, ",") {
		parsed, err := url.Parse("//" + host)
		if err != nil || parsed.Hostname() == "" || !isPort(cmp.Or(parsed.Port(), "9042")) {
			return Address{}, errors.New("a cluster's hosts are written host:port,host:port")
		}
		a.Hosts = append(a.Hosts, net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), "9042")))
	}
	err := a.readOptions(query)
	return a, err
}

func (a *Address) readOptions(query string) error {
	options, err := url.ParseQuery(query)
	for name := range options {
		if !slices.Contains([]string{"dc", "tls", "ca", "server_name", "cert", "key"}, name) {
			err = errors.ErrUnsupported
		}
	}
	if err != nil {
		return errors.New("the options of a cluster's address are dc, tls, ca, server_name, cert and key")
	}
	a.DataCenter, a.CAFile, a.ServerName = options.Get("dc"), options.Get("ca"), options.Get("server_name")
	a.CertFile, a.KeyFile = options.Get("cert"), options.Get("key")
	a.TLS = a.CAFile+a.ServerName+a.CertFile != ""
	switch {
	case a.KeyFile != "" && a.CertFile == "":
		return errors.New("key names the key of a client certificate, so it needs cert=FILE too")
	case options.Has("tls"):
		a.TLS, err = strconv.ParseBool(options.Get("tls"))
		if err != nil {
			return errors.New("tls is true or false")
		}
	case !a.TLS && a.User != "" && slices.ContainsFunc(a.Hosts, isRemote):
		return errors.New("the password would cross the network unencrypted: " +
			"add ?tls=true to the address, or ?tls=false to accept that")
	}
	return nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// splitHost takes one of an Address's Hosts.
func splitHost(hostAndPort string) (host string, port uint16) {
	host, digits, _ := net.SplitHostPort(hostAndPort)
	number, _ := strconv.ParseUint(digits, 10, 16)
	return host, uint16(number)
}

func isIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func isRemote(hostAndPort string) bool {
	host, _ := splitHost(hostAndPort)
	ip, _ := netip.ParseAddr(host)
	return host != "localhost" && !ip.IsLoopback()
}

// String leaves out the user and the options.
func (a Address) String() string { return scheme + strings.Join(a.Hosts, ",") + "/" + a.Keyspace }

// keyringAccount names the host too, so that a password is never sent to a cluster that it was not saved for.
func (a Address) keyringAccount() string { return a.User + "@" + a.Hosts[0] }

// SavePassword keeps the user's password in the system keyring.
func (a Address) SavePassword(password string) error {
	if a.User == "" {
		return errors.New("a password needs a user: cassandra://USER@host:port/keyspace")
	}
	if err := keyring.Set(keyringService, a.keyringAccount(), password); err != nil {
		return fmt.Errorf("the system keyring did not take the password, so set %s: %w", PasswordVariable, err)
	}
	return nil
}

func (a Address) password() (string, error) {
	if password := os.Getenv(PasswordVariable); password != "" {
		return password, nil
	}
	password, err := keyring.Get(keyringService, a.keyringAccount())
	if err != nil {
		return "", fmt.Errorf("no password for %s: set %s, or keep it in the system keyring (%w)",
			a.keyringAccount(), PasswordVariable, err)
	}
	return password, nil
}
