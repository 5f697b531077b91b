package ui

import (
	"testing"

	"namesake/app/logs/audit"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/ui/windowtest"
)

func TestAPurposeShowsUntilItIsTheDefaultAgain(t *testing.T) {
	server, token := served(t)
	w := windowtest.Open(t, windowtest.Options{Store: onService(t, server, token("ana", access.Officer))})
	w.See("ana, officer at Cascade")
	w.Press("ctrl+i")
	w.See("Why are you checking?")
	w.Type("2")
	w.See("recorded as being for account review")
	w.Press("ctrl+l")
	w.Type("Bob Halloran\t3/14/1981\t\t\t\t\t\t206-555-0143\n")
	w.See("Print", "recorded as being for account review")

	investigator, err := remote.Open(server.URL, token("ines", access.Investigator))
	must(t, err)
	trail, err := investigator.AuditTrail(t.Context(), audit.Query{Actions: []audit.Action{audit.Check}})
	must(t, err)
	if got := trail.Events[0].Purpose; got != purpose.AccountReview {
		t.Errorf("the check was logged for %q", got)
	}
	w.Press("ctrl+i")
	w.See("Why are you checking?")
	w.Type("1")
	w.SeeNo("recorded as being for")
}
