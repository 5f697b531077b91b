package service

import (
	"net/http"
	"testing"

	"namesake/app/serve/access"
)

func TestRecordsWhoseNamesMayBeUnreadAreRefused(t *testing.T) {
	p := newPool(t)
	loader := p.token(access.Loader)
	const records = `"records": [{"record_id": "new", "who": "Mei Zhao", "dob": "1990-11-30", "fraud_case": "F1"}]`
	p.ask(loader, "POST /v1/records", `{`+records+`}`).is(http.StatusBadRequest, "who", "no_names")
	p.ask(loader, "GET /v1/status", "").is(http.StatusOK, `"records":4,`)
	p.ask(loader, "POST /v1/records", `{"no_names": true, `+records+`}`).
		is(http.StatusOK, `"unrecognised":["fraud_case","who"]`, "may carry risk")
}
