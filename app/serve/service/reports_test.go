package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
)

func (c *consortium) tokenAt(bank string, role access.Role) string {
	return c.issue(access.Grant{Caller: caller.Caller{User: string(role), Bank: bank}, Role: role}).Token
}

func (r reply) lacks(parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.Errorf("%s is in %s", part, r.body)
		}
	}
}

func TestAMemberExportsAllOfItsOwnAndNoPersonsID(t *testing.T) {
	c := newConsortium(t)
	member, home := c.tokenAt("HOME", access.Investigator), c.banks[0]
	exported := func(request string, rows int, parts ...string) reply {
		r := c.ask(member, "POST /v1/exports", request).is(http.StatusOK, parts...)
		if lines := strings.Count(r.body, "\n"); lines != rows {
			t.Errorf("%s has %d rows, and not %d", request, lines, rows)
		}
		return r
	}
	exported(revealed, 5, "607-25-"+home.strangersID).lacks("person_id")
	exported(`{"what": "inquiries", "format": "jsonl"}`, 2, home.inquiry, `"outcome":"declined"`, "watchlist_hit")
	// They are the bank's own ruling, the staff's on its applicant, its cleared hit, and the mark of its dispute.
	exported(`{"what": "decisions", "format": "jsonl"}`, 4, "knows them both", access.Staff).lacks("Thaddeus")
	c.ask(member, "POST /v1/exports", `{"what": "graph", "format": "graphml"}`).
		is(http.StatusOK, "Ondine Quoxander", "HAS_PHONE").lacks(`<data key="risk">high`, `<node id="P`)
	c.ask(member, "POST /v1/people/get", requests["/v1/people/get"]).is(http.StatusOK, "home-6", "home-8").
		lacks("person_id")
	c.ask(member, "POST /v1/exports", `{"what": "graph", "format": "csv"}`).is(http.StatusBadRequest, "graphml")
}

func TestAMemberReadsItsOwnUsersEvents(t *testing.T) {
	c := newConsortium(t)
	examiner := c.tokenAt("HOME", access.Examiner)
	c.ask(examiner, "POST /v1/audit/list", `{}`).
		is(http.StatusOK, "Quox-officer", "Quox-loader", "Bob Quillfeather is not Ondine Quoxander")
	c.ask(examiner, "POST /v1/audit/list", `{"actions": ["reveal"]}`).
		is(http.StatusOK, "Thaddeus", "The detail is withheld").lacks("Ondine", `"shown"`)
	// The other bank's events are newer, and take no room on a page.
	c.ask(examiner, "POST /v1/audit/list", `{"actions": ["check"], "limit": 2}`).
		is(http.StatusOK, c.banks[0].inquiry).lacks(`"next"`)
}

func TestAnExaminersLooksAreAuditedAndMasked(t *testing.T) {
	for _, bank := range []string{"", "HOME"} {
		c := newConsortium(t)
		examiner := c.tokenAt(bank, access.Examiner)
		for path, want := range map[string]audit.Action{
			"/v1/search": audit.Search, "/v1/dossiers": audit.View, "/v1/links": audit.View, "/v1/inquiries/get": audit.View,
			"/v1/disputes/list": audit.View, "/v1/exports": audit.Export, "/v1/people/roster": audit.Export,
		} {
			c.ask(examiner, "POST "+path, c.aim(requests[path], c.banks[0])).is(http.StatusOK)
			page, err := c.desk.AuditTrail(c.staff(), audit.Query{Limit: 1})
			ok(t, err)
			e := page.Events[0]
			if e.User != "examiner" || e.Action != want || path == "/v1/dossiers" && e.Purpose != purpose.FraudInvestigation {
				t.Errorf("%s left the event %+v", path, e)
			}
			ok(t, c.desk.AuditExport(c.staff(), "", "So that no event counts twice"))
		}
	}
}

func TestAMemberDisputesItsOwnRecordForEveryBank(t *testing.T) {
	c := newConsortium(t)
	member := c.tokenAt("HOME", access.Investigator)
	const own = `"record": {"source": "HOME", "record_id": "home-8"}`
	for _, id := range []string{"rival-1", "nobody"} {
		c.ask(member, "POST /v1/disputes", `{`+own+`, "consumer": {"source": "RIVAL", "record_id": "`+id+`"}}`).
			is(http.StatusUnprocessableEntity, "only of its own records")
	}
	c.ask(member, "POST /v1/decisions", `{`+own+`, "ruling": "disputed", "note": "Not his."}`).is(http.StatusOK)
	c.ask(c.tokenAt("RIVAL", access.Officer), "POST /v1/match", bob).is(http.StatusOK, "rests on a disputed record")
}
