package service

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"namesake/app/files/scan/scantest"
	"namesake/app/serve/access"
	"namesake/matching/risk"
)

func TestAnOfficerMaySendAScan(t *testing.T) {
	p := newPool(t)
	token := p.token(access.Officer)
	a := p.check(token, form("text", scantest.License("DBK531276408", "DDET"), "dob", "1/2/1970"))
	if !slices.Contains(a.FlagCodes(), risk.DocumentMismatch) || len(a.Problems) != 1 || a.Problems[0].Column != "text" {
		t.Errorf("the officer is told %s", told(a))
	}
	p.ask(token, "POST /v1/inquiries/get", form("inquiry_id", a.InquiryID)).
		is(http.StatusOK, `"dob":"1981-03-14","tax_id":"***-**-6408"`, `"document_type":"driver's license"`)

	const mei = `{"name": "Mei Zhao", "scanned": `
	a = p.check(token, mei+`{"names": [{"name": "Ann Lee"}], "expires": "2020-03-04"}}`)
	if !slices.Contains(a.FlagCodes(), risk.DocumentMismatch) || !slices.Contains(a.FlagCodes(), risk.ExpiredDocument) {
		t.Errorf("the officer is told %s", told(a))
	}

	long := strings.Repeat("a", 1900)
	for body, why := range map[string]string{
		form("text", scantest.Passport[:60]):                                                        "cut short",
		form("text", strings.Repeat("a", 20_000)):                                                   "too long",
		`{"text": ["Name: Mei Zhao"]}`:                                                              "one string",
		mei + `{"name": "Mei Zhao", "eyes": "x"}}`:                                                  "no key",
		mei + form("name", long, "address", long, "city", long, "email", long, "phone", long) + "}": "more than any",
	} {
		p.ask(token, "POST /v1/match", body).is(http.StatusBadRequest, why)
	}
}
