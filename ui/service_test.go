package ui

import (
	"cmp"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/files/load"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/connect"
	"namesake/app/serve/service"
	"namesake/ui/windowtest"
)

// served puts a filled store behind a service, and returns that and what makes a token at the bank Cascade.
// An investigator's names no bank, and so is of the consortium's own staff.
func served(t *testing.T) (*httptest.Server, func(user string, role access.Role) string) {
	t.Helper()
	desk, err := app.Open(t.Context(), filledStore(t))
	must(t, err)
	t.Cleanup(func() { must(t, desk.Close()) })
	server := httptest.NewServer(service.Handler(desk, service.Options{}))
	t.Cleanup(server.Close)
	return server, func(user string, role access.Role) string {
		grant := access.Grant{Caller: caller.Caller{User: user, Bank: "Cascade"}, Role: role}
		if role == access.Investigator {
			grant.Bank = ""
		}
		issued, err := desk.IssueToken(caller.With(t.Context(), caller.Product), grant)
		must(t, err)
		return issued.Token
	}
}

// onService returns the options that open a service with a token.
func onService(t *testing.T, server *httptest.Server, token string) app.StoreOptions {
	t.Helper()
	tokenFile := filepath.Join(t.TempDir(), "token")
	must(t, os.WriteFile(tokenFile, []byte(token), 0o600))
	return app.StoreOptions{Location: server.URL, TokenFile: tokenFile}
}

func TestEachRoleOnAServiceAndItsScreenshots(t *testing.T) {
	server, token := served(t)
	folder, home := cmp.Or(*screenshots, t.TempDir()), t.TempDir()
	w := windowtest.Open(t, windowtest.Options{Home: home, Store: onService(t, server, token("ana", access.Officer))})
	offers := func(who, want string) {
		t.Helper()
		if rail, _, _ := strings.Cut(w.See(who), " Help"); rail != want {
			t.Errorf("%s is offered %s", who, rail)
		}
	}
	become := func(user string, role access.Role) {
		w.Press(keyOf("Data"))
		w.See("Choose a store")
		w.Press("ctrl+l")
		w.Type("\t" + token(user, role) + "\n")
	}

	offers("ana, officer at Cascade", "Check Recent Batch Train Data")
	w.Press(keyOf("Review"))
	w.Type("Bob Halloran\t3/14/1981\t531-48-4417\t220 Oak St\tSeattle\tWA\t\t206-555-0143\n")
	w.See("HIGH RISK", "Matches one person on file", "An account was closed for fraud", "Nickname", "Name withheld")
	w.SeeNo("Robert", "harbour", "3220", "R1", lastYear(), "How the score adds up")
	w.Photograph(filepath.Join(folder, "check-officer.png"))
	w.Press("ctrl+r")
	w.See("What should they know?")
	w.Type("Nervous.\n")
	w.See("Referred")
	w.Press(keyOf("Data"))
	w.See("Connected as ana")
	w.SeeNo("Load records", "Verify", "Load a list", "Back up the secret")

	become("nightly", access.Loader)
	offers("nightly, loader at Cascade", "Train Data")
	w.See("Load records")
	w.TabTo("Type a file's path")
	w.Type(bankFile(t, header) + "\n")
	w.See("Mei Lin Zhao", "Cascade · R3")
	w.Press("ctrl+Return")
	w.See("6 records")

	become("ines", access.Investigator)
	offers("ines, investigator", "Check Recent Batch Review Train Insights Data")
	w.See("History of loads", "harbour.csv", "nightly")
	w.SeeNo("Load records", "Undo")
	w.Close()

	w = windowtest.Open(t, windowtest.Options{Home: home})
	w.See("ines, investigator")
	w.Press(keyOf("Review"))
	w.See("Bob Halloran", "Robert J Halloran")
	w.Press(keyOf("Insights"))
	w.See("Backlog by age", "All banks")
	w.SeeNo("Timings")
	server.Close()
	w.Press(keyOf("Check"))
	w.Type("Bob Halloran\t3/14/1981\n")
	w.See("does not answer")
	w.SeeNo("No file")
	if keys, _ := filepath.Glob(filepath.Join(home, ".config", "namesake", "keys", "*")); len(keys) > 0 {
		t.Errorf("the desk has a secret: %v", keys)
	}
}

func TestALoadWorksWhileTheWindowIsOpen(t *testing.T) {
	options := filledStore(t)
	w := windowtest.Open(t, windowtest.Options{Store: options})
	w.See("3 records")
	desk, err := connect.Open(t.Context(), options)
	must(t, err)
	var nightly load.Options
	nightly.Source, nightly.NewSource = "nightly", true
	_, err = load.Files(t.Context(), desk, []string{bankFile(t, header)}, nightly)
	must(t, cmp.Or(err, desk.Close()))
	w.Press(keyOf("Data"))
	w.See("6 records")
}
