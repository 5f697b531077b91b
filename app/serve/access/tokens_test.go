package access

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/store/memory"
)

func TestATokenIsKeptHashedAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := caller.With(t.Context(), caller.Caller{User: "root"}), memory.Store()
		issued, err := Issue(ctx, s, Grant{Caller: caller.Caller{User: "ana", Bank: "HOME"}, Role: Officer})
		if err != nil {
			t.Fatal(err)
		}
		value, _ := s.Value(ctx, space+issued.ID)
		trail, _ := audit.Read(ctx, s, audit.Query{})
		detail := trail.Events[0].Detail
		if strings.Contains(string(value.Body)+detail, issued.Token) || !strings.Contains(detail, "ana, officer at HOME") {
			t.Errorf("the store holds %q, and the audit trail %q", value.Body, detail)
		}
		time.Sleep(UsualLife - time.Second)
		if grant, err := Identify(ctx, s, issued.Token); err != nil || grant.String() != "ana, officer at HOME" {
			t.Errorf("before it expires: %v, %v", grant, err)
		}
		for _, wrong := range []string{"", issued.ID, strings.ToLower(issued.Token)} {
			if _, err := Identify(ctx, s, wrong); !errors.Is(err, ErrToken) {
				t.Errorf("%q: %v", wrong, err)
			}
		}
		time.Sleep(time.Second)
		if _, err := Identify(ctx, s, issued.Token); !errors.Is(err, ErrToken) {
			t.Errorf("once it has expired: %v", err)
		}
	})
}

func TestWhatNoTokenGrants(t *testing.T) {
	ana, soon := caller.Caller{User: "ana", Bank: "HOME"}, time.Now().Add(time.Hour)
	for name, grant := range map[string]Grant{
		"the owner's role":      {Caller: ana, Role: Owner, Expires: soon},
		"no user":               {Role: Investigator, Expires: soon},
		"an officer of no bank": {Caller: caller.Caller{User: "ana"}, Role: Officer, Expires: soon},
		"a loader of no bank":   {Caller: caller.Caller{User: "ana"}, Role: Loader, Expires: soon},
		"a padded bank":         {Caller: caller.Caller{User: "ana", Bank: "HOME "}, Role: Loader, Expires: soon},
		"the past":              {Caller: ana, Role: Officer, Expires: soon.AddDate(0, 0, -1)},
		"for ever":              {Caller: ana, Role: Officer, Expires: soon.AddDate(3, 0, 0)},
	} {
		if err := grant.Check(); !errors.Is(err, ErrGrant) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
