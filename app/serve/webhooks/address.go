package webhooks

import (
	"net/url"
	"strings"

	"namesake/app/files/download"
)

const longestURL = 2048

// problemWithURL is empty for a URL that notices may be sent to. It never repeats the URL, which may hold a password.
func problemWithURL(address string) string {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || len(address) > longestURL || parsed.Hostname() == "",
		parsed.Scheme != "https" && parsed.Scheme != "http":
		return "its address is a URL like https://bank.example/namesake"
	case parsed.Scheme == "http" && !download.IsLoopback(parsed.Hostname()):
		return "an address on another machine needs an https:// URL, or customers' names would travel unencrypted"
	case parsed.User == nil && strings.Contains(parsed.EscapedPath()+parsed.Fragment, "@"):
		// The user and the start of a password would pass for a host and a port, and be shown.
		return "write / in a password as %2F, and @ in a path as %40"
	}
	return ""
}

// withoutCredentials keeps only the scheme and the host, since receivers put keys in paths and queries too.
func withoutCredentials(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	shown := parsed.Scheme + "://" + parsed.Host
	if len(parsed.Path) > 1 || parsed.RawQuery != "" {
		shown += "/…"
	}
	return shown
}
