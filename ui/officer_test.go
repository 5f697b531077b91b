package ui

import (
	"fmt"
	"testing"

	"namesake/app/casework/queue"
	"namesake/app/check/guess"
	"namesake/app/serve/access"
	"namesake/app/serve/remote"
	"namesake/matching/answer"
	"namesake/ui/windowtest"
)

func TestAnOfficerIsToldOfAClearedCaseAndHeldForGuessing(t *testing.T) {
	server, token := served(t)
	w := windowtest.Open(t, windowtest.Options{Store: onService(t, server, token("ana", access.Officer))})
	w.See("ana, officer at Cascade")
	const bob = "Bob Halloran\t%s\t\t\t\t\t\t206-555-0143\n"
	w.Type(fmt.Sprintf(bob, "3/14/1981"))
	w.See("HIGH RISK")

	investigator, err := remote.Open(server.URL, token("ines", access.Investigator))
	must(t, err)
	page, err := investigator.Queue(t.Context(), queue.Query{})
	must(t, err)
	c := page.Cases[0]
	closing := queue.Change{Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Cleared}
	_, err = investigator.ChangeCase(t.Context(), closing)
	must(t, err)
	w.Press("Return")
	w.See("An investigator has cleared")
	w.SeeNo("HIGH RISK", "Don't open the account")

	for year := range guess.UserLimit {
		w.Press("Escape")
		w.SeeNo("likely to be this person's details")
		w.Type(fmt.Sprintf(bob, fmt.Sprint("7/9/196", year)))
		w.See("Print")
	}
	w.See("The result is withheld", "The birth date was changed too often", "Nothing on file is shown")
	w.Press("Escape")
	w.See("Your referrals", "Cleared")
	// The next customer may see this page, so the waiting hold is listed only on request.
	w.SeeNo("ana, checking Bob Halloran")
	w.Press("ctrl+j")
	w.See("ana, checking Bob Halloran")
}
