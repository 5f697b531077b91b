package signon

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"namesake/app/files/download"
)

// Client is what the window and the command line need in order to sign someone in. None of it is secret.
type Client struct {
	Issuer   string `json:"issuer"`
	ClientID string `json:"client_id"`
	// Scopes are asked for beside openid.
	Scopes []string `json:"scopes,omitempty"`
	// Redirect is where the browser returns, on the user's own machine. If it has no port, any free one is used.
	Redirect string `json:"redirect,omitempty"`
}

// Provider is the identity provider, and how its tokens are read.
type Provider struct {
	Client
	GroupsClaim string `json:"groups_claim,omitempty"`
	// UserClaim names the user in the audit trail, so users must not be able to edit it.
	UserClaim string `json:"user_claim,omitempty"`
}

// Usual has what a provider's settings are unless they are given.
var Usual = Provider{
	Client:      Client{Scopes: []string{"profile", "offline_access"}, Redirect: "http://127.0.0.1/signed-in"},
	GroupsClaim: "groups", UserClaim: "sub",
}

// profileClaims are those that people commonly fill in for themselves.
var profileClaims = []string{"name", "nickname", "given_name", "middle_name", "family_name"}

const longestSetting = 300

func (p Provider) withDefaults() Provider {
	if len(p.Scopes) == 0 {
		p.Scopes = Usual.Scopes
	}
	p.Redirect = cmp.Or(p.Redirect, Usual.Redirect)
	p.GroupsClaim = cmp.Or(p.GroupsClaim, Usual.GroupsClaim)
	p.UserClaim = cmp.Or(p.UserClaim, Usual.UserClaim)
	return p
}

func (p Provider) check() error {
	switch {
	case !isWord(p.GroupsClaim) || !isWord(p.UserClaim):
		return errors.New("a claim's name is one word")
	case slices.Contains(profileClaims, p.UserClaim):
		return fmt.Errorf("people can often edit their own %q, so it cannot name them in the audit trail", p.UserClaim)
	}
	return p.Check()
}

// Check says what is wrong with a client, if anything is.
func (c Client) Check() error {
	const mostScopes = 20
	issuer, err := url.Parse(c.Issuer)
	switch {
	case err != nil || !isWord(c.Issuer) || issuer.Host == "" || issuer.User != nil || strings.ContainsAny(c.Issuer, "?#"):
		return errors.New("the issuer is a URL like https://login.example/tenant, with no user or query in it")
	case !IsSafe(issuer):
		return errors.New("an issuer on another machine needs an https:// URL")
	case !isWord(c.ClientID):
		return errors.New("it needs the client ID that the provider gave Namesake, which is one word")
	case len(c.Scopes) > mostScopes || slices.ContainsFunc(c.Scopes, func(scope string) bool { return !isWord(scope) }):
		return fmt.Errorf("it takes at most %d scopes, each of one word", mostScopes)
	case !isRedirect(c.Redirect):
		return errors.New("the redirect is a URL like http://127.0.0.1/signed-in or http://localhost:8743/signed-in")
	}
	return nil
}

// IsSafe reports whether what is sent to an address is encrypted, or else stays on this machine.
func IsSafe(address *url.URL) bool {
	return address.Scheme == "https" || address.Scheme == "http" && download.IsLoopback(address.Hostname())
}

func isRedirect(text string) bool {
	address, err := url.Parse(text)
	if err != nil || !isWord(text) || strings.ContainsAny(text, "?#@") {
		return false
	}
	return address.Scheme == "http" && (address.Hostname() == "127.0.0.1" || address.Hostname() == "localhost")
}

func isWord(text string) bool { return isLine(text, longestSetting) && !strings.Contains(text, " ") }

// isLine reports whether a text is neither empty nor too long, and hides no character.
func isLine(text string, longest int) bool {
	hidden := func(r rune) bool { return !unicode.IsPrint(r) }
	return text != "" && len(text) <= longest && text == strings.TrimSpace(text) && !strings.ContainsFunc(text, hidden)
}

func (p Provider) describe() string {
	return fmt.Sprintf("the issuer %s and the client %s, with groups from %q, names from %q, the scopes %q and "+
		"the redirect %s", p.Issuer, p.ClientID, p.GroupsClaim, p.UserClaim, strings.Join(p.Scopes, " "), p.Redirect)
}
