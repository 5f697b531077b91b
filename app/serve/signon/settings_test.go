package signon

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store/memory"
)

func TestUnsafeSettingsAreRefused(t *testing.T) {
	ctx, s := caller.With(t.Context(), caller.Product), memory.Store()
	refused := func(err error, words string) {
		t.Helper()
		if !errors.Is(err, ErrSettings) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	for words, spoil := range map[string]func(*Provider){
		"https://":         func(p *Provider) { p.Issuer = "http://login.example" },
		"a URL like":       func(p *Provider) { p.Issuer = "login.example" },
		"no user":          func(p *Provider) { p.Issuer = "https://me:secret@login.example" },
		"client ID":        func(p *Provider) { p.ClientID = "" },
		"the redirect":     func(p *Provider) { p.Redirect = "http://login.example/back" },
		"edit their own":   func(p *Provider) { p.UserClaim = "name" },
		"each of one word": func(p *Provider) { p.Scopes = []string{"profile email"} },
	} {
		p := Provider{Client: Client{Issuer: "https://login.example", ClientID: "namesake"}}
		spoil(&p)
		_, err := SetProvider(ctx, s, p)
		refused(err, words)
	}
	for group, words := range map[Group]string{
		{Name: "g", Role: access.Owner}:                                     "the roles are",
		{Name: "g", Role: access.Investigator}:                              "consortium's staff",
		{Name: "g", Role: access.Examiner}:                                  "consortium's staff",
		{Name: "g", Role: access.Investigator, Bank: "A", Consortium: true}: "or else",
		{Name: "g", Role: access.Officer}:                                   "needs a bank",
		{Name: "g", Role: access.Officer, Bank: "A", Consortium: true}:      "only investigators",
		{Name: "g", Role: access.Operator, Bank: "A"}:                       "cannot be kept to one bank",
		{Name: "", Role: access.Monitor}:                                    "a group's name",
	} {
		_, err := Map(ctx, s, group)
		refused(err, words)
	}
	_, err := Unmap(ctx, s, "g")
	refused(err, "no group named")
	if on, err := Configured(ctx, s); on || err != nil {
		t.Errorf("sign-on is configured: %t, %v", on, err)
	}
}

func TestAGroupMayComeAloneOrBeLeftOutOfTheToken(t *testing.T) {
	s := Settings{Usual, []Group{{Name: "ops", Role: access.Operator}}}
	if group, err := s.groupOf(map[string]any{"groups": "ops"}); err != nil || group.Role != access.Operator {
		t.Errorf("got %v, %v", group, err)
	}
	_, err := s.groupOf(map[string]any{"_claim_names": map[string]any{"groups": "src1"}})
	if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "more groups than") {
		t.Errorf("got %v", err)
	}
}

func TestAnEndlessAnswerFromTheProviderIsCutShort(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	}))
	defer provider.Close()
	_, err := Discover(t.Context(), provider.URL)
	if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}
