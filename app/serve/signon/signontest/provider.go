// Package signontest runs a real OpenID Connect provider on loopback, and stands in for a user's browser.
// The provider is npm's oidc-provider, which `.ci/setup signon` installs.
package signontest

import (
	"bufio"
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app/serve/signon"
)

//go:embed provider.mjs
var launcher []byte

// tools is found before any test moves the home folder.
var tools = filepath.Join(os.Getenv("HOME"), ".cache", "namesake", "oidc-provider")

// Provider is a running provider. It knows the clients "namesake" and "another".
type Provider struct {
	// Settings have a service accept its tokens.
	Settings signon.Provider
	// Stop takes it down.
	Stop func()

	t            testing.TB
	accounts     map[string]Account
	accountsFile string
}

// Account is what the provider says of someone.
type Account struct {
	Name   string   `json:"preferred_username,omitempty"`
	Groups []string `json:"groups,omitempty"`
}

// Start runs a provider until the test ends. Its ID tokens last for a whole number of seconds.
func Start(t testing.TB, life time.Duration) *Provider {
	t.Helper()
	folder := t.TempDir()
	p := &Provider{t: t, accounts: map[string]Account{}, accountsFile: filepath.Join(folder, "accounts.json")}
	p.saveAccounts()
	script := filepath.Join(folder, "provider.mjs")
	must(t, os.WriteFile(script, launcher, 0o600))
	library := filepath.Join(tools, "node_modules", "oidc-provider", "lib", "index.js")
	process := exec.Command(filepath.Join(tools, "node"), script, library, p.accountsFile, fmt.Sprint(life.Seconds()))
	var log bytes.Buffer
	process.Stderr = &log
	input, err := process.StdinPipe()
	must(t, err)
	output, err := process.StdoutPipe()
	must(t, err)
	if err := process.Start(); err != nil {
		t.Fatalf("run `.ci/setup signon` first: %v", err)
	}
	p.Stop = sync.OnceFunc(func() {
		_ = input.Close()
		_ = process.Wait() // Its log says more.
	})
	t.Cleanup(p.Stop)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if issuer, found := strings.CutPrefix(lines.Text(), "issuer "); found {
			p.Settings.Issuer, p.Settings.ClientID, p.Settings.UserClaim = issuer, "namesake", "preferred_username"
			return p
		}
	}
	p.Stop()
	t.Fatalf("the provider did not start:\n%s", &log)
	return nil
}

// Set adds or changes the account with a login, which is also its subject.
func (p *Provider) Set(login, name string, groups ...string) {
	p.accounts[login] = Account{name, groups}
	p.saveAccounts()
}

// Remove closes an account, whose sign-ins can then not be renewed.
func (p *Provider) Remove(login string) {
	delete(p.accounts, login)
	p.saveAccounts()
}

func (p *Provider) saveAccounts() {
	text, err := json.Marshal(p.accounts)
	must(p.t, err)
	must(p.t, os.WriteFile(p.accountsFile+".new", text, 0o600))
	must(p.t, os.Rename(p.accountsFile+".new", p.accountsFile))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
