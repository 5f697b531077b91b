// Package download fetches files that an operator has named by URL, within limits of size and time.
//
// A URL may hold credentials in its user, its query or its path. An [Address] never prints those, and nor does any
// error from here.
package download

import (
	"errors"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"
)

// withheld stands for a part of an address that is not shown.
const withheld = "…"

// Address is a URL that may be fetched.
type Address struct{ url *url.URL }

// IsURL reports whether a text is meant as a URL, and not as a path.
func IsURL(text string) bool { return strings.Contains(text, "://") }

// Parse takes an HTTPS URL, or an HTTP one on loopback.
func Parse(text string) (Address, error) {
	parsed, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || parsed.Hostname() == "":
		return Address{}, errors.New("the URL cannot be read: it is like https://lists.example/SDN.XML")
	case parsed.Scheme != "https" && (parsed.Scheme != "http" || !IsLoopback(parsed.Hostname())):
		return Address{}, errors.New("a file on another machine needs an https:// URL, or anyone could change it on its way")
	case strings.Contains(parsed.EscapedPath()+parsed.Fragment, "@") && parsed.Port() != "" && parsed.User == nil:
		// In https://ana:123/x@lists.example, the user and the start of the password would pass for a host and a port.
		return Address{}, errors.New("the URL cannot be read: write / in a password as %2F, and @ in a path as %40")
	}
	return Address{parsed}, nil
}

// IsLoopback reports whether a host is this machine.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// String shows the host and the file's name, and nothing else.
func (a Address) String() string {
	shown := a.url.Scheme + "://" + a.url.Host + "/"
	name := a.FileName()
	switch {
	case name == "":
		return shown + withheld
	case path.Dir(a.url.Path) == "/":
		return shown + name
	}
	return shown + withheld + "/" + name
}

// FileName is the end of the path, if that is named as a file of data is. Any other end may be a token.
func (a Address) FileName() string {
	name := path.Base(a.url.Path)
	extensions := []string{".csv", ".tsv", ".txt", ".xml", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm", ".gz"}
	if !slices.Contains(extensions, strings.ToLower(path.Ext(name))) || strings.ContainsAny(name, `\:`) {
		return ""
	}
	return name
}

// Beside returns the address of another file in the same folder, with the same credentials.
func (a Address) Beside(name string) Address {
	other := a.url.ResolveReference(&url.URL{Path: name})
	other.RawQuery = a.url.RawQuery
	return Address{other}
}

// Conceal takes the address's credentials out of a text, which may quote a server that has repeated them.
func (a Address) Conceal(text string) string {
	// Shorter values are settings such as format=csv, or folders, and would be found in ordinary words.
	const shortestInQuery, shortestInPath = 6, 16
	hide := func(secret string, shortest int) {
		if len(secret) >= shortest && secret != a.FileName() {
			text = strings.NewReplacer(secret, withheld, url.QueryEscape(secret), withheld).Replace(text)
		}
	}
	password, _ := a.url.User.Password()
	hide(password, 1)
	hide(a.url.User.Username(), shortestInQuery)
	hide(a.url.RawQuery, shortestInQuery)
	for _, values := range a.url.Query() {
		for _, value := range values {
			hide(value, shortestInQuery)
		}
	}
	for part := range strings.SplitSeq(a.url.Path, "/") {
		hide(part, shortestInPath)
	}
	return text
}
