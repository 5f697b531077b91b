package service

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"namesake/app/onfile/loads"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/matching/answer"
)

func TestALoaderWritesOnlyItsOwnRecords(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	for path, records := range map[string]string{
		"/v1/records": `{"record_id": "new", "name": "Mei Zhao"}, ` +
			`{"DATA_SOURCE": "RIVAL", "record_id": "rival-1", "name": "Mei Zhao"}`,
		"/v1/records/put":    `{"record_id": "new", "dob": "1990-11-30"}, {"source": "home", "record_id": "rival-1"}`,
		"/v1/records/delete": `{"record_id": "home-1"}, {"source": "RIVAL", "record_id": "rival-1"}`,
	} {
		p.ask(loader, "POST "+path, `{"records": [`+records+`]}`).is(http.StatusForbidden, "HOME")
		p.ask(loader, "GET /v1/status", "").is(http.StatusOK, `"records":4,`)
	}
	nameless := `{"records": [{"record_id": "new", "name": "Mei Zhao"}, {"closed": "2020-01-01"}]}`
	p.ask(loader, "POST /v1/records", nameless).is(http.StatusBadRequest, "records[1]")
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "new", "name": "Mei Zhao", "dob": "1990-11-30"}]}`).
		is(http.StatusOK)
	p.ask(p.token(access.Officer), "POST /v1/match", `{"name": "Mei Zhao", "dob": "1990-11-30"}`).
		is(http.StatusOK, `"source":"HOME","record_id":"new"`)
	p.ask(loader, "POST /v1/changes", "").is(http.StatusOK, `"record_id":"new"`, `"record_id":"home-1"`)
}

func TestALoaderLearnsNothingOfAnotherSourceAndCannotTouchIt(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	shared, err := p.desk.Loads(p.as("root", ""), loads.Query{})
	ok(t, err)
	p.ask(loader, "POST /v1/loads/undo", `{"load_id": "`+shared[0].ID+`"}`).is(http.StatusNotFound)
	p.ask(loader, "POST /v1/records/ids", `{"sources": ["RIVAL"]}`).is(http.StatusForbidden)
	p.ask(loader, "POST /v1/records/ids", `{"sources": ["NOBODY"]}`).is(http.StatusForbidden)
	p.ask(loader, "POST /v1/sources/set", `{"source": "RIVAL", "forget": true}`).is(http.StatusNotFound)
	p.ask(loader, "POST /v1/records/finish", `{"load_id": "`+shared[0].ID+`"}`).is(http.StatusNotFound)

	late := answer.Gap{Code: answer.SourceStale, Reason: "The records of RIVAL have gone stale."}
	shown, err := api.Shown(&access.Grant{Role: access.Officer}, &answer.Answer{
		Gaps: []answer.Gap{late}, Caveats: []string{late.Reason},
	})
	ok(t, err)
	if text := fmt.Sprint(shown); leaks(text) != nil || !strings.Contains(text, "out of date") {
		t.Errorf("an officer is shown %s", text)
	}
}

func TestPostedRecordsAreALoadLikeAnyOther(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	delta := `{"records": [{"record_id": "home-1", "phone": "208-555-0100"}]`
	p.ask(loader, "POST /v1/records", delta+`, "dry_run": true}`).is(http.StatusOK, `"changed":1`)
	p.ask(loader, "POST /v1/records", delta+`}`).is(http.StatusOK, `"changed":1`, `"load_id"`)
	p.ask(p.token(access.Investigator), "POST /v1/dossiers", `{"record": {"source": "HOME", "record_id": "home-1"}}`).
		is(http.StatusOK, `"was":"208-555-0199","now":"208-555-0100"`, `"dob":"1981-03-14"`)
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "new", "name": "Mei Zhao"}], "full": true}`).
		is(http.StatusConflict, "many_removals", "remove_many")
	p.ask(loader, "POST /v1/records", `{"records": [{"record_id": "home-1", "action": "DELETE"}]}`).
		is(http.StatusOK, `"removed":1`)
}

func TestALoaderIsToldOnlyOfItsOwnCustomersScreening(t *testing.T) {
	c := newConsortium(t)
	// Each bank has three open accounts.
	c.ask(c.token(access.Loader), "POST /v1/customers/screen", "").is(http.StatusOK, `"customers_screened":3,`)
	c = newConsortium(t)
	c.ask(c.token(access.Operator), "POST /v1/customers/screen", "").is(http.StatusOK, `"customers_screened":6,`)
}
