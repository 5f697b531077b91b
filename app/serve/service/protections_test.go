package service

import (
	"fmt"
	"net/http"
	"testing"

	"namesake/app/serve/access"
)

func TestAnOfficersTokenLearnsOnlyThatAFileIsFrozen(t *testing.T) {
	p := newPool(t)
	officer := p.token(access.Officer)
	const freeze = `{"action": "place", "kind": "freeze", "record": {"source": "HOME", "record_id": "home-1"}}`
	p.ask(officer, "POST /v1/protections", freeze).is(http.StatusForbidden)
	p.ask(p.token(access.Agent), "POST /v1/protections", freeze).is(http.StatusOK, `"state":"standing"`)

	a := p.ask(officer, "POST /v1/match", bob).is(http.StatusOK).answer()
	if got := fmt.Sprint(a.FlagCodes(), len(a.Candidates)); got != "[freeze watchlist_hit] 0" &&
		got != "[watchlist_hit freeze] 0" {
		t.Errorf("flags and candidates: %s", got)
	}
	p.ask(officer, "POST /v1/match/batch", `{"applicants": [`+bob+`]}`).is(http.StatusOK, `"candidates":[]`, `"freeze"`)
	p.ask(officer, "POST /v1/inquiries/get", `{"inquiry_id": "`+a.InquiryID+`"}`).is(http.StatusOK, `"candidates":[]`)
	for _, path := range []string{"/v1/search", "/v1/why-not", "/v1/dossiers", "/v1/links", "/v1/protections/list"} {
		p.ask(officer, "POST "+path, requests[path]).is(http.StatusForbidden)
	}
}
