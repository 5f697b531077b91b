package cli

import (
	"net/http/httptest"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/service"
	"namesake/app/serve/signon/signontest"
)

func TestAnOperatorSetsUpSignOnAndAnOfficerSignsInAndOut(t *testing.T) {
	inScratch(t)
	provider, desk := signontest.Start(t, time.Hour), app.OpenMemory()
	provider.Set("u1", "ana", "tellers")
	server := httptest.NewServer(service.Handler(desk, service.Options{}))
	defer server.Close()
	usual := openBrowser
	defer func() { openBrowser = usual }()
	openBrowser = func(address string) error {
		_, err := signontest.NewBrowser().SignIn(address, "u1")
		return err
	}
	run(t, "login").exits(exitUsage).warns("--store")
	t.Setenv("NAMESAKE_STORE", server.URL)
	run(t, "login").exits(exitFailed).warns("no single sign-on")

	operator, err := desk.IssueToken(t.Context(), access.Grant{Caller: caller.Caller{User: "op"}, Role: access.Operator})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("NAMESAKE_TOKEN", operator.Token)
	run(t, "signon").exits(exitDone).prints("is off", "No group has a role")
	set := []string{"signon", "set", "--client-id", "namesake", "--user-claim", "preferred_username", "--issuer"}
	run(t, append(set, provider.Settings.Issuer+"/")...).exits(exitDone).warns("check the issuer")
	run(t, append(set, provider.Settings.Issuer)...).exits(exitDone).prints("openid profile offline_access")
	run(t, "signon", "map", "--role", "investigator", "fraud").exits(exitFailed).warns("consortium's staff")
	run(t, "signon", "map", "--role", "officer", "--bank", "HOME", "tellers").exits(exitDone).prints("officer at HOME")
	run(t, "signon", "--json").exits(exitDone).prints(`"groups":[{"group":"tellers","role":"officer","bank":"HOME"}]`)
	t.Setenv("NAMESAKE_TOKEN", "")

	run(t, "status").exits(exitFailed).warns("namesake login")
	run(t, "login").exits(exitDone).warns(provider.Settings.Issuer + "/auth?").prints("Signed in as ana, officer at HOME")
	run(t, "whoami").exits(exitDone).prints("ana, officer at HOME", "signed in to "+server.URL)
	run(t, "whoami", "--json").exits(exitDone).prints(`"user":"ana"`, `"role":"officer"`)
	run(t, "match", "--name", "Bob Quillfeather", "--dob", "3/14/1981").exits(exitDone)
	run(t, "logout").exits(exitDone).prints("Signed out")
	run(t, "logout", "--json").exits(exitDone).prints(`"forgotten":false`)
	run(t, "status").exits(exitFailed).warns("namesake login")
}
