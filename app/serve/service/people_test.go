package service

import (
	"net/http"
	"strings"
	"testing"

	"namesake/app/serve/access"
)

func TestALoadersSpreadsheetHasItsOwnRecordsAndNoIDs(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	own := p.ask(loader, "POST /v1/people/roster", `{"format": "csv"}`).is(http.StatusOK).body
	if !strings.Contains(own, "1,HOME,home-1") || strings.Contains(own, "RIVAL") || strings.Contains(own, "Person ID") {
		t.Errorf("a loader gets:\n%s", own)
	}
	p.ask(loader, "POST /v1/people/roster", `{"format": "csv", "source": "RIVAL"}`).is(http.StatusNotFound)
	p.ask(loader, "POST /v1/people/roster", `{"format": "pdf"}`).is(http.StatusBadRequest)
}
