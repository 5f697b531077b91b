package login

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/app/serve/service"
	"namesake/app/serve/signon"
	"namesake/app/serve/signon/signontest"
)

// consortium is a service whose users sign in with a real provider. Ana is an officer at HOME.
type consortium struct {
	*testing.T
	provider *signontest.Provider
	desk     *app.Desk
	url      string
}

func newConsortium(t *testing.T, life time.Duration) *consortium {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	c := &consortium{T: t, provider: signontest.Start(t, life), desk: app.OpenMemory()}
	c.url = c.serve(service.Options{})
	c.use(c.provider.Settings)
	for _, group := range []signon.Group{
		{Name: "tellers", Role: access.Officer, Bank: "HOME"},
		{Name: "head-tellers", Role: access.Officer, Bank: "HOME"},
		{Name: "rival-tellers", Role: access.Officer, Bank: "RIVAL"},
		{Name: "home-fraud", Role: access.Investigator, Bank: "HOME"},
		{Name: "fraud-unit", Role: access.Investigator, Consortium: true},
	} {
		_, err := c.desk.MapGroup(c.asRoot(), group)
		c.ok(err)
	}
	c.provider.Set("u1", "ana", "tellers", "staff")
	return c
}

func (c *consortium) serve(options service.Options) string {
	server := httptest.NewServer(service.Handler(c.desk, options))
	c.Cleanup(server.Close)
	return server.URL
}

func (c *consortium) asRoot() context.Context {
	return caller.With(c.Context(), caller.Caller{User: "root"})
}

func (c *consortium) use(provider signon.Provider) {
	_, err := c.desk.SetSignOn(c.asRoot(), provider)
	c.ok(err)
}

func (c *consortium) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *consortium) fails(err, kind error, words string) {
	c.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		c.Errorf("got %v, want %v with %q", err, kind, words)
	}
}

// browse runs a sign-in with whatever a browser does, and returns the page on which that ends too.
func (c *consortium) browse(visit func(address string) (string, error)) (_ *access.Grant, page string, _ error) {
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	var browser sync.WaitGroup
	grant, err := SignIn(ctx, c.url, func(address string) {
		browser.Go(func() {
			defer cancel()
			var err error
			if page, err = visit(address); err != nil {
				c.Error(err)
			}
		})
	})
	browser.Wait()
	return grant, page, err
}

func (c *consortium) try(login string) (*access.Grant, string, error) {
	return c.browse(func(address string) (string, error) { return signontest.NewBrowser().SignIn(address, login) })
}

// signIn signs someone in, checks who the service takes them for, and returns their token.
func (c *consortium) signIn(login, want string) string {
	c.Helper()
	grant, page, err := c.try(login)
	c.ok(err)
	if !strings.HasPrefix(grant.String(), want) || !strings.Contains(page, "You are signed in") {
		c.Fatalf("signed in as %s, want %s, with the page %s", grant, want, page)
	}
	return c.remembered().IDToken
}

func (c *consortium) remembered() signIn {
	in, err := load(c.url)
	c.ok(err)
	return in
}

// open returns a desk that uses the remembered sign-in.
func (c *consortium) open() *app.Desk {
	credential, err := Remembered(c.url)
	c.ok(err)
	desk, err := remote.OpenWith(c.url, credential)
	c.ok(err)
	return desk
}

func (c *consortium) status(desk *app.Desk) error {
	_, err := desk.Status(c.Context())
	return err
}

func (c *consortium) show(token string) error {
	_, err := grantOf(c.Context(), c.url, token)
	return err
}

func TestASignInIsPrivateAndForOneService(t *testing.T) {
	c := newConsortium(t, time.Hour)
	c.signIn("u1", "ana, officer at HOME")
	c.ok(c.status(c.open()))
	path, err := File(signIns, c.url)
	c.ok(err)
	info, err := os.Stat(path)
	c.ok(err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the file has the mode %v", info.Mode())
	}
	if other, err := Remembered(c.serve(service.Options{})); other != nil || err != nil {
		t.Errorf("another service has the sign-in %v, %v", other, err)
	}
}

func TestASignInIsRenewedUntilTheProviderEndsIt(t *testing.T) {
	const life = 2 * time.Second
	c := newConsortium(t, life)
	first := c.signIn("u1", "ana")
	desk := c.open()
	time.Sleep(life)
	c.fails(c.show(first), access.ErrToken, "expired")
	// The provider replaces each refresh token, and ends the sign-in if it sees one twice.
	var desks sync.WaitGroup
	for range 8 {
		desks.Go(func() {
			if err := c.status(c.open()); err != nil {
				t.Error(err)
			}
		})
	}
	desks.Wait()

	// A slow clock takes an expired token for good.
	slow := c.remembered()
	slow.IDToken, slow.RefreshAt = first, time.Now().Add(time.Hour)
	c.ok(slow.save(c.url))
	c.ok(c.status(desk))

	c.provider.Remove("u1")
	time.Sleep(life)
	c.fails(c.status(desk), ErrEnded, "will not renew")
	c.provider.Set("u2", "ben", "tellers")
	c.signIn("u2", "ben")
	c.fails(c.status(desk), ErrEnded, "someone else")
}

func TestSigningOutEndsTheSignInAndAsksTheNextPersonWhoTheyAre(t *testing.T) {
	c := newConsortium(t, time.Hour)
	c.provider.Set("u2", "ben", "tellers")
	browser := signontest.NewBrowser()
	_, _, err := c.browse(func(address string) (string, error) { return browser.SignIn(address, "u1") })
	c.ok(err)
	desk, copied := c.open(), c.remembered()
	out, err := SignOut(t.Context(), c.url)
	if err != nil || out != (SignedOut{Forgotten: true}) {
		t.Fatal(out, err)
	}
	c.fails(c.status(desk), ErrEnded, "signed out")
	c.fails((&Credential{c.url, copied.Issuer, copied.Subject}).refresh(t.Context(), &copied), ErrEnded, "will not renew")
	grant, _, err := c.browse(func(address string) (string, error) { return browser.SignIn(address, "u2") })
	if err != nil || grant.User != "ben" {
		t.Errorf("the next person is %v, %v", grant, err)
	}
}

func TestASignInThatIsCanceledOrMeddledWithLeavesNothing(t *testing.T) {
	c := newConsortium(t, time.Hour)
	_, page, err := c.browse(signontest.NewBrowser().Cancel)
	c.fails(err, errRefused, "access_denied")
	if !strings.Contains(page, "You are not signed in") {
		t.Errorf("the page is %s", page)
	}
	for parameter, words := range map[string]string{
		"nonce": "another sign-in", "code_challenge": "invalid_grant", "state": context.Canceled.Error(),
	} {
		_, _, err := c.browse(func(address string) (string, error) {
			changed, _ := url.Parse(address)
			query := changed.Query()
			query.Set(parameter, strings.Repeat("A", len(query.Get(parameter))))
			changed.RawQuery = query.Encode()
			return signontest.NewBrowser().SignIn(changed.String(), "u1")
		})
		c.fails(err, nil, words)
	}

	brief, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	_, err = SignIn(brief, c.url, func(string) {})
	c.fails(err, ErrTimeout, "")
	if c.remembered() != (signIn{}) {
		t.Error("a sign-in is remembered")
	}
}

func TestAStrayRequestDoesNotEndASignIn(t *testing.T) {
	c := newConsortium(t, time.Hour)
	_, _, err := c.browse(func(address string) (string, error) {
		page, _ := url.Parse(address)
		response, err := http.Get(page.Query().Get("redirect_uri") + "?error=access_denied")
		if err != nil {
			return "", err
		}
		_ = response.Body.Close()
		return signontest.NewBrowser().SignIn(address, "u1")
	})
	c.ok(err)
}
